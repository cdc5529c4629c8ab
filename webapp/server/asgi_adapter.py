"""Runs the Flask app under uvicorn, with one trip to a thread for each request.

The usual adapters make a trip for the body, the headers and each piece of the reply, and hold a thread
while a slow phone uploads. With hundreds of students, those trips cost more than the app does.
"""

import io
import sys
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from webapp.server.request_thread import RequestThread
from webapp.settings import MAX_REQUEST_BYTES

Message = Mapping[str, Any]
Headers = list[tuple[bytes, bytes]]


class AsgiAdapter:
    def __init__(self, app: WSGIApplication, is_instant: Callable[[str], bool]) -> None:
        """A path that `is_instant` needs no thread at all."""
        self._is_instant = is_instant
        self._app, self._request_thread = app, RequestThread()

    async def __call__(
        self,
        scope: Message,
        receive: Callable[[], Awaitable[Message]],
        send: Callable[[Message], Awaitable[None]],
    ) -> None:
        body, has_more = bytearray(), True
        while has_more and len(body) <= MAX_REQUEST_BYTES:  # past that, the app refuses it by its length
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message["body"]
            has_more = message["more_body"]
        if self._is_instant(scope["path"]):
            status, headers, content = self._respond(_environ(scope, body))
        else:
            status, headers, content = await self._request_thread.run(
                partial(self._respond, _environ(scope, body))
            )
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    def _respond(self, environ: WSGIEnvironment) -> tuple[int, Headers, bytes]:
        started: list[Any] = []
        chunks = self._app(environ, lambda *arguments: started.extend(arguments))  # type: ignore[arg-type]
        try:
            content = b"".join(chunks)
        finally:
            getattr(chunks, "close", list)()
        headers = [
            (name.encode("latin-1"), value.encode("latin-1")) for name, value in started[1] if name != "Date"
        ]
        return int(started[0][:3]), headers, content


def _environ(scope: Message, body: bytearray) -> WSGIEnvironment:
    environ = {
        "HTTP_" + name.decode("latin-1").upper().replace("-", "_"): value.decode("latin-1")
        for name, value in scope["headers"]
    }
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    return environ | {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": environ.get("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(len(body)),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": (scope["client"] or [""])[0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
    }
