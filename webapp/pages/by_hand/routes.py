"""True costs at first hand: sliding tiles, a shortest solution, and a board at a chosen distance."""

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from search.errors import BadInput, blaming
from search.given import read_whole
from webapp.jobs.progress import Gauge
from webapp.loading import tasks
from webapp.loading.pending import Awaited, awaited
from webapp.loading.verdicts import shortest_of
from webapp.pages.by_hand.board import Hand, puzzle_of
from webapp.pages.setup.routes import refuse_link
from webapp.services import services
from webapp.views.examples import opening
from webapp.views.messages import doing
from webapp.views.problems import drawing_of
from webapp.views.templating import render_page
from webapp.web.read_only import waiting
from webapp.web.setup_form import SetupForm
from webapp.web.urls import carried, linked_options, own, read_setup

blueprint = Blueprint("by-hand", __name__)

STATES_SHOWN = 200


@blueprint.get("/by-hand")
def slide() -> ResponseReturnValue:
    options = linked_options("slid", "hint")
    try:
        setup = read_setup(opening(options))
    except BadInput as refusal:
        return refuse_link(options, refusal)
    if not drawing_of(setup).by_hand:
        return redirect(own("search", carried(setup)))
    hand = Hand(setup, request.args.get("slid", ""), "hint" in request.args)
    return render_page(
        "by_hand/page.html", hand=hand, form=SetupForm.of(setup, "by-hand"), sheets=["problems/tiles"]
    )


@blueprint.get("/shortest")
def shortest() -> ResponseReturnValue:
    setup = read_setup(opening(linked_options()))
    return render_page(
        "by_hand/shortest.html",
        work=awaited(lambda: shortest_of(setup)),
        address=own("shortest", carried(setup)),
        drawing=drawing_of(setup),
        form=SetupForm.of(setup),
        shown=STATES_SHOWN,
        sheets=[f"problems/{setup.kind}"],
    )


@blueprint.get("/shuffle")
def shuffle() -> ResponseReturnValue:
    """Leads back to the setup page, with a start at an exact distance from the goal."""
    setup = read_setup(opening(linked_options("distance", "seed")))
    numbers = {}
    try:
        for name, highest in (("distance", 1000), ("seed", 10**9)):
            with blaming(name):
                numbers[name] = read_whole(request.args.get(name, "0"), 0, highest)
        found = services().results.get(tasks.shuffle, puzzle_of(setup).goal_board, *numbers.values())
    except BadInput as refusal:
        return refuse_link(setup.options, refusal, lead="")
    if isinstance(found, Gauge):
        return waiting(Awaited(None, doing(found), found.percent))
    return redirect(own("setup", carried(setup.changed({"start": found.text}))))
