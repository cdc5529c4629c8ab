"""The race table and the experiment: who takes part, and how their results are shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from search.algorithms import ALGORITHMS
from search.analysis.comparison import Finish, Mean
from search.errors import BadInput, TooLarge, blaming, phrase
from search.given import read_choice
from search.setup import Setup
from search.trace import Status
from webapp.jobs.progress import TO_THE_END
from webapp.views import axes
from webapp.views.language import _, gettext
from webapp.views.problems import drawing_of
from webapp.views.view_state import ViewState
from webapp.web.setup_form import SetupForm
from webapp.web.urls import read_setup, setup_url

ENTRANTS = [name for name in ALGORITHMS if name not in ("global", "choose")]  # those two would repeat A*

_UNSOLVED = {
    Status.UNSOLVABLE: phrase("unsolvable"),
    Status.EXHAUSTED: phrase("no path"),
    Status.CUTOFF: phrase("gave up"),
    Status.LIMIT: phrase("node limit"),
}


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


class RaceRow(NamedTuple):
    name: str
    address: str
    cost: str
    is_cheapest: bool
    finish: Finish


def race_rows(setups: Sequence[Setup], finishes: Sequence[Finish]) -> list[RaceRow]:
    unit = max(setup.problem.unit for setup in setups)
    costs = [
        finish.cost and finish.cost * (unit // setup.problem.unit)
        for setup, finish in zip(setups, finishes, strict=True)
    ]
    cheapest = min((cost for cost in costs if cost is not None), default=-1)
    return [
        RaceRow(
            name_of(setup),
            setup_url(setup, ViewState(TO_THE_END)),
            gettext(_UNSOLVED[finish.status]) if cost is None else drawing_of(setup).number(cost, unit),
            cost == cheapest,
            finish,
        )
        for setup, finish, cost in zip(setups, finishes, costs, strict=True)
    ]


@dataclass(frozen=True)
class Series:
    name: str
    means: dict[int, Mean]
    points: list[tuple[float, float]]


class Curves:
    frame = axes.FRAME

    def __init__(self, setups: Sequence[Setup], means: Sequence[dict[int, Mean]]) -> None:
        self.depths = sorted({depth for each in means for depth in each})
        self.x = axes.Axis(0, max(self.depths, default=1), axes.LEFT, axes.RIGHT)
        most = max((mean.generated for each in means for mean in each.values()), default=1)
        self.y = axes.LogAxis(most, axes.BOTTOM, axes.TOP)
        self.series = [
            Series(
                name_of(setup),
                each,
                [(self.x.at(depth), self.y.at(mean.generated)) for depth, mean in each.items()],
            )
            for setup, each in zip(setups, means, strict=True)
        ]

    def rows(self) -> list[Sequence[object]]:
        header: tuple[str, ...] = _("Search"), _("Solution depth"), _("Boards"), _("Mean nodes expanded")
        header += _("Mean nodes generated"), _("Effective branching factor"), _("Mean cost")
        return [
            header,
            *(
                (each.name, depth, *(round(value, 3) for value in mean))
                for each in self.series
                for depth, mean in each.means.items()
            ),
        ]
