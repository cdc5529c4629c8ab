"""Protection from forged requests. Every POST needs the session's token, unless its route opts out."""

import hmac
from collections.abc import Callable
from typing import TypeVar

from flask import current_app, request, session
from flask.typing import ResponseReturnValue

from webapp.web.errors import session_expired
from webapp.web.session import session_id
from webapp.web.urls import page_url

Route = TypeVar("Route", bound=Callable[..., ResponseReturnValue])

_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


def csrf_token() -> str:
    secret: str = current_app.config["SECRET_KEY"]
    return hmac.digest(secret.encode(), f"csrf {session_id()}".encode(), "sha256").hex()[:32]


def csrf_ok() -> bool:
    """Whether this POST came from one of our pages in this session."""
    return "id" in session and hmac.compare_digest(
        request.form.get("csrf", "").encode(), csrf_token().encode()
    )


def csrf_exempt(route: Route) -> Route:
    """Skip the check. The route must write nothing, or call `csrf_ok` before it writes."""
    vars(route)["csrf_exempt"] = True
    return route


def on_csrf_failure(reply: Callable[..., ResponseReturnValue]) -> Callable[[Route], Route]:
    """If the check fails, call `reply` with the route's arguments in place of the route."""

    def decorate(route: Route) -> Route:
        vars(route)["csrf_failure"] = reply
        return route

    return decorate


def check_csrf() -> ResponseReturnValue | None:
    """Runs before every request. A reply from here means that the route is not called."""
    if request.method in _SAFE_METHODS or request.endpoint is None:
        return None
    route = current_app.view_functions[request.endpoint]
    if getattr(route, "csrf_exempt", False) or csrf_ok():
        return None
    reply = getattr(route, "csrf_failure", None)
    return reply(**request.view_args or {}) if reply else session_expired(page_url(""))
