"""The one table of kinds of problem, by the name that the `problem` option uses."""

from pkgutil import resolve_name
from typing import NamedTuple

from search.errors import phrase
from search.problems.base import Problem


class Kind(NamedTuple):
    title: str
    problem: str  # imported on first use, so that no command waits for another kind's libraries
    options: tuple[str, ...]  # the rows of the option table that its `read` takes


_COMMON_OPTIONS = ("source", "source-id", "start", "goal", "heuristic")

KINDS = {
    "tiles": Kind(phrase("Sliding puzzle"), "tiles.puzzle:Puzzle", (*_COMMON_OPTIONS, "size", "moves")),
    "graph": Kind(
        phrase("Graph"),
        "graph.problem:GraphProblem",
        (*_COMMON_OPTIONS, "source-format", "directed", "successors"),
    ),
    "grid": Kind(phrase("Grid"), "grid.problem:GridProblem", (*_COMMON_OPTIONS, "source-format", "diagonal")),
    "river": Kind(phrase("River crossing"), "river:River", ("start", "heuristic", "pairs", "boat")),
}


def problem_class(kind: str) -> type[Problem]:
    found: type[Problem] = resolve_name(f"search.problems.{KINDS[kind].problem}")
    return found
