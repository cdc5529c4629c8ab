"""The kinds of problem, by the name that the `problem` option uses."""

from pkgutil import resolve_name

from search.problems.base import Problem

PROBLEMS = {
    "tiles": "search.problems.tiles.puzzle:Puzzle",
    "graph": "search.problems.graph.problem:GraphProblem",
    "grid": "search.problems.grid.problem:GridProblem",
    "river": "search.problems.river:River",
}


def problem_class(kind: str) -> type[Problem]:
    """Imported on first use, so that no command waits for another kind's libraries."""
    found: type[Problem] = resolve_name(PROBLEMS[kind])
    return found
