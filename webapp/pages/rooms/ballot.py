"""What a room shows. A class asks for the same picture at once, so each is drawn once."""

import threading
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl

from cachetools import TTLCache
from flask import request
from markupsafe import Markup

from search.errors import BadInput
from search.exercises.ordering import some_of_open
from search.setup import Setup
from webapp.services import services
from webapp.storage.rooms import Question, Room
from webapp.views.examples import problem_title
from webapp.views.language import _, language, sentences
from webapp.views.narration.pseudocode import lines_run
from webapp.views.narration.step import why_taken
from webapp.views.nodes import NodeViews
from webapp.views.screen import Screen
from webapp.views.templating import render
from webapp.views.view_state import ViewState
from webapp.web.read_only import visit
from webapp.web.urls import encode, page_url, public_url, read_setup, setup_url

_OFFERED = 10

_pages: TTLCache[Hashable, Markup] = TTLCache(200, ttl=10)
_lock = threading.Lock()


def setup_of(query: str) -> Setup:
    return read_setup(parse_qsl(query))


def view_state_of(room: Room) -> ViewState:
    return ViewState.read(dict(parse_qsl(room.view_state)))


def presenters_address(room: Room) -> str:
    return f"{request.script_root}/search?{room.query}&{room.view_state}&room={room.code}"


def hides_next(room: Room, question: Question | None) -> bool:
    return not question.revealed if question else room.hide_next


def followers_page(room: Room, question: Question | None, vote: int | None) -> Markup:
    key = room, vote, language(), page_url("")
    with _lock:
        if page := _pages.get(key):
            return page
    setup = setup_of(room.query)
    loaded = (work := visit(setup, view_state_of(room))).result
    page = render(
        "rooms/followed.html",
        room=room,
        code=room.code,
        work=work,
        screen=loaded and Screen(loaded, 0, hide_next=hides_next(room, question)),
        title=problem_title(setup),
        address=setup_url(setup, replace(view_state_of(room), line=None)),
        ballot=question and Ballot(room.code, question),
        mine=vote,
    )
    if loaded:
        with _lock:
            _pages[key] = page
    return page


def ballot_for(room: Room) -> tuple[int, dict[int, str], int]:
    """The step to predict, the nodes to offer, and the answer. Raises BadInput."""
    setup, view_state = setup_of(room.query), view_state_of(room)
    loaded = visit(setup, ViewState(view_state.step)).result
    if (
        loaded is None
        or loaded.snapshot.next is None
        or (view_state.line and view_state.line < len(lines_run(loaded.snapshot)))
    ):
        raise BadInput("There is no next node to vote on here. Go to the end of a step that has one.")
    snapshot, answer = loaded.snapshot, loaded.snapshot.next
    views = NodeViews(snapshot, with_true_costs=False)
    return (
        snapshot.step + 1,
        {node: views.label(node) for node in sorted({answer, *some_of_open(snapshot, _OFFERED)})},
        answer,
    )


@dataclass(frozen=True)
class Ballot:
    code: str
    question: Question

    def counts(self) -> dict[int, int]:
        return services().rooms.tally(self.code, self.question.number)

    @property
    def reason(self) -> str:
        if (loaded := visit(setup_of(self.question.query), ViewState(self.question.step)).result) is None:
            return ""
        return sentences(why_taken(NodeViews(loaded.snapshot, with_true_costs=False), self.question.answer))


def results(code: str) -> Iterator[Sequence[object]]:
    yield _("Question"), _("Step"), _("Node"), _("Votes"), _("Answer"), _("Link")
    for question in services().rooms.questions(code):
        counts = services().rooms.tally(code, question.number)
        address = public_url(page_url("search", question.query, encode([("step", str(question.step - 1))])))
        for node, label in question.options.items():
            yield (
                question.number,
                question.step,
                label,
                counts.get(node, 0),
                "✓" * (node == question.answer),
                address,
            )
