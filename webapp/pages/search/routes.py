"""The search page. A GET shows a link's step and writes nothing; a POST moves the session's run."""

from dataclasses import replace
from urllib.parse import parse_qsl

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from search.errors import BadInput
from search.given import read_whole
from search.history.snapshot import Moment
from search.options import LARGEST_COUNT
from search.setup import Setup
from webapp.jobs.pool import Busy, WorkerLost
from webapp.loading.pending import Awaited
from webapp.loading.steps import Arrival, Progress, choosing, go, settle
from webapp.loading.verdicts import judgement_of
from webapp.pages.rooms import routes as rooms
from webapp.pages.search.panels import panels, setup_bar
from webapp.pages.setup.routes import refuse_link
from webapp.services import services
from webapp.storage.rooms import read_code
from webapp.storage.runs import Run
from webapp.storage.sources import DRAFT_DAYS
from webapp.views.examples import opening, over_first_example
from webapp.views.language import _
from webapp.views.templating import render
from webapp.views.view_state import Place
from webapp.web.errors import expired, trouble
from webapp.web.read_only import waiting
from webapp.web.recent_runs import recent_runs
from webapp.web.session import is_genuine, is_newcomer, session_id
from webapp.web.setup_form import SetupForm
from webapp.web.urls import action, large_source, link, linked_options, read_setup, run_query

blueprint = Blueprint("search", __name__)


@blueprint.get("/")
@blueprint.get("/search")
def show() -> ResponseReturnValue:
    options = linked_options()
    try:
        options = over_first_example(options) if request.path == "/" else opening(options)
        setup, place = read_setup(options), Place.read(request.args)
        run = services().runs.find(session_id(), run_query(setup)) if not is_newcomer() else None
        if run and place.step is None:
            setup, place = _resumed(setup, place, run)
        outcome = go(services().timelines, setup, place, session_id())
    except BadInput as refusal:
        return refuse_link(options, refusal)
    except (Busy, WorkerLost) as error:
        if (start := _at_the_start(setup)) is None:
            raise
        outcome = replace(start, notice=trouble(error)[0])
    progress = outcome if isinstance(outcome, Progress) else None
    arrival = _at_the_start(setup) if isinstance(outcome, Progress) else outcome
    if progress and arrival is None:  # even the start's h takes a worker
        return waiting(Awaited(None, progress.doing, progress.percent))
    assert arrival
    return _page(arrival, progress, run.reached if run else 0)


def _page(arrival: Arrival, progress: Progress | None, reached: int) -> str:
    setup, place, code = arrival.moment.setup, arrival.place, read_code(request.args.get("room", ""))
    room, keeping = rooms.hosted(code), _needs_keeping(setup)
    following = code if code and not room and services().rooms.find(code) else None
    is_playing = place.play and not arrival.moment.ended
    shown = progress.place if progress else replace(place, play=None)
    return render(
        "search/page.html",
        panels=panels(arrival, reached, bool(room and rooms.hides_next(room, setup, place)), progress),
        setup_bar=setup_bar(setup, keeping, bool(room), following),
        form=SetupForm.of(setup),
        place=shown,
        address=link(setup, shown),
        action=action(setup),
        reached=max(reached, arrival.moment.step),
        progress=progress,
        playing_on=link(setup, Place(arrival.moment.step + 1, play=1)) if is_playing else None,
        recent=recent_runs(session_id()),
        keeping=link(setup, page="share") if keeping else None,
        draft_days=DRAFT_DAYS,
        **rooms.panel(room),
    )


@blueprint.get("/search/ahead")
def look_ahead() -> ResponseReturnValue:
    """The panels of the step after this one, which the page holds ready so that a press paints at once."""
    setup, step = read_setup(linked_options("reached")), Place.read(request.args).step or 0
    return _ahead(setup, step, read_whole(request.args.get("reached", "0"), 0, LARGEST_COUNT))


def _ahead(setup: Setup, step: int, reached: int) -> ResponseReturnValue:
    """Empty unless it is there for the taking."""
    timeline = services().timelines.ahead(setup, step + 1)
    if timeline is None or step + 1 > timeline.last_step:
        return "", {"Ahead": "none"}
    moment = Moment(setup, timeline, step + 1)
    if moment.ended and judgement_of(setup).pending:
        return "", {"Ahead": "none"}
    return panels(settle(moment, Place()), max(reached, moment.step)), {"Ahead": str(moment.step)}


@blueprint.post("/search")
def move() -> ResponseReturnValue:
    setup, place, genuine = _posted_setup(), _posted_place(), is_genuine()
    from_htmx = "HX-Request" in request.headers
    if not genuine and not from_htmx:
        return expired(link(setup, place))
    if genuine and (large := large_source(setup)):
        services().sources.stepped(large, session_id())
    if "cancel" in request.form:
        place = _cancel(setup, place)
    outcome = go(services().timelines, setup, place, session_id())
    reached = read_whole(request.form.get("reached", "0"), 0, LARGEST_COUNT)
    if isinstance(outcome, Arrival) and _is_pick() and (chosen := choosing(outcome)):
        setup, place, reached = chosen, Place(outcome.moment.step + 1), 0
        outcome = go(services().timelines, setup, place, session_id())
    if isinstance(outcome, Progress):
        if not from_htmx:
            return redirect(link(setup, place), 303)
        notice = render("search/progress.html", progress=outcome, action=action(setup), choices=setup.choices)
        return notice, {"HX-Retarget": "#notice"}

    reached = max(outcome.moment.step, reached)
    if genuine:
        services().runs.save(session_id(), Run(run_query(setup), outcome.moment.step, reached))
    else:
        outcome = replace(outcome, notice=_("Your session had expired, so a new one has begun at this step."))
    veiled = False
    if genuine and (room := rooms.hosted(request.args.get("room", ""))):
        veiled = rooms.hides_next(room, setup, outcome.place)
        rooms.present(room, setup, outcome.place)
    if not from_htmx:
        return redirect(link(setup, place if outcome.notice else outcome.place), 303)
    if genuine and "ahead" in request.form:  # the page has shown this step already
        return _ahead(setup, outcome.moment.step, reached)
    return panels(outcome, reached, veiled), 200 if genuine else 403


@blueprint.post("/share")
def share() -> ResponseReturnValue:
    """Keeps a stored problem for good, so that its link goes on working."""
    setup, place = read_setup(linked_options()), _posted_place()
    if not is_genuine():
        return expired(link(setup, place))
    if large := large_source(setup):
        services().sources.keep(large, session_id())
    return redirect(link(setup, place), 303)


def _needs_keeping(setup: Setup) -> bool:
    if (large := large_source(setup)) is None:
        return False
    tenure = services().sources.tenure(large.id)
    return not (tenure and tenure.kept)


def _resumed(setup: Setup, place: Place, run: Run) -> tuple[Setup, Place]:
    if run.query == run_query(setup):
        return setup, replace(place, step=run.step)
    if setup.choices:  # other choices than the session's own
        return setup, place
    return read_setup(parse_qsl(run.query)), replace(place, step=run.step)


def _posted_setup() -> Setup:
    choices = request.form.get("choices")
    return read_setup([*linked_options(), *([("choices", choices)] if choices else [])])


def _is_pick() -> bool:
    """Whether the press was on a node itself."""
    return [name for name, _value in parse_qsl(request.form.get("to", ""))] == ["node"]


def _posted_place() -> Place:
    """The form's `place`, changed by its `to`. Naming a step leaves the old place behind."""
    change = dict(parse_qsl(request.form.get("to", ""), keep_blank_values=True))
    change |= {name: request.form[name] for name in ("step", "find") if request.form.get(name, "").strip()}
    return Place.read(change if "step" in change else dict(parse_qsl(request.form.get("place", ""))) | change)


def _cancel(setup: Setup, shown: Place) -> Place:
    """Stop the job, and carry on from where it had got to."""
    timelines = services().timelines
    stopped_at = timelines.cancel(setup, session_id()) or 0
    at_hand = timelines.at_hand(setup)
    return Place(max(stopped_at, min(shown.step or 0, at_hand.last_step if at_hand else 0)))


def _at_the_start(setup: Setup) -> Arrival | None:
    timeline = services().timelines.at_hand(setup)
    return settle(Moment(setup, timeline, 0), Place()) if timeline else None
