"""Runs the app under uvicorn, for one laptop or one lab."""

import errno
import gc
import json
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from dataclasses import replace
from functools import partial

import click
import segno
import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from search.problems.tiles.optimal.table import warm_tables
from webapp.app import create_app
from webapp.server.asgi_adapter import AsgiAdapter
from webapp.server.middleware import is_idle_poll
from webapp.server.network import reachable_addresses
from webapp.services import services_of
from webapp.settings import Settings
from webapp.storage.database import OPENING_ERRORS, opening_failure


class _Protocol(HttpToolsProtocol):
    def send_400_response(self, msg: str) -> None:
        """Scripts meet this, and uvicorn's own words name no cause."""
        cause = "An address must be percent-encoded, and under 65,536 bytes. Encode it, or POST the options."
        super().send_400_response(json.dumps({"error": f"{msg} {cause}"}))


def run_server(host: str, port: int, open_browser: bool, settings: Settings) -> None:
    listener = _listen(host, port)
    port, is_everywhere = listener.getsockname()[1], host in ("0.0.0.0", "::")
    others = [f"http://{address}:{port}/" for address in reachable_addresses()] if is_everywhere else []
    settings = replace(settings, public_url=settings.public_url or next(iter(others), ""))
    try:
        app = create_app(settings)
    except OPENING_ERRORS as error:
        listener.close()
        raise click.ClickException(opening_failure(error)) from error
    pool = services_of(app).pool
    pool.warm()
    threading.Thread(target=warm_tables, daemon=True).start()
    config = uvicorn.Config(
        AsgiAdapter(app, partial(is_idle_poll, services_of(app))),
        http=_Protocol,
        lifespan="off",
        ws="none",
        log_level="error",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_keep_alive=120,
        timeout_graceful_shutdown=1,
    )
    shown_host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://{f'[{shown_host}]' if ':' in shown_host else shown_host}:{port}{settings.prefix}/"
    click.echo(f"Searchlab is at {address}  (Ctrl+C stops it)")
    if listener.getsockname()[0] not in ("127.0.0.1", "::1"):
        _announce(settings.public_url or ("" if is_everywhere else address), others)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    gc.freeze()  # what is loaded by now stays, so collections need not pause to walk it
    gc.set_threshold(20_000)  # a step's own objects are gone long before that
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        uvicorn.Server(config).run([listener])
    finally:
        pool.close()


def _announce(address: str, others: list[str]) -> None:
    if not address:
        click.echo("This computer is on no network, so others cannot reach it. Connect, and start it again.")
        return
    click.echo(f"Students can open {address}")
    with suppress(UnicodeEncodeError):  # a console without block characters
        segno.make_qr(address).terminal(compact=True)
    if rest := [other for other in others if other != address]:
        click.echo(
            f"If they cannot, allow it in the firewall, or pass --public-url with one of: {' '.join(rest)}"
        )
    sys.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::", backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise click.ClickException(
                f"Port {port} is in use. Choose another, such as: searchlab serve --port {port % 65535 + 1}"
            ) from error
        raise click.ClickException(f"Cannot listen on {host}:{port}: {error.strerror}") from error
