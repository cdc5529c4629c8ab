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

import click
from waitress.server import create_server

from webapp.app import create_app
from webapp.services import services_of
from webapp.settings import MAX_REQUEST_BYTES, Settings
from webapp.storage.database import OPENING_ERRORS

THREADS = 8


def run_server(host: str, port: int, database: str | None, open_browser: bool) -> None:
    listener = _listen(host, port)
    try:
        app = create_app(Settings.from_environment(database=database))
    except OPENING_ERRORS as error:
        listener.close()
        raise click.ClickException(f"Cannot open the database: {getattr(error, 'orig', error)}") from error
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
    shown_host = "127.0.0.1" if host == "0.0.0.0" else f"[{host}]" if ":" in host else host
    address = f"http://{shown_host}:{listener.getsockname()[1]}/"
    click.echo(f"Searchlab is at {address}  (Ctrl+C stops it)")
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    gc.freeze()  # what is loaded by now stays, so collections need not pause to walk it
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        server.run()
    finally:
        pool.close()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise click.ClickException(
                f"Port {port} is in use. Choose another, such as: searchlab serve --port {port + 1}"
            ) from error
        raise click.ClickException(f"Cannot listen on {host}:{port}: {error.strerror}") from error
