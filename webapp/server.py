"""Runs the app under waitress, for one laptop or one lab."""

import errno
import gc
import logging
import select
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from dataclasses import replace

import click
import segno
from waitress.server import create_server

from webapp.app import create_app
from webapp.network import reachable_addresses
from webapp.services import services_of
from webapp.settings import MAX_REQUEST_BYTES, Settings
from webapp.storage.database import OPENING_ERRORS, opening_failure

THREADS = 8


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
    server = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=2000,
        asyncore_use_poll=hasattr(select, "poll"),  # select() cannot watch a whole class's sockets
        max_request_body_size=4 * MAX_REQUEST_BYTES,
    )
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    shown_host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://{f'[{shown_host}]' if ':' in shown_host else shown_host}:{port}{settings.prefix}/"
    click.echo(f"Searchlab is at {address}  (Ctrl+C stops it)")
    if listener.getsockname()[0] not in ("127.0.0.1", "::1"):
        _announce(settings.public_url or ("" if is_everywhere else address), others)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    gc.freeze()  # what is loaded by now stays, so collections need not pause to walk it
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        server.run()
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
