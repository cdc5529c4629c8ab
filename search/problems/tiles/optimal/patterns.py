"""Additive pattern databases: for disjoint groups of tiles, the fewest moves of each group's own tiles.

A goal is rotated or flipped until its blank is near the top left, and a tile is named by its goal cell.
So three sets of tables serve every 4×4 goal.
"""

import os
import threading
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import perm
from operator import getitem
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from platformdirs import user_cache_path

from search.errors import BadInput
from search.history.counting import Column
from search.problems.tiles.board import SOLVED_CELLS, TABLED_CELLS, Board, ordered
from search.problems.tiles.optimal import kernels
from search.progress import ProgressReporter, Stage

_FIFTEEN = ((1, 4, 5, 8, 9, 12), (2, 3, 6, 7, 10, 11), (13, 14, 15))  # with the blank on cell 0

_loaded: dict["Layout", Column] = {}
_lock = threading.Lock()


@dataclass(frozen=True)
class Layout:
    """What a set of tables depends on. There are at least as many rows as columns."""

    rows: int
    columns: int
    blank: int

    @cached_property
    def groups(self) -> list[list[int]]:
        cells = self.rows * self.columns
        size = 6 if cells > TABLED_CELLS else 4
        in_order = [range(first, min(first + size, cells)) for first in range(1, cells, size)]
        groups = _FIFTEEN if (self.rows, self.columns) == (4, 4) else in_order
        return [[0 if cell == self.blank else cell for cell in group] for group in groups]

    @cached_property
    def offsets(self) -> list[int]:
        """Where each group's table begins, and where the last ends."""
        return [0, *accumulate(16 ** len(group) for group in self.groups)]

    @property
    def path(self) -> Path:
        folder = os.environ.get("SEARCHLAB_CACHE_DIR") or user_cache_path("searchlab", appauthor=False)
        return Path(folder, f"patterns-1-{self.rows}x{self.columns}-{self.blank}.bin")

    def neighbours(self) -> list[list[int]]:
        board = ordered(self.rows, self.columns)
        return [[other for _, other in board.neighbours(cell)] for cell in range(len(board.cells))]


class Patterns:
    def __init__(self, goal: Board) -> None:
        if len(goal.cells) > SOLVED_CELLS:
            raise BadInput("This heuristic is for boards of up to %(limit)s cells.", limit=SOLVED_CELLS)
        cells = np.arange(len(goal.cells)).reshape(goal.rows, goal.columns)
        turns = [
            side[::down, ::across] for side in (cells, cells.T) for down in (1, -1) for across in (1, -1)
        ]
        turned = min(
            (turn for turn in turns if len(turn) >= len(turn.T)),
            key=lambda turn: (turn == goal.blank).argmax(),
        )
        self.cell_at: list[int] = turned.ravel().tolist()  # the goal's own number for each of our cells
        self.layout = Layout(len(turned), len(turned.T), self.cell_at.index(goal.blank))
        self._names = [self.cell_at.index(home) for home in goal.homes()]

    @property
    def cached(self) -> bool:
        """Whether the tables are already in memory or on disk."""
        return self.layout in _loaded or _read(self.layout) is not None

    def load(self, reporter: ProgressReporter | None = None) -> Column:
        """All the tables, joined into one array."""
        if not self.cached:
            _build_once(self.layout, reporter or ProgressReporter())
        return _loaded[self.layout]

    def board(self, cells: Sequence[int]) -> list[int]:
        return [self._names[cells[cell]] for cell in self.cell_at]

    @cached_property
    def views(self) -> Column:
        """The `views` argument of `kernels.descend`. With the blank off the diagonal, both are the same."""
        layout, cells = self.layout, np.arange(len(self.cell_at))
        mirrored = cells.reshape(layout.rows, layout.columns).T.ravel()
        if layout.rows != layout.columns or mirrored[layout.blank] != layout.blank:
            mirrored = cells
        places = np.zeros((2, len(cells)), dtype=np.int64)
        for number, group in enumerate(layout.groups):
            places[0, group], places[1, group] = number, 4 * np.arange(len(group))
        return np.array([[*places[:, image], image] for image in (cells, mirrored)])

    def indexes(self, cells: Sequence[int]) -> list[list[int]]:
        """For each view, each group's place in the tables."""
        return [self._unpacked(sum(map(getitem, weights, cells))) for weights in self._weights]

    def __call__(self, cells: Sequence[int]) -> list[int]:
        cost = self._costs.__getitem__
        return [max([sum(map(cost, view)) for view in self.indexes(cells)])]

    def estimates(self, boards: Column) -> Column:
        """h for many small boards at once."""
        packed = (sum(map(np.take, weights, boards.T)) for weights in self._weights)
        return np.max([self.load()[self._unpacked(each)].sum(0, np.int64) for each in packed], 0)  # type: ignore[no-any-return]

    def _unpacked(self, packed: Any) -> list[Any]:
        offsets = self.layout.offsets[:-1]
        return [(packed >> 24 * number & 0xFFFFFF) + offset for number, offset in enumerate(offsets)]

    @cached_property
    def _costs(self) -> memoryview:
        return self.load().data

    @cached_property
    def _weights(self) -> list[list[list[int]]]:
        """For each view, what a tile on a cell adds to all the indexes at once, 24 bits to each."""
        return [
            [
                [
                    (name != self.layout.blank) * image[cell] << shifts[name] + 24 * groups[name]
                    for name in self._names
                ]
                for cell in np.argsort(self.cell_at)
            ]
            for groups, shifts, image in self.views.tolist()
        ]


def _read(layout: Layout) -> Column | None:
    """The stored tables, unless they are missing or damaged. Their last four bytes are a checksum."""
    with suppress(OSError):
        content = np.fromfile(layout.path, dtype=np.uint8)
        if len(content) == layout.offsets[-1] + 4 and _checksum(content[:-4]) == content[-4:].tobytes():
            return _loaded.setdefault(layout, content[:-4])
    return None


def _checksum(tables: Column) -> bytes:
    return zlib.crc32(tables.data).to_bytes(4)


def _build_once(layout: Layout, reporter: ProgressReporter) -> None:
    """Other processes wait for the file. Where it cannot be written, the tables stay in memory."""
    path = layout.path
    reporter.report(0, Stage.TABLES)
    with _lock:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(path.with_suffix(".lock")):
                if _read(layout) is None:
                    tables = _loaded[layout] = _build(layout, reporter)
                    path.with_suffix(".part").write_bytes(tables.tobytes() + _checksum(tables))
                    path.with_suffix(".part").replace(path)
        if layout not in _loaded:
            _loaded[layout] = _build(layout, reporter)


def _build(layout: Layout, reporter: ProgressReporter) -> Column:
    neighbours = layout.neighbours()
    spread = kernels.compiled(kernels.spread) if len(neighbours) > TABLED_CELLS else kernels.spread
    around = np.zeros(1, dtype=np.uint16)
    for others in neighbours:
        around = np.append(around, around | sum(1 << other for other in others))
    tables = np.full(layout.offsets[-1], kernels.UNSEEN, dtype=np.uint8)
    total, done = sum(perm(len(neighbours), len(group)) for group in layout.groups), 0
    for group, first, end in zip(layout.groups, layout.offsets, layout.offsets[1:], strict=False):
        costs = tables[first:end]
        seen, waiting = np.zeros((2, len(costs)), dtype=np.uint16)
        waiting[sum(cell << 4 * place for place, cell in enumerate(group))] = 1 << layout.blank
        level = 0
        while len(indexes := np.flatnonzero(waiting & ~seen != 0)):
            done += int(np.count_nonzero(costs[indexes] == kernels.UNSEEN))
            spread(level, indexes, waiting[indexes], len(group), around, costs, seen, waiting)
            reporter.report(done / total, Stage.TABLES)
            level += 1
    return tables
