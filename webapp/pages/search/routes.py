"""The search page. A GET shows a link's step and writes nothing; a POST moves the session's run."""

from dataclasses import replace
from urllib.parse import parse_qsl

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from search.errors import BadInput
from search.given import read_whole
from search.history.snapshot import Snapshot
from search.options import LARGEST_COUNT
from search.setup import Setup
from webapp.jobs.pool import Busy, WorkerLost
from webapp.loading.pending import Awaited
from webapp.loading.steps import LoadedView, Progress, choosing, go, settle
from webapp.loading.verdicts import heuristic_check
from webapp.pages.rooms import routes as rooms
from webapp.pages.search.panels import panels, setup_bar
from webapp.pages.setup.routes import refuse_link
from webapp.services import services
from webapp.storage.rooms import read_code
from webapp.storage.runs import Run
from webapp.storage.sources import DRAFT_DAYS
from webapp.views.examples import over_first_example, with_example
from webapp.views.language import _
from webapp.views.templating import render
from webapp.views.view_state import ViewState
from webapp.web.errors import expired, trouble
from webapp.web.read_only import waiting
from webapp.web.recent_runs import recent_runs
from webapp.web.session import csrf_ok, is_new_session, session_id
from webapp.web.setup_form import SetupForm
from webapp.web.urls import large_source, read_setup, run_query, setup_options, setup_url, step_url

blueprint = Blueprint("search", __name__)


@blueprint.get("/")
@blueprint.get("/search")
def show() -> ResponseReturnValue:
    options = setup_options()
    try:
        options = over_first_example(options) if request.path == "/" else with_example(options)
        setup, view_state = read_setup(options), ViewState.read(request.args)
        run = services().runs.find(session_id(), run_query(setup)) if not is_new_session() else None
        if run and view_state.step is None:
            setup, view_state = _resumed(setup, view_state, run)
        outcome = go(services().timelines, setup, view_state, session_id())
    except BadInput as refusal:
        return refuse_link(options, refusal)
    except (Busy, WorkerLost) as error:
        if (start := _at_the_start(setup)) is None:
            raise
        outcome = replace(start, notice=trouble(error)[0])
    progress = outcome if isinstance(outcome, Progress) else None
    loaded = _at_the_start(setup) if isinstance(outcome, Progress) else outcome
    if progress and loaded is None:  # even the start's h takes a worker
        return waiting(Awaited(None, progress.doing, progress.percent))
    assert loaded
    return _page(loaded, progress, run.reached if run else 0)


def _page(loaded: LoadedView, progress: Progress | None, reached: int) -> str:
    setup, view_state, code = (
        loaded.snapshot.setup,
        loaded.view_state,
        read_code(request.args.get("room", "")),
    )
    room, keeping = rooms.hosted(code), _needs_keeping(setup)
    following = code if code and not room and services().rooms.find(code) else None
    is_playing = view_state.play and not loaded.snapshot.ended
    shown = progress.view_state if progress else replace(view_state, play=None)
    return render(
        "search/page.html",
        panels=panels(loaded, reached, bool(room and rooms.hides_next(room, setup, view_state)), progress),
        setup_bar=setup_bar(setup, keeping, bool(room), following),
        form=SetupForm.of(setup),
        view_state=shown,
        address=setup_url(setup, shown),
        action=step_url(setup),
        reached=max(reached, loaded.snapshot.step),
        progress=progress,
        playing_on=setup_url(setup, ViewState(loaded.snapshot.step + 1, play=1)) if is_playing else None,
        recent=recent_runs(session_id()),
        keeping=setup_url(setup, page="share") if keeping else None,
        draft_days=DRAFT_DAYS,
        **rooms.panel(room),
    )


@blueprint.get("/search/ahead")
def look_ahead() -> ResponseReturnValue:
    """The panels of the step after this one, which the page holds ready so that a press paints at once."""
    setup, step = read_setup(setup_options("reached")), ViewState.read(request.args).step or 0
    return _ahead(setup, step, read_whole(request.args.get("reached", "0"), 0, LARGEST_COUNT))


def _ahead(setup: Setup, step: int, reached: int) -> ResponseReturnValue:
    """Empty unless it is there for the taking."""
    timeline = services().timelines.ahead(setup, step + 1)
    if timeline is None or step + 1 > timeline.last_step:
        return "", {"Ahead": "none"}
    snapshot = Snapshot(setup, timeline, step + 1)
    if snapshot.ended and heuristic_check(setup).pending:
        return "", {"Ahead": "none"}
    return panels(settle(snapshot, ViewState()), max(reached, snapshot.step)), {"Ahead": str(snapshot.step)}


@blueprint.post("/search")
def move() -> ResponseReturnValue:
    setup, view_state, genuine = _posted_setup(), _posted_view_state(), csrf_ok()
    from_htmx = "HX-Request" in request.headers
    if not genuine and not from_htmx:
        return expired(setup_url(setup, view_state))
    if genuine and (large := large_source(setup)):
        services().sources.stepped(large, session_id())
    if "cancel" in request.form:
        view_state = _cancel(setup, view_state)
    outcome = go(services().timelines, setup, view_state, session_id())
    reached = read_whole(request.form.get("reached", "0"), 0, LARGEST_COUNT)
    if isinstance(outcome, LoadedView) and _is_pick() and (chosen := choosing(outcome)):
        setup, view_state, reached = chosen, ViewState(outcome.snapshot.step + 1), 0
        outcome = go(services().timelines, setup, view_state, session_id())
    if isinstance(outcome, Progress):
        if not from_htmx:
            return redirect(setup_url(setup, view_state), 303)
        notice = render(
            "search/progress.html", progress=outcome, action=step_url(setup), choices=setup.choices
        )
        return notice, {"HX-Retarget": "#notice"}

    reached = max(outcome.snapshot.step, reached)
    if genuine:
        services().runs.save(session_id(), Run(run_query(setup), outcome.snapshot.step, reached))
    else:
        outcome = replace(outcome, notice=_("Your session had expired, so a new one has begun at this step."))
    hide_next = False
    if genuine and (room := rooms.hosted(request.args.get("room", ""))):
        hide_next = rooms.hides_next(room, setup, outcome.view_state)
        rooms.present(room, setup, outcome.view_state)
    if not from_htmx:
        return redirect(setup_url(setup, view_state if outcome.notice else outcome.view_state), 303)
    if genuine and "ahead" in request.form:  # the page has shown this step already
        return _ahead(setup, outcome.snapshot.step, reached)
    return panels(outcome, reached, hide_next), 200 if genuine else 403


@blueprint.post("/share")
def share() -> ResponseReturnValue:
    """Keeps a stored problem for good, so that its link goes on working."""
    setup, view_state = read_setup(setup_options()), _posted_view_state()
    if not csrf_ok():
        return expired(setup_url(setup, view_state))
    if large := large_source(setup):
        services().sources.keep(large, session_id())
    return redirect(setup_url(setup, view_state), 303)


def _needs_keeping(setup: Setup) -> bool:
    if (large := large_source(setup)) is None:
        return False
    retention = services().sources.retention(large.id)
    return not (retention and retention.kept)


def _resumed(setup: Setup, view_state: ViewState, run: Run) -> tuple[Setup, ViewState]:
    if run.query == run_query(setup):
        return setup, replace(view_state, step=run.step)
    if setup.choices:  # other choices than the session's own
        return setup, view_state
    return read_setup(parse_qsl(run.query)), replace(view_state, step=run.step)


def _posted_setup() -> Setup:
    choices = request.form.get("choices")
    return read_setup([*setup_options(), *([("choices", choices)] if choices else [])])


def _is_pick() -> bool:
    """Whether the press was on a node itself."""
    return [name for name, _value in parse_qsl(request.form.get("to", ""))] == ["node"]


def _posted_view_state() -> ViewState:
    """The form's `view_state`, changed by its `to`. Naming a step leaves the old place behind."""
    change = dict(parse_qsl(request.form.get("to", ""), keep_blank_values=True))
    change |= {name: request.form[name] for name in ("step", "find") if request.form.get(name, "").strip()}
    return ViewState.read(
        change if "step" in change else dict(parse_qsl(request.form.get("place", ""))) | change
    )


def _cancel(setup: Setup, shown: ViewState) -> ViewState:
    """Stop the job, and carry on from where it had got to."""
    timelines = services().timelines
    stopped_at = timelines.cancel(setup, session_id()) or 0
    cached = timelines.cached(setup)
    return ViewState(max(stopped_at, min(shown.step or 0, cached.last_step if cached else 0)))


def _at_the_start(setup: Setup) -> LoadedView | None:
    timeline = services().timelines.cached(setup)
    return settle(Snapshot(setup, timeline, 0), ViewState()) if timeline else None
