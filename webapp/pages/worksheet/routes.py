"""A printable worksheet and its separate answer key: of invented exercises, or of one search."""

from dataclasses import dataclass

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from search.errors import BadInput
from search.given import Given
from search.history.snapshot import Moment
from search.setup import Setup
from webapp.exports import size_limits as extent
from webapp.exports.report import rules, worked
from webapp.pages.practice import generator_form as recipe
from webapp.pages.practice.generator_form import Recipe
from webapp.views.examples import opening
from webapp.views.messages import explain
from webapp.views.scene import Scene
from webapp.views.templating import render_page
from webapp.views.view_state import Place
from webapp.web.read_only import visit, waiting
from webapp.web.urls import EVERYWHERE, encode, linked_options, own, queried, read_setup

blueprint = Blueprint("worksheet", __name__)

_MOST_STEPS = 16  # rows that fit on a page under the problem


@dataclass(frozen=True)
class Leaf:
    scene: Scene
    rules: list[tuple[str, str]]
    steps: int
    ends: bool
    worked: dict[str, object]  # only in the key


@blueprint.get("/worksheet")
def show() -> ResponseReturnValue:
    given, options = Given(queried()), linked_options(*recipe.NAMES, "key")
    setups: list[Setup] = []
    steps, error = _MOST_STEPS, ""
    try:
        if options:
            setups = [read_setup(opening(options))]
        elif given.one("kind"):
            wanted = Recipe.read(given)
            if not given.one("seed"):
                return redirect(f"{request.script_root}{request.full_path}&seed={wanted.seed}")
            if (invented := (work := wanted.invent()).result) is None and not work.error:
                return waiting(work)
            if invented:
                setups, steps = list(map(read_setup, invented.problems)), invented.steps
            error = work.error
    except BadInput as refusal:
        error = explain(refusal)
    is_key, leaves = "key" in request.args, []
    for setup in setups:
        if (arrival := (reaching := visit(setup, Place(steps))).result) is None:
            return waiting(reaching)
        leaves.append(_leaf(arrival.moment, is_key))
    query = encode(pair for pair in queried() if pair[0] not in ("key", *EVERYWHERE) and pair[1])
    page = render_page(
        "worksheet/page.html",
        recipe=None if options else Recipe,
        leaves=leaves,
        is_key=is_key,
        other=own("worksheet", query, "" if is_key else "key=yes"),
        error=error,
        sheets=["paper", *{f"problems/{setup.kind}" for setup in setups}],
    )
    return page, 400 if error else 200


def _leaf(reached: Moment, is_key: bool) -> Leaf:
    setup, timeline = reached.setup, reached.timeline
    moment = Moment(setup, timeline, extent.REPORT.last_step(reached))
    return Leaf(
        Scene.for_question(Moment(setup, timeline, 0)),
        rules(setup),
        moment.step,
        moment.ended,
        worked(moment) if is_key else {},
    )
