"""Cells and paths as SVG path data, one unit to a cell."""

from typing import NamedTuple

import numpy as np

from search.history.counting import Column
from search.problems.base import State


class Window(NamedTuple):
    """A rectangle of cells."""

    x: int
    y: int
    width: int
    height: int

    def cells(self, map_width: int) -> Column:
        """Their states, as rows."""
        rows = np.arange(self.y, self.y + self.height) * map_width
        return np.add.outer(rows, np.arange(self.x, self.x + self.width))


def runs(chosen: Column, window: Window) -> str:
    """A line along the top of each stretch of chosen cells; a stroke one unit wide then covers them."""
    edged = np.zeros((window.height, window.width + 2), dtype=bool)
    edged[:, 1:-1] = chosen.reshape(window.height, window.width)
    ys, xs = np.nonzero(edged[:, 1:] != edged[:, :-1])
    stretches = np.column_stack((xs[::2] + window.x, ys[::2] + window.y, xs[1::2] - xs[::2]))
    return "M%d %dh%d" * len(stretches) % tuple(stretches.ravel().tolist())


def line_through(cells: list[State], map_width: int) -> str:
    """A path from cell to neighbouring cell, with one segment for each straight stretch."""
    if len(cells) < 2:
        return ""
    points = np.column_stack(np.divmod(cells, map_width)[::-1])
    moves = np.diff(points, axis=0)
    turns = np.concatenate([[True], (moves[1:] != moves[:-1]).any(axis=1), [True]])
    segments = np.diff(points[turns], axis=0)
    return ("m%d %d" + " %d %d" * len(segments)) % (*points[0].tolist(), *segments.ravel().tolist())
