"""The search page. A GET shows a link's step and writes nothing; a POST moves the session's run."""

from dataclasses import replace
from urllib.parse import parse_qsl

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from search.errors import BadInput
from search.given import read_whole
from search.history.moment import Moment
from search.options import LARGEST_COUNT
from search.setup import Setup
from webapp.languages import _
from webapp.links import link, linked_options, query_of, read_setup
from webapp.pages.errors import trouble
from webapp.pages.setup import refuse_link
from webapp.place import Place
from webapp.security import is_genuine, session_id
from webapp.services import services
from webapp.stepping import Arrival, Progress, go, settle
from webapp.storage.runs import Run
from webapp.templating import render
from webapp.views.problems.tiles.examples import LECTURE
from webapp.views.recent import recent_runs
from webapp.views.screen import Screen
from webapp.views.setup_form import SetupForm
from webapp.work.pool import Busy, WorkerLost

blueprint = Blueprint("search", __name__)


@blueprint.get("/")
@blueprint.get("/search")
def show() -> ResponseReturnValue:
    options = linked_options()
    if request.path == "/" or not options:
        options = _over_the_lecture(options)
    try:
        setup, place = read_setup(options), Place.read(request.args)
    except BadInput as refusal:
        return refuse_link(options, refusal)
    run = services().runs.find(session_id(), query_of(setup))
    if run and place.step is None:
        place = replace(place, step=run.step)
    try:
        outcome = go(services().timelines, setup, place, session_id())
    except (Busy, WorkerLost) as error:
        outcome = replace(_at_the_start(setup), notice=trouble(error)[0])
    progress = outcome if isinstance(outcome, Progress) else None
    arrival = _at_the_start(setup) if isinstance(outcome, Progress) else outcome
    return render(
        "search/page.html",
        screen=Screen(arrival, run.reached if run else 0, progress),
        form=SetupForm.of(setup),
        recent=recent_runs(session_id()),
    )


@blueprint.post("/search")
def move() -> ResponseReturnValue:
    setup, place, genuine = read_setup(linked_options()), _posted_place(), is_genuine()
    from_htmx = "HX-Request" in request.headers
    if not genuine and not from_htmx:
        return render("expired.html", address=link(setup, place)), 403
    if "cancel" in request.form:
        place = _cancel(setup, place)
    outcome = go(services().timelines, setup, place, session_id())
    if isinstance(outcome, Progress):
        if not from_htmx:
            return redirect(link(setup, place), 303)
        notice = render("search/progress.html", progress=outcome, action=link(setup))
        return notice, {"HX-Retarget": "#notice"}

    reached = max(outcome.moment.step, read_whole(request.form.get("reached", "0"), 0, LARGEST_COUNT))
    if genuine:
        services().runs.save(session_id(), Run(query_of(setup), outcome.moment.step, reached))
    else:
        outcome = replace(outcome, notice=_("Your session had expired, so a new one has begun at this step."))
    if not from_htmx:
        return redirect(link(setup, place if outcome.notice else outcome.place), 303)
    return render("search/lab.html", screen=Screen(outcome, reached)), 200 if genuine else 403


def _posted_place() -> Place:
    """The form's `place`, changed by its `to`. Naming a step leaves the old place behind."""
    change = dict(parse_qsl(request.form.get("to", ""), keep_blank_values=True))
    change |= {name: request.form[name] for name in ("step", "find") if request.form.get(name, "").strip()}
    return Place.read(change if "step" in change else dict(parse_qsl(request.form.get("place", ""))) | change)


def _cancel(setup: Setup, shown: Place) -> Place:
    """Stop the job, and carry on from where it had got to."""
    timelines = services().timelines
    stopped_at = timelines.cancel(setup, session_id()) or 0
    return Place(max(stopped_at, min(shown.step or 0, timelines.at_hand(setup).last_step)))


def _at_the_start(setup: Setup) -> Arrival:
    return settle(Moment(setup, services().timelines.at_hand(setup), 0), Place())


def _over_the_lecture(options: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
    """Options that name no problem of their own change the lecture's example."""
    given = dict(options)
    if given.keys() & {"start", "source", "problem"}:
        return options
    return (*((name, value) for name, value in LECTURE.options.items() if name not in given), *options)
