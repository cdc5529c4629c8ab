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
from webapp.views.view_state import Place
from webapp.web.read_only import visit
from webapp.web.urls import encode, link, own, read_setup, shared

_OFFERED = 10

_pages: TTLCache[Hashable, Markup] = TTLCache(200, ttl=10)
_lock = threading.Lock()


def setup_of(query: str) -> Setup:
    return read_setup(parse_qsl(query))


def place_of(room: Room) -> Place:
    return Place.read(dict(parse_qsl(room.place)))


def presenters_address(room: Room) -> str:
    return f"{request.script_root}/search?{room.query}&{room.place}&room={room.code}"


def hides_next(room: Room, question: Question | None) -> bool:
    return not question.revealed if question else room.veiled


def followers_page(room: Room, question: Question | None, vote: int | None) -> Markup:
    key = room, vote, language(), own("")
    with _lock:
        if page := _pages.get(key):
            return page
    setup = setup_of(room.query)
    arrival = (work := visit(setup, place_of(room))).result
    page = render(
        "rooms/followed.html",
        room=room,
        code=room.code,
        work=work,
        screen=arrival and Screen(arrival, 0, veiled=hides_next(room, question)),
        title=problem_title(setup),
        address=link(setup, replace(place_of(room), line=None)),
        ballot=question and Ballot(room.code, question),
        mine=vote,
    )
    if arrival:
        with _lock:
            _pages[key] = page
    return page


def ballot_for(room: Room) -> tuple[int, dict[int, str], int]:
    """The step to predict, the nodes to offer, and the answer. Raises BadInput."""
    setup, place = setup_of(room.query), place_of(room)
    arrival = visit(setup, Place(place.step)).result
    if (
        arrival is None
        or arrival.moment.next is None
        or (place.line and place.line < len(lines_run(arrival.moment)))
    ):
        raise BadInput("There is no next node to vote on here. Go to the end of a step that has one.")
    moment, answer = arrival.moment, arrival.moment.next
    views = NodeViews(moment, truthful=False)
    return (
        moment.step + 1,
        {node: views.label(node) for node in sorted({answer, *some_of_open(moment, _OFFERED)})},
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
        if (arrival := visit(setup_of(self.question.query), Place(self.question.step)).result) is None:
            return ""
        return sentences(why_taken(NodeViews(arrival.moment, truthful=False), self.question.answer))


def results(code: str) -> Iterator[Sequence[object]]:
    yield _("Question"), _("Step"), _("Node"), _("Votes"), _("Answer"), _("Link")
    for question in services().rooms.questions(code):
        counts = services().rooms.tally(code, question.number)
        address = shared(own("search", question.query, encode([("step", str(question.step - 1))])))
        for node, label in question.options.items():
            yield (
                question.number,
                question.step,
                label,
                counts.get(node, 0),
                "✓" * (node == question.answer),
                address,
            )
