"""Which searches take part in a race or an experiment."""

from collections.abc import Sequence

from search.algorithms import ALGORITHMS
from search.analysis.comparison import EXPERIMENT_NODES, RACE_NODES
from search.errors import BadInput, TooLarge, blaming
from search.given import Given, read_choice, read_whole
from search.problems.tiles.difficulty import small_puzzle_options
from search.setup import Setup
from webapp.views.language import gettext
from webapp.views.problems import drawing_of
from webapp.web.query import read_setup
from webapp.web.setup_form import SetupForm

ENTRANTS = [name for name in ALGORITHMS if name not in ("global", "choose")]  # those two would repeat A*


def entrants(
    problem: Setup, algorithms: Sequence[str], heuristics: Sequence[str], nodes: int, most: int
) -> tuple[Setup, ...]:
    """Each algorithm with each heuristic, or once if it uses none, under the default conventions."""
    fixed = [*SetupForm.of(problem).problem_fields, ("node-limit", str(min(nodes, problem.node_limit)))]
    with blaming("algorithm"):
        chosen = [ALGORITHMS[read_choice(name, ENTRANTS)] for name in dict.fromkeys(algorithms)]
    pairs = [
        (each.name, h) for each in chosen for h in (dict.fromkeys(heuristics) if "h" in each.f else ["zero"])
    ]
    if not pairs:
        raise BadInput("Tick at least one algorithm and one heuristic.")
    if len(pairs) > most:
        raise TooLarge(
            "That makes %(count)s searches; at most %(limit)s can be compared.", count=len(pairs), limit=most
        )
    return tuple(read_setup([*fixed, ("algorithm", algorithm), ("heuristic", h)]) for algorithm, h in pairs)


def name_of(setup: Setup) -> str:
    title = gettext(setup.algorithm.title)
    return f"{title} · {drawing_of(setup).heuristic_title()}" if "h" in setup.f else title


class EntrantsForm:
    """The race's form and the experiment's form, with the values sent or else the defaults."""

    entrants = [ALGORITHMS[name] for name in ENTRANTS]  # noqa: RUF012
    race_nodes, experiment_nodes = RACE_NODES, EXPERIMENT_NODES

    def __init__(self, form: SetupForm, given: Given, heuristics: list[str] | None = None) -> None:
        self.form, self._given = form, given
        assert form.setup
        self.experiment_setup = SetupForm.of(read_setup(small_puzzle_options(form.setup.problem)))
        self.algorithms = given.all("with-algorithm") or ["astar", "greedy", "ucs"] * (heuristics is not None)
        self.heuristics = given.all("with-heuristic") or list(dict.fromkeys(heuristics or []))
        self.experiment_algorithms = given.all("with-algorithm") or ["iddfs", "astar"]
        self.experiment_heuristics = given.all("with-heuristic") or ["misplaced", "manhattan"]

    def text(self, name: str) -> str:
        return self._given.one(name) or {"boards": "20", "deepest": "24", "seed": "1"}[name]

    def number(self, name: str, lowest: int, highest: int) -> int:
        with blaming(name):
            return read_whole(self.text(name), lowest, highest)
