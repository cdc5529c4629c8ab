"""Takes a reader to the place they asked for, or says how far the work towards it has got."""

from bisect import bisect_right
from dataclasses import dataclass, replace

from search.algorithms import Discipline
from search.errors import BadInput
from search.history.snapshot import Snapshot, Standing
from search.history.timeline import Timeline
from search.options import MOST_CHOICES
from search.progress import Stage
from search.setup import Setup
from webapp.jobs.progress import TO_THE_END, JobProgress
from webapp.loading.timelines import Timelines
from webapp.loading.verdicts import heuristic_check
from webapp.views.language import _
from webapp.views.messages import doing, explain
from webapp.views.narration.pseudocode import lines_run
from webapp.views.view_state import ViewState

_MOST_LINES = 100


@dataclass(frozen=True)
class LoadedView:
    snapshot: Snapshot
    view_state: ViewState
    notice: str = ""
    baseline: Snapshot | None = None  # the end of A*, once a search by choices has ended


@dataclass(frozen=True)
class Progress:
    view_state: ViewState
    step: int
    nodes: int
    percent: int
    doing: str


def go(timelines: Timelines, setup: Setup, view_state: ViewState, reader: str) -> LoadedView | Progress:
    loaded = _go(timelines, setup, view_state, reader)
    # Presses that merged may ask for more lines than the step has.
    while isinstance(loaded, LoadedView) and (line := loaded.view_state.line):
        snapshot = loaded.snapshot
        count = len(lines_run(snapshot)) if snapshot.step else 0
        if line <= count or snapshot.ended:
            return replace(loaded, view_state=replace(loaded.view_state, line=min(line, count) or None))
        loaded = _go(timelines, setup, ViewState(snapshot.step + 1, min(line - count, _MOST_LINES)), reader)
    return loaded


def _go(timelines: Timelines, setup: Setup, view_state: ViewState, reader: str) -> LoadedView | Progress:
    step = wanted = view_state.step or 0
    while True:
        timeline = timelines.reach(setup, wanted, reader)
        if isinstance(timeline, JobProgress):
            return _progress(setup, view_state, timeline, wanted)
        found = _seek(timeline, view_state, step) if view_state.seek else step
        if found is not None or timeline.finished:
            break
        wanted = 4 * timeline.last_step + 16
    snapshot = Snapshot(setup, timeline, min(step if found is None else found, timeline.last_step))
    if snapshot.ended and setup.choices and not setup.refused:
        return _with_baseline(timelines, settle(snapshot, view_state), reader)
    if snapshot.solution and heuristic_check(setup).pending:  # what can be promised depends on it
        return Progress(view_state, snapshot.step, snapshot.count, 100, _("Checking h…"))
    if found is None:
        return replace(settle(snapshot, view_state), notice=_nothing_found(view_state))
    return settle(
        snapshot,
        ViewState(node=view_state.node if view_state.seek == "taken" else None)
        if view_state.seek
        else view_state,
    )


def choosing(loaded: LoadedView) -> Setup | None:
    """The setup in which the student expands the selected node next, if it is theirs to choose."""
    snapshot, node = loaded.snapshot, loaded.view_state.node
    if snapshot.setup.algorithm.discipline is not Discipline.CHOSEN or node is None or snapshot.ended:
        return None
    if snapshot[node].standing is not Standing.OPEN:
        return None
    earlier = snapshot.timeline.taken[
        1 : min(snapshot.step, MOST_CHOICES) + 1
    ].tolist()  # one more is refused
    return snapshot.setup.changed({"choices": ",".join(map(str, [*earlier, node]))})


def _with_baseline(timelines: Timelines, loaded: LoadedView, reader: str) -> LoadedView | Progress:
    setup = loaded.snapshot.setup.changed({"algorithm": "astar", "choices": ""})
    timeline = timelines.reach(setup, TO_THE_END, reader)
    if isinstance(timeline, JobProgress):
        return _progress(setup, loaded.view_state, timeline, TO_THE_END)
    return replace(loaded, baseline=Snapshot(setup, timeline, timeline.last_step))


def settle(snapshot: Snapshot, view_state: ViewState) -> LoadedView:
    """The place with its requests carried out, and without nodes that do not exist at this step."""
    node, at = (
        each if each is not None and each < snapshot.count else None
        for each in (view_state.node, view_state.at)
    )
    unfold = tuple(each for each in view_state.unfold if each < snapshot.count)
    view_state = replace(view_state, step=snapshot.step, node=node, at=at, unfold=unfold, seek=None)
    if len(view_state.spot) == 2:
        level = snapshot.level(min(view_state.spot[0], snapshot.timeline.deepest.item(snapshot.step)))
        node = level.item(min(len(level) - 1, len(level) * view_state.spot[1] // 1000))
        return LoadedView(snapshot, ViewState(snapshot.step, node=node, at=node))
    typed, view_state = view_state.find, replace(view_state, find=None, spot=())
    if typed is None:
        return LoadedView(snapshot, view_state)
    try:
        state = snapshot.setup.problem.read_state(typed)
    except BadInput as refusal:
        return LoadedView(snapshot, view_state, explain(refusal))
    if (node := snapshot.find(state)) is None:
        text = snapshot.setup.problem.text(state)
        return LoadedView(
            snapshot, view_state, _("%(state)s has not been generated by this step.", state=text)
        )
    return LoadedView(snapshot, ViewState(snapshot.step, node=node))


def _seek(timeline: Timeline, view_state: ViewState, after: int) -> int | None:
    if view_state.seek == "taken":
        steps = timeline.takings.of(min(view_state.node or 0, len(timeline.g) - 1))
    else:
        steps = timeline.rises if view_state.seek == "rise" else timeline.reopenings
    index = bisect_right(steps, after)
    return int(steps[index]) if index < len(steps) else None


def _nothing_found(view_state: ViewState) -> str:
    if view_state.seek == "taken":
        return _("The search ends without taking that node.")
    return (
        _("f does not rise after this step.")
        if view_state.seek == "rise"
        else _("No node is reopened after this step.")
    )


def _progress(setup: Setup, view_state: ViewState, progress: JobProgress, wanted: int) -> Progress:
    by_steps = 0 if wanted == TO_THE_END or view_state.seek else progress.step / wanted
    share = max(by_steps, progress.nodes / setup.node_limit)
    if progress.stage == Stage.TABLES:
        return Progress(view_state, 0, 0, progress.percent, doing(progress))
    return Progress(view_state, progress.step, progress.nodes, min(100, int(100 * share)), _("Searching…"))
