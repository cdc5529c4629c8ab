"""Boards packed into integers, and the tables that make a move one addition."""

from collections.abc import Sequence
from functools import lru_cache

from search.problems.base import State, Successor
from search.problems.tiles.board import BLANK, Board
from search.problems.tiles.heuristics import HEURISTICS, PerCell

# For one move of the blank: where the sliding tile's bits are and, by tile, the change in state and h.
Slide = tuple[int, list[tuple[int, int | None]]]


class PackedMoves:
    """The lowest bits of a state hold the blank's cell; each cell's tile follows."""

    def __init__(self, goal: Board, heuristic: str, moves: str) -> None:
        self.shares = HEURISTICS[heuristic].build(goal)
        self._goal, self._moves = goal, moves
        bits = (len(goal.cells) - 1).bit_length()
        self._mask = (1 << bits) - 1
        self._shifts = [bits * (cell + 1) for cell in range(len(goal.cells))]
        # Filled as the blank gets there: all of a 10×10 board would delay the first step.
        self._slides: list[list[Slide]] = [[] for _ in goal.cells]

    def pack(self, cells: Sequence[int]) -> State:
        return cells.index(BLANK) + sum(tile << at for tile, at in zip(cells, self._shifts, strict=True))

    def unpack(self, state: State) -> tuple[int, ...]:
        mask = self._mask
        return tuple([state >> shift & mask for shift in self._shifts])

    def blank(self, state: State) -> int:
        return state & self._mask

    def estimate(self, state: State) -> int:
        return sum(self.shares(self.unpack(state)))

    def successors(self, state: State) -> list[Successor]:
        mask = self._mask
        children = []
        for shift, effects in self._slides[state & mask] or self._tabulate(state & mask):
            change, h_change = effects[state >> shift & mask]
            children.append((state + change, 1, h_change))
        return children

    def _tabulate(self, blank: int) -> list[Slide]:
        tiles, shifts = range(len(self._shifts)), self._shifts
        slides = []
        for _, cell in self._goal.neighbours(blank, self._moves):
            place_value = (1 << shifts[blank]) - (1 << shifts[cell])
            effects = [
                (tile * place_value + cell - blank, self._h_change(tile, cell, blank)) for tile in tiles
            ]
            slides.append((shifts[cell], effects))
        self._slides[blank] = slides
        return slides

    def _h_change(self, tile: int, source: int, target: int) -> int | None:
        if not isinstance(self.shares, PerCell):
            return None
        before, after = self.shares.table[source], self.shares.table[target]
        return after[tile] - before[tile] + before[BLANK] - after[BLANK]


shared_moves = lru_cache(maxsize=16)(PackedMoves)
