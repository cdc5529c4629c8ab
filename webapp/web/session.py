"""The browser session, its protection from forged requests, and the headers on every response."""

import hmac
from contextlib import suppress
from datetime import timedelta
from functools import lru_cache
from secrets import token_hex

from flask import Flask, Request, Response, current_app, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadData

from webapp.jobs.pool import current_requester
from webapp.views.templating import environment
from webapp.web.requester import set_requester

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'"
)
_HEADERS = (("X-Content-Type-Options", "nosniff"), ("Referrer-Policy", "same-origin"))


class _Sessions(SecureCookieSessionInterface):
    """A cookie comes with every click and never changes, so its signature is checked once."""

    def __init__(self, app: Flask) -> None:
        serializer = self.get_signing_serializer(app)
        assert serializer
        self._read = lru_cache(maxsize=4096)(serializer.loads)

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        with suppress(KeyError, BadData):
            return SecureCookieSession(self._read(request.cookies[self.get_cookie_name(app)]))
        return SecureCookieSession()


def install(app: Flask) -> None:
    app.session_interface = _Sessions(app)
    app.config.update(
        SESSION_COOKIE_NAME="searchlab",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=365),
    )
    environment.globals["csrf_token"] = csrf_token
    app.before_request(set_requester)
    app.after_request(_add_headers)


def session_id() -> str:
    """The cookie holds only this id; the runs are in the database."""
    if "id" not in session:
        if request.method == "POST" and "HX-Request" not in request.headers:
            return ""  # a form on another site sends no cookie, and must not replace the real one
        session["id"], session.permanent = token_hex(16), True
    return str(session["id"])


def is_new_session() -> bool:
    """Whether the request came with no session, so that nothing can be stored for it."""
    return "id" not in session or session.modified


def reader() -> str:
    """Who waits for a search, on pages that must work without a cookie."""
    return current_requester.get().name


def csrf_token() -> str:
    return _token(current_app.config["SECRET_KEY"], session_id())


@lru_cache(maxsize=4096)
def _token(secret: str, session: str) -> str:
    return hmac.digest(secret.encode(), f"csrf {session}".encode(), "sha256").hex()[:32]


def csrf_ok() -> bool:
    """Whether this POST came from one of our pages in this session. Only then may it write."""
    return "id" in session and hmac.compare_digest(
        request.form.get("csrf", "").encode(), csrf_token().encode()
    )


def _add_headers(response: Response) -> Response:
    # The embed holds nothing of a session's, and has no button that writes.
    framing = "" if request.endpoint == "export.embed" else "; frame-ancestors 'none'"
    response.headers.extend([("Content-Security-Policy", _POLICY + framing), *_HEADERS])
    if "Cache-Control" not in response.headers:
        response.headers["Cache-Control"] = "no-store"  # the browser's Back must ask for the link's step
    return response
