"""The Compare page: two searches in lockstep, and below them a race and an experiment."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from search.algorithms import ALGORITHMS
from search.analysis.comparison import EXPERIMENT_NODES, RACE_NODES
from search.errors import BadInput, blaming
from search.given import Given, read_whole
from search.problems.tiles.difficulty import depths_of, tabled_like
from webapp.exports.spreadsheet import as_csv
from webapp.loading import tasks
from webapp.loading.pending import Awaited, awaited
from webapp.pages.compare.race import ENTRANTS, Curves, entrants, race_rows
from webapp.pages.compare.side_by_side import READY, Side, SideBySide, problem_of
from webapp.pages.setup.routes import refuse_link
from webapp.services import services
from webapp.views.examples import with_example
from webapp.views.messages import explain
from webapp.views.templating import render_page
from webapp.views.view_state import ViewState
from webapp.web.downloads import download
from webapp.web.setup_form import SetupForm
from webapp.web.urls import STICKY_PARAMS, encode, page_url, query_pairs, read_setup, setup_options

blueprint = Blueprint("compare", __name__)

MOST_RACERS, MOST_SERIES, MOST_BOARDS = 30, 6, 100
_CONTEST_FIELDS = ("with-algorithm", "with-heuristic", "boards", "deepest", "seed", "format")


@blueprint.get("/compare")
def show() -> ResponseReturnValue:
    options = setup_options() or tuple(READY[0].options.items())
    try:
        options = with_example(options)
        side_by_side, view_state = SideBySide.of(problem_of(options), options), ViewState.read(request.args)
    except BadInput as refusal:
        return refuse_link(options, refusal)
    work: Awaited[list[Side]] = Awaited() if side_by_side.refused else side_by_side.at(view_state.step or 0)
    step = max(side.screen.step for side in work.result) if work.result else view_state.step or 0
    form = side_by_side.forms[0]
    page = render_page(
        "compare/page.html",
        side_by_side=side_by_side,
        work=work,
        step=step,
        address=None if side_by_side.refused else side_by_side.setup_url(ViewState(step).query),
        ready=[(pair.title, page_url("compare", encode(pair.options.items()))) for pair in READY],
        form=form,
        sheets=["tree", f"problems/{form.kind}"],
        contest=_Contest(form, Given(()), [setup.problem.heuristic for setup in side_by_side.setups]),
    )
    return page, 400 if side_by_side.refused and "HX-Request" not in request.headers else 200


@blueprint.get("/compare/race")
def race() -> ResponseReturnValue:
    problem = problem_of(with_example(setup_options(*_CONTEST_FIELDS)))
    contest = _Contest(SetupForm.of(problem, "compare"), Given(query_pairs()))
    try:
        setups = entrants(problem, contest.algorithms, contest.heuristics, RACE_NODES, MOST_RACERS)
        work = awaited(lambda: services().results.get(tasks.race, setups))
        return _results("race", contest, work, rows=work.result and race_rows(setups, work.result))
    except BadInput as refusal:
        return _results("race", contest, Awaited(error=explain(refusal)))


@blueprint.get("/compare/experiment")
def experiment() -> ResponseReturnValue:
    given = Given(query_pairs())
    problem = read_setup(tabled_like(problem_of(with_example(setup_options(*_CONTEST_FIELDS))).problem))
    contest = _Contest(SetupForm.of(problem, "compare"), given)
    try:
        setups = entrants(
            problem, contest.trial_algorithms, contest.trial_heuristics, EXPERIMENT_NODES, MOST_SERIES
        )
        boards, deepest, seed = (
            contest.number(*each)
            for each in (("boards", 1, MOST_BOARDS), ("deepest", 2, 99), ("seed", 0, 10**9))
        )
        depths = depths_of(problem.problem, deepest)
        work = awaited(lambda: services().results.get(tasks.experiment, setups, depths, boards, seed))
    except BadInput as refusal:
        return _results("experiment", contest, Awaited(error=explain(refusal)))
    curves = Curves(setups, work.result) if work.result else None
    if curves and given.one("format") == "csv":
        return download(as_csv(curves.rows()), "experiment.csv", "text/csv")
    return _results("experiment", contest, work, curves=curves)


class _Contest:
    """The two forms under the comparison, as they were sent or else as they are first offered."""

    entrants = [ALGORITHMS[name] for name in ENTRANTS]  # noqa: RUF012
    race_nodes, experiment_nodes = RACE_NODES, EXPERIMENT_NODES

    def __init__(self, form: SetupForm, given: Given, heuristics: list[str] | None = None) -> None:
        self.form, self._given = form, given
        assert form.setup
        self.trial = SetupForm.of(read_setup(tabled_like(form.setup.problem)))
        self.algorithms = given.all("with-algorithm") or ["astar", "greedy", "ucs"] * (heuristics is not None)
        self.heuristics = given.all("with-heuristic") or list(dict.fromkeys(heuristics or []))
        self.trial_algorithms = given.all("with-algorithm") or ["iddfs", "astar"]
        self.trial_heuristics = given.all("with-heuristic") or ["misplaced", "manhattan"]

    def text(self, name: str) -> str:
        return self._given.one(name) or {"boards": "20", "deepest": "24", "seed": "1"}[name]

    def number(self, name: str, lowest: int, highest: int) -> int:
        with blaming(name):
            return read_whole(self.text(name), lowest, highest)


def _results(name: str, contest: _Contest, work: Awaited[object], **shown: object) -> ResponseReturnValue:
    address = page_url(
        f"compare/{name}", encode(pair for pair in query_pairs() if pair[0] not in STICKY_PARAMS)
    )
    page = render_page(f"compare/{name}.html", contest=contest, work=work, address=address, **shown)
    return page, 400 if work.error and "HX-Request" not in request.headers else 200
