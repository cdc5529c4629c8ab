"""What a room shows. A class asks for the same picture at once, so each is drawn once."""

import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar
from urllib.parse import parse_qsl

from cachetools import TTLCache
from flask import request
from markupsafe import Markup

from search.errors import BadInput
from search.exercises.ordering import some_of_open
from search.history.moment import Moment
from search.setup import Setup
from webapp.languages import _, language, sentences
from webapp.links import encode, link, own, read_setup, shared
from webapp.place import Place
from webapp.services import services
from webapp.storage.rooms import Question, Room
from webapp.templating import render
from webapp.views.awaited import Awaited
from webapp.views.examples import problem_title
from webapp.views.narration import why_taken
from webapp.views.nodes import NodeViews
from webapp.views.scene import Scene
from webapp.views.screen import Screen
from webapp.visiting import visit

Made = TypeVar("Made")
_OFFERED = 10

_made: TTLCache[Hashable, Any] = TTLCache(200, ttl=10)
_lock = threading.Lock()


class Followed(NamedTuple):
    title: str
    link: str
    stage: Markup


def setup_of(query: str) -> Setup:
    return read_setup(parse_qsl(query))


def place_of(room: Room) -> Place:
    return Place.read(dict(parse_qsl(room.place)))


def presenters_address(room: Room) -> str:
    return f"{request.script_root}/search?{room.query}&{room.place}&room={room.code}"


def hides_next(room: Room, question: Question | None) -> bool:
    return not question.revealed if question else room.veiled


def followed(room: Room, question: Question | None) -> Awaited[Followed]:
    veiled = hides_next(room, question)

    def draw() -> Awaited[Followed]:
        setup = setup_of(room.query)
        if (arrival := (work := visit(setup, place_of(room))).result) is None:
            return work.meanwhile()
        stage = render("rooms/stage.html", screen=Screen(arrival, 0, veiled=veiled))
        return Awaited(Followed(problem_title(setup), link(setup, replace(arrival.place, line=None)), stage))

    return _once((room.query, room.place, veiled), draw)


def ballot_for(room: Room) -> tuple[int, dict[int, str], int]:
    """The step to predict, the nodes to offer, and the answer. Raises BadInput."""
    setup, place = setup_of(room.query), place_of(room)
    arrival = visit(setup, Place(place.step)).result
    if arrival is None or place.line or arrival.moment.next is None:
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

    def cards(self) -> dict[int, Markup]:
        def draw(after: Moment) -> dict[int, Markup]:
            scene = Scene.for_question(after.previous)
            return {node: render("rooms/card.html", scene=scene, node=node) for node in self.question.options}

        return self._from_the_step("cards", draw) or {
            node: Markup.escape(label) for node, label in self.question.options.items()
        }

    @property
    def reason(self) -> str:
        def tell(after: Moment) -> str:
            return sentences(why_taken(NodeViews(after, truthful=False), self.question.answer))

        return self._from_the_step("reason", tell) or ""

    def _from_the_step(self, name: str, make: Callable[[Moment], Made]) -> Made | None:
        def fetch() -> Awaited[Made]:
            arrival = visit(setup_of(self.question.query), Place(self.question.step)).result
            return Awaited(make(arrival.moment) if arrival else None)

        return _once((name, self.question.query, self.question.step), fetch).result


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


def _once(key: Hashable, make: Callable[[], Awaited[Made]]) -> Awaited[Made]:
    key = key, language(), own("")
    with _lock:
        found: Awaited[Made] | None = _made.get(key)
    if found is None and (found := make()).result is not None:
        with _lock:
            _made[key] = found
    assert found
    return found
