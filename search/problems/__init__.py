"""The kinds of problem, by the name that the `problem` option uses."""

from search.problems.base import Problem
from search.problems.tiles.puzzle import Puzzle

PROBLEMS: dict[str, type[Problem]] = {
    "tiles": Puzzle,
}
