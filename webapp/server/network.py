"""Finds the addresses at which other computers can reach this one."""

import re
from ipaddress import ip_address

import ifaddr

_VIRTUAL = re.compile(
    r"docker|veth|br-|virbr|vmnet|vbox|virtual|vmware|tun|tap|tailscale|wg|zt|hyper-v", re.I
)


def reachable_addresses() -> list[str]:
    """This computer's IPv4 addresses without loopback. VPN, virtual and link-local ones come last."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), ip_address(each.ip).is_link_local, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not ip_address(each.ip).is_loopback
    ]
    return [address for *_, address in sorted(found, key=lambda each: each[:2])]
