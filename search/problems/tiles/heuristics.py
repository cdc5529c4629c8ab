"""Tile heuristics. Each gives every cell its share of h: the search adds them, the page shows them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import getitem

from search.errors import BadInput
from search.problems.base import Verdict
from search.problems.tiles.board import BLANK, Board, cycles

Shares = Callable[[Sequence[int]], list[int]]

RIM = (0, 1, 2, 5, 8, 7, 6, 3)  # the outer cells of a 3×3 board, clockwise
CENTRE = 4


class PerCell:
    """Shares that depend only on which tile is on which cell, so a move's effect can be tabled."""

    def __init__(self, goal: Board, share: Callable[[int, int], int]) -> None:
        indexes = range(len(goal.cells))
        self.table = [[share(tile, cell) for tile in indexes] for cell in indexes]

    def __call__(self, cells: Sequence[int]) -> list[int]:
        return list(map(getitem, self.table, cells))


def zero(goal: Board) -> Shares:
    return PerCell(goal, lambda tile, cell: 0)


def misplaced(goal: Board) -> Shares:
    return PerCell(goal, lambda tile, cell: int(tile not in (BLANK, goal.cells[cell])))


def misplaced_blank(goal: Board) -> Shares:
    return PerCell(goal, lambda tile, cell: int(tile != goal.cells[cell]))


def manhattan(goal: Board) -> Shares:
    homes = goal.homes()
    return PerCell(goal, lambda tile, cell: 0 if tile == BLANK else goal.distance(cell, homes[tile]))


def linear_conflict(goal: Board) -> Shares:
    """Manhattan, plus 2 for each of the fewest tiles that must leave a line to let the rest pass."""
    distances, width, indexes = manhattan(goal), goal.columns, range(len(goal.cells))
    lines = [slice(first, first + width) for first in indexes[::width]]
    lines += [slice(first, None, width) for first in range(width)]

    @lru_cache(maxsize=20_000)
    def must_leave(number: int, tiles: tuple[int, ...]) -> list[int]:
        wanted = goal.cells[lines[number]]
        at_home = [
            (cell, wanted.index(tile))
            for cell, tile in zip(indexes[lines[number]], tiles, strict=True)
            if tile != BLANK and tile in wanted
        ]
        staying = _longest_rising([place for _, place in at_home])
        return [cell for cell, place in at_home if place not in staying]

    def shares(cells: Sequence[int]) -> list[int]:
        result, tiles = distances(cells), tuple(cells)
        for number, line in enumerate(lines):
            for cell in must_leave(number, tiles[line]):
                result[cell] += 2
        return result

    return shares


def _longest_rising(values: list[int]) -> list[int]:
    runs: list[list[int]] = [[]]
    for value in values:
        runs.append([*max((run for run in runs if not run or run[-1] < value), key=len), value])
    return max(runs, key=len)


def gaschnig(goal: Board) -> Shares:
    """The moves needed if any tile could jump into the blank: a ring without the blank costs one extra."""
    out_of_place, homes = misplaced(goal), goal.homes()

    def shares(cells: Sequence[int]) -> list[int]:
        result = out_of_place(cells)
        for ring in cycles(cells, homes):
            if homes[BLANK] not in ring:
                result[ring[0]] += 1
        return result

    return shares


def nilsson(goal: Board) -> Shares:
    """Manhattan + 3S: S is 1 for a tile in the centre and 2 for a rim tile with the wrong follower."""
    if (goal.rows, goal.columns, goal.blank) != (3, 3, CENTRE):
        raise BadInput("Nilsson's score needs a 3×3 goal with the blank in the centre, such as spiral.")
    distances = manhattan(goal)
    clockwise = list(zip(RIM, RIM[1:] + RIM[:1], strict=True))
    follower = {goal.cells[cell]: goal.cells[after] for cell, after in clockwise}

    def shares(cells: Sequence[int]) -> list[int]:
        result = distances(cells)
        if cells[CENTRE] != BLANK:
            result[CENTRE] += 3
        for cell, after in clockwise:
            if cells[cell] != BLANK and cells[after] != follower[cells[cell]]:
                result[cell] += 6
        return result

    return shares


@dataclass(frozen=True)
class TileHeuristic:
    build: Callable[[Board], Shares]
    verdict: Verdict  # holds for every goal; tests check it on all states of small boards


_SOUND = Verdict(admissible=True, consistent=True)
_OVERESTIMATES = Verdict(admissible=False, consistent=False)

HEURISTICS = {
    "zero": TileHeuristic(zero, _SOUND),
    "misplaced": TileHeuristic(misplaced, _SOUND),
    "misplaced-blank": TileHeuristic(misplaced_blank, _OVERESTIMATES),
    "manhattan": TileHeuristic(manhattan, _SOUND),
    "linear-conflict": TileHeuristic(linear_conflict, _SOUND),
    "gaschnig": TileHeuristic(gaschnig, _SOUND),
    "nilsson": TileHeuristic(nilsson, _OVERESTIMATES),
}
