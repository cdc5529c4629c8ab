"""The browser session. Its cookie holds only an id; everything else is in the database."""

from datetime import timedelta
from secrets import token_hex

from flask import Flask, request, session

from webapp.web.htmx import is_htmx


def install(app: Flask) -> None:
    app.config.update(
        SESSION_COOKIE_NAME="searchlab",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=365),
    )


def session_id() -> str:
    """This session's id. It starts a session if there is none."""
    if "id" not in session:
        if request.method == "POST" and not is_htmx():
            return ""  # a form on another site sends no cookie, and must not replace the real one
        session["id"], session.permanent = token_hex(16), True
    return str(session["id"])


def is_new_session() -> bool:
    """Whether the request came without a session, so that the database has nothing for it."""
    return "id" not in session or session.modified
