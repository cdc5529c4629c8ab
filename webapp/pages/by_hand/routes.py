"""True costs at first hand: sliding tiles, a shortest solution, and a board at a chosen distance."""

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from search.errors import BadInput, blaming
from search.given import read_whole
from webapp.jobs.progress import JobProgress
from webapp.loading import tasks
from webapp.loading.pending import Awaited, awaited
from webapp.loading.verdicts import shortest_of
from webapp.pages.by_hand.board import Hand, puzzle_of
from webapp.pages.setup.routes import refuse_link
from webapp.services import services
from webapp.views.examples import with_example
from webapp.views.messages import doing
from webapp.views.problems import drawing_of
from webapp.views.templating import render_page
from webapp.web.read_only import waiting
from webapp.web.setup_form import SetupForm
from webapp.web.urls import page_url, read_setup, setup_options, setup_query

blueprint = Blueprint("by-hand", __name__)

STATES_SHOWN = 200


@blueprint.get("/by-hand")
def slide() -> ResponseReturnValue:
    options = setup_options("slid", "hint")
    try:
        setup = read_setup(with_example(options))
    except BadInput as refusal:
        return refuse_link(options, refusal)
    if not drawing_of(setup).by_hand:
        return redirect(page_url("search", setup_query(setup)))
    hand = Hand(setup, request.args.get("slid", ""), "hint" in request.args)
    return render_page(
        "by_hand/page.html", hand=hand, form=SetupForm.of(setup, "by-hand"), sheets=["problems/tiles"]
    )


@blueprint.get("/shortest")
def shortest() -> ResponseReturnValue:
    setup = read_setup(with_example(setup_options()))
    return render_page(
        "by_hand/shortest.html",
        work=awaited(lambda: shortest_of(setup)),
        address=page_url("shortest", setup_query(setup)),
        drawing=drawing_of(setup),
        form=SetupForm.of(setup),
        shown=STATES_SHOWN,
        sheets=[f"problems/{setup.kind}"],
    )


@blueprint.get("/shuffle")
def shuffle() -> ResponseReturnValue:
    """Leads back to the setup page, with a start at an exact distance from the goal."""
    setup = read_setup(with_example(setup_options("distance", "seed")))
    numbers = {}
    try:
        for name, highest in (("distance", 1000), ("seed", 10**9)):
            with blaming(name):
                numbers[name] = read_whole(request.args.get(name, "0"), 0, highest)
        found = services().results.get(tasks.shuffle, puzzle_of(setup).goal_board, *numbers.values())
    except BadInput as refusal:
        return refuse_link(setup.options, refusal, lead="")
    if isinstance(found, JobProgress):
        return waiting(Awaited(None, doing(found), found.percent))
    return redirect(page_url("setup", setup_query(setup.changed({"start": found.text}))))
