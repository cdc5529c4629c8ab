"""A shortest solution of any board of up to sixteen cells."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from search.errors import BadInput, blaming
from search.problems.tiles.board import TABLED_CELLS, Board, can_reach
from search.problems.tiles.optimal import kernels
from search.problems.tiles.optimal.patterns import Patterns
from search.problems.tiles.optimal.table import Distances
from search.progress import ProgressReporter, Stage

EXACT_SECONDS = 20  # for one value of the exact heuristic
_MOVES_PER_CHECK = 1_000_000  # moves between checks of the deadline
_MAX_DEPTH = 160  # the 2×8 puzzle needs 140

_patterns = lru_cache(maxsize=16)(Patterns)


class Route(NamedTuple):
    boards: list[Board]  # empty if time ran out
    bound: int  # no solution is shorter


def shortest(start: Board, goal: Board, reporter: ProgressReporter) -> Route:
    """The start must be able to reach the goal."""
    boards = [start]
    if len(goal.cells) <= TABLED_CELLS:
        distances = Distances(goal)
        while boards[-1] != goal:
            boards.append(min(boards[-1].slid(), key=lambda board: distances.of(board.cells) or 0))
        return Route(boards, len(boards) - 1)
    blanks, bound = _ida_star(_patterns(goal), start, reporter)
    for cell in blanks[1:]:
        boards.append(boards[-1].swapped(boards[-1].blank, cell))
    return Route(boards if blanks else [], bound)


class Exact:
    """h* as a heuristic; 0 for a board that cannot reach the goal."""

    def __init__(self, goal: Board) -> None:
        self._goal = goal
        self._of = Distances(goal).of if len(goal.cells) <= TABLED_CELLS else self._solver(_patterns(goal))

    def __call__(self, cells: Sequence[int]) -> list[int]:
        return [self._of(tuple(cells)) or 0]

    def _solver(self, patterns: Patterns) -> Callable[[tuple[int, ...]], int | None]:
        @lru_cache(maxsize=4096)
        def solved(cells: tuple[int, ...]) -> int | None:
            board = Board(self._goal.rows, self._goal.columns, cells)
            if not can_reach(board, self._goal):
                return None
            patterns.load()
            blanks, bound = _ida_star(patterns, board, ProgressReporter(EXACT_SECONDS))
            if not blanks:
                with blaming("heuristic"):
                    raise BadInput("The exact cost of %(state)s takes too long to find.", state=board.text)
            return bound

        return solved


def _ida_star(patterns: Patterns, start: Board, reporter: ProgressReporter) -> tuple[list[int], int]:
    """IDA*. Gives the blank's cells along a shortest solution, if there was time, and the bound proved."""
    costs, descend = patterns.load(reporter), kernels.compiled(kernels.descend)
    neighbours = np.array([[*cells, *[-1] * (5 - len(cells))] for cells in patterns.layout.neighbours()])
    board = np.array(patterns.board(start.cells))
    stack, top = np.zeros((_MAX_DEPTH, 20), dtype=np.int32), np.zeros(1, dtype=np.int64)
    stack[0, 0] = patterns.cell_at.index(start.blank)
    for first, indexes in zip((2, 11), patterns.indexes(start.cells), strict=True):
        stack[0, first] = costs[indexes].sum()
        stack[0, first + 1 : first + 1 + len(indexes)] = indexes
        stack[0, first + 5 : first + 5 + len(indexes)] = costs[indexes]
    (bound,) = patterns(start.cells)
    while (
        bound
        and (ended := descend(bound, _MOVES_PER_CHECK, costs, neighbours, patterns.views, board, stack, top))
        != kernels.FOUND
    ):
        if ended == kernels.EXHAUSTED:
            bound += 2  # all solutions of a board have one parity, and so has h
            stack[0, 1] = top[0] = 0
        reporter.report(0, Stage.PROVING, bound)
        if ended == kernels.PAUSED and reporter.expired:
            return [], bound
    return [patterns.cell_at[cell] for cell in stack[: top[0] + 1, 0]], bound
