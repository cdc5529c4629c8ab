"""Reports each request's time in a Server-Timing header, for the browser's tools and the benchmarks."""

import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment


def timed(app: WSGIApplication) -> WSGIApplication:
    def timed_app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()

        def start(status: str, headers: list[tuple[str, str]], *rest: Any) -> Any:
            headers.append(("Server-Timing", f"app;dur={(time.perf_counter() - began) * 1000:.2f}"))
            return start_response(status, headers, *rest)

        return app(environ, start)

    return timed_app
