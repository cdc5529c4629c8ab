"""Reads and changes a room for its presenter. The search page calls this too."""

from dataclasses import replace
from urllib.parse import parse_qsl

from flask import request

from search.setup import Setup
from webapp.pages.rooms.ballot import Ballot, hides_next, reason_for
from webapp.services import services
from webapp.storage.rooms import Question, Room, read_code
from webapp.views.loaded_view import LoadedView
from webapp.views.view_state import ViewState
from webapp.web.query import read_setup
from webapp.web.read_only import load_view
from webapp.web.session import session_id
from webapp.web.setup_urls import run_query
from webapp.web.urls import room_code


def hosted_room(code: str) -> Room | None:
    """The room, if this session is its presenter."""
    room = services().rooms.find(read_code(code)) if code else None
    return room if room and room.owner == session_id() else None


def setup_of(query: str) -> Setup:
    return read_setup(parse_qsl(query))


def view_state_of(room: Room) -> ViewState:
    return ViewState.read(dict(parse_qsl(room.view_state)))


def presenter_url(room: Room) -> str:
    return f"{request.script_root}/search?{room.query}&{room.view_state}&room={room.code}"


def load_ballot(question: Question, counts: dict[int, int]) -> Ballot:
    after = load_view(setup_of(question.query), ViewState(question.step)) if question.revealed else None
    return Ballot(question, counts, reason_for(question, after) if isinstance(after, LoadedView) else "")


def panel_context(room: Room | None) -> dict[str, object]:
    """What `rooms/panel.html` and `rooms/tally.html` show."""
    rooms = services().rooms
    if room is None or (question := rooms.question(room)) is None:
        return {"hosting": room, "ballot": None}
    return {"hosting": room, "ballot": load_ballot(question, rooms.tally(room.code, question.number))}


def hides_next_at(room: Room, loaded: LoadedView) -> bool:
    return hides_next(room, services().rooms.question(room) if _is_same_step(room, loaded) else None)


def show_to_class(loaded: LoadedView) -> bool:
    """If a room's presenter sent the request, move the room here. Returns whether to hide the next node."""
    if (room := hosted_room(room_code())) is None:
        return False
    hide_next, query = hides_next_at(room, loaded), run_query(loaded.snapshot.setup)
    view_state = replace(loaded.view_state, open_from=None, closed_from=None, play=None).query
    if (query, view_state) != (room.query, room.view_state):
        services().rooms.show(room, query, view_state, _is_same_step(room, loaded))
    return hide_next


def _is_same_step(room: Room, loaded: LoadedView) -> bool:
    shown, wanted = view_state_of(room), loaded.view_state
    is_same_setup = room.query == run_query(loaded.snapshot.setup)
    return is_same_setup and (shown.step, shown.line) == (wanted.step, wanted.line)
