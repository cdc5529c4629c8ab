"""Sets of cells as SVG path data, one unit to a cell."""

from typing import NamedTuple

import numpy as np

from search.history.counting import Column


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
