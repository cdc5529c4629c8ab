"""Rooms: a class follows the presenter's search on their phones, and votes on the next node."""

from urllib.parse import parse_qsl

from flask import Blueprint, Response, abort, redirect, request
from flask.typing import ResponseReturnValue

from search.given import read_whole
from search.problems import KINDS
from search.setup import Setup
from webapp.exports.spreadsheet import as_csv
from webapp.pages.rooms import ballot as views
from webapp.pages.rooms.ballot import Ballot, presenters_address
from webapp.services import services
from webapp.storage import tables
from webapp.storage.rooms import Room, read_code
from webapp.views.templating import render
from webapp.views.view_state import NAMES, ViewState
from webapp.web.downloads import download
from webapp.web.errors import expired
from webapp.web.session import csrf_ok, session_id
from webapp.web.urls import STICKY_PARAMS, page_url, public_url, read_setup, run_query, setup_url, store_draft

blueprint = Blueprint("rooms", __name__)


@blueprint.get("/join")
def join() -> ResponseReturnValue:
    typed = request.args.get("code", "")
    if room := services().rooms.find(read_code(typed)):
        return redirect(page_url(f"r/{room.code}"))
    return _joining(typed)


@blueprint.get("/r/<code>")
@blueprint.get("/r/<code>/since/<int:version>")
def follow(code: str, version: int | None = None) -> ResponseReturnValue:
    """A poll gets here only if the room has changed: see `webapp.server.middleware`."""
    rooms, code = services().rooms, read_code(code) or code[:20]
    room, question = rooms.recent_state(read_code(code))
    if room is None and version is None:
        return _joining(code)
    # A phone that has not seen the question cannot have voted.
    has_seen = version is None or "asked" in request.args
    mine = rooms.vote_of(code, question, session_id()) if question and has_seen else None
    shown = views.followers_page(room, question, mine) if room else render("rooms/closed.html", code=code)
    if version is not None:
        return shown
    # Its setup can change to any kind of problem.
    sheets = ["tree", "learning", *(f"problems/{kind}" for kind in KINDS)]
    return render("rooms/follow.html", code=code, shown=shown, sheets=sheets)


@blueprint.post("/r/<code>/vote")
def vote(code: str) -> ResponseReturnValue:
    rooms, code = services().rooms, read_code(code)
    if not csrf_ok():
        return expired(page_url(f"r/{code}"), "#voted")
    number, node = (read_whole(request.form.get(name, ""), 0, 2**31 - 1) for name in ("number", "node"))
    latest = rooms.recent_state(code)[1]
    asked = [latest] if latest and latest.number == number else rooms.questions(code, number)
    label = next((each.options.get(node) for each in asked), None)
    services().housekeeping.require_room_in(tables.votes)
    return render("rooms/voted.html", label=label and rooms.vote(code, number, session_id(), node) and label)


@blueprint.post("/rooms")
def open_room() -> ResponseReturnValue:
    pairs = parse_qsl(request.form.get("shown", "").partition("?")[2])
    setup = read_setup(pair for pair in pairs if pair[0] not in (*NAMES, *STICKY_PARAMS))
    view_state = ViewState.read(dict(pairs))
    if not csrf_ok():
        return expired(setup_url(setup, view_state))
    services().housekeeping.require_room_in(tables.rooms)
    store_draft(setup, session_id())
    room = services().rooms.find(services().rooms.open(session_id(), run_query(setup), view_state.query))
    assert room
    return redirect(presenters_address(room), 303)


@blueprint.get("/r/<code>/tally")
def tally(code: str) -> str:
    return render("rooms/tally.html", **panel(hosted(code)))


@blueprint.post("/r/<code>/<any(ask, reveal, hide):action>")
def run_vote(code: str, action: str) -> ResponseReturnValue:
    room = _controlled(code)
    if action == "reveal":
        services().rooms.reveal(room.code)
    elif action == "hide":
        services().rooms.set_hide_next(room.code, "hide-next" in request.form)
    else:
        services().housekeeping.require_room_in(tables.questions)
        services().rooms.ask(room, *views.ballot_for(room))
    return tally(code), {"HX-Trigger": "room-changed"}


@blueprint.get("/r/<code>/results")
def results(code: str) -> Response:
    room = hosted(code) or abort(403)
    return download(as_csv(views.results(room.code)), f"room-{room.code}.csv", "text/csv")


@blueprint.post("/r/<code>/key")
def private_link(code: str) -> Response:
    room = _controlled(code)
    address = public_url(page_url(f"r/{room.code}/control")) + "#" + services().rooms.new_key(room.code)
    return download(address, "private-link.txt", "text/plain")


@blueprint.route("/r/<code>/control", methods=["GET", "POST"])
def take_control(code: str) -> ResponseReturnValue:
    rooms, code = services().rooms, read_code(code)
    if request.method != "POST":
        return render("rooms/control.html", code=code, refused=False)
    if (
        csrf_ok()
        and rooms.hand_over(code, request.form.get("key", ""), session_id())
        and (room := rooms.find(code))
    ):
        return redirect(presenters_address(room), 303)
    return render("rooms/control.html", code=code, refused=True), 403


@blueprint.post("/r/<code>/close")
def close(code: str) -> ResponseReturnValue:
    room = _controlled(code)
    services().rooms.close(room.code)
    return redirect(f"{request.script_root}/search?{room.query}&{room.view_state}", 303)


def hosted(code: str) -> Room | None:
    """The room, if this session is its presenter."""
    room = services().rooms.find(read_code(code)) if code else None
    return room if room and room.owner == session_id() else None


def panel(room: Room | None) -> dict[str, object]:
    question = services().rooms.question(room) if room else None
    return {"hosting": room, "ballot": Ballot(room.code, question) if room and question else None}


def hides_next(room: Room, setup: Setup, view_state: ViewState) -> bool:
    return views.hides_next(
        room, services().rooms.question(room) if _is_same_step(room, setup, view_state) else None
    )


def present(room: Room, setup: Setup, view_state: ViewState) -> None:
    """Show the class what the presenter has on screen."""
    query, view_state = (
        run_query(setup),
        ViewState(view_state.step, view_state.line, view_state.node, view_state.at, view_state.unfold),
    )
    if (query, view_state.query) != (room.query, room.view_state):
        services().rooms.show(room, query, view_state.query, _is_same_step(room, setup, view_state))


def _is_same_step(room: Room, setup: Setup, view_state: ViewState) -> bool:
    shown = views.view_state_of(room)
    return (room.query, shown.step, shown.line) == (run_query(setup), view_state.step, view_state.line)


def _controlled(code: str) -> Room:
    return (hosted(code) if csrf_ok() else None) or abort(403)


def _joining(typed: str) -> ResponseReturnValue:
    mine = [(room.code, presenters_address(room)) for room in services().rooms.owned_by(session_id())]
    return render("rooms/join.html", typed=typed[:20], mine=mine), 404 if typed else 200
