"""What happens round Flask: a public URL's prefix, polls that have nothing new, and timing."""

import re
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from webapp.services import Services
from webapp.storage.database import UNAVAILABLE

_POLL = re.compile(r"/r/([A-Z0-9]{5})/since/([0-9]{1,18})")
_UNCHANGED = [("Content-Length", "0"), ("HX-Reswap", "none"), ("Cache-Control", "no-store")]


def is_idle_poll(services: Services, path: str) -> bool:
    poll = _POLL.fullmatch(path.removeprefix(services.settings.prefix))
    return poll is not None and services.rooms.is_unchanged(poll[1], int(poll[2]))


def wrapped(app: WSGIApplication, services: Services) -> WSGIApplication:
    prefix = services.settings.prefix

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began, path = time.perf_counter(), environ.get("PATH_INFO", "")
        if prefix:  # a proxy may pass it on, or strip it
            environ["SCRIPT_NAME"] = prefix
            if f"{path}/".startswith(f"{prefix}/"):
                path = environ["PATH_INFO"] = path.removeprefix(prefix) or "/"

        def start(status: str, headers: list[tuple[str, str]], *rest: Any) -> Any:
            timing = ("Server-Timing", f"app;dur={(time.perf_counter() - began) * 1000:.2f}")
            return start_response(status, [*headers, timing], *rest)

        if poll := _POLL.fullmatch(path):
            with suppress(*UNAVAILABLE):  # then the app says so
                if (room := services.rooms.recent_state(poll[1])[0]) and room.version == int(poll[2]):
                    start("200 OK", _UNCHANGED)
                    return []
        elif environ["REQUEST_METHOD"] == "POST":
            services.housekeeping.sweep_if_due()
        return app(environ, start)

    return serve
