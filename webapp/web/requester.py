"""Tells the job queue who is making this request."""

from flask import request, session

from webapp.jobs.pool import Requester, current_requester
from webapp.services import services

_SESSION_PLACES = 4
_ADDRESS_PLACES = 16  # one address may be a whole class


def set_requester() -> None:
    """Requests without a cookie count by address, so dropping the cookie gives no extra turns."""
    if request.endpoint == "static":
        return
    if "id" in session:
        requester = Requester(session["id"], _SESSION_PLACES)
    else:
        requester = Requester(f"at {request.remote_addr}", _ADDRESS_PLACES)
    current_requester.set(requester)
    services().pool.load_monitor.note(requester.name)
