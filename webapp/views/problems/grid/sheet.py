"""A drawn rectangle of the map: the terrain, OPEN, CLOSED and, if they fit, each cell's numbers."""

from typing import NamedTuple

import numpy as np

from search.history.snapshot import Snapshot
from search.history.survey import survey
from search.problems.grid.terrain import FREE, Terrain
from search.trace import Node
from webapp.views.problems.grid.shapes import Window, runs

CELL = 48  # a cell's width in SVG units, for placing text


class CellNumbers(NamedTuple):
    """What is written in a cell."""

    x: int
    y: int
    g: str
    h: str
    f: str


class Sheet(NamedTuple):
    window: Window
    ground: dict[int, str]  # path data by cost
    closed: str = ""
    open: str = ""
    figures: list[CellNumbers] | None = None  # None: the cells are too small
    prices: tuple[tuple[int, int, int], ...] = ()  # x, y and cost of costly cells that show no g, h, f
    written: frozenset[tuple[int, int]] = frozenset()  # the cells that show g, h and f


def ground(terrain: Terrain, window: Window) -> dict[int, str]:
    costs = np.frombuffer(terrain.costs, dtype=np.uint8)[window.cells(terrain.width)]
    return {cost: runs(costs == cost, window) for cost in sorted(set(costs.tobytes()) - {FREE})}


def sheet(terrain: Terrain, bare: Sheet, snapshot: Snapshot, shown: Node, with_figures: bool) -> Sheet:
    """A copy of `bare`, which has only the terrain, with the search drawn on it."""
    window = bare.window
    cells = window.cells(terrain.width).ravel()
    found = survey(snapshot, cells)
    drawn = bare._replace(closed=runs(found.on_closed, window), open=runs(found.on_open, window))
    if not with_figures:
        return drawn
    listed = found.on_open | found.on_closed
    columns = (column[listed].tolist() for column in (cells, found.g, found.h, found.f))
    values = {cell: numbers for cell, *numbers in zip(*columns, strict=True)}
    facts = snapshot[shown]
    values[facts.state] = [facts.g, facts.h, facts.f]  # it may not be the newest node of its cell
    unit, scale, width = snapshot.setup.problem.unit, snapshot.setup.evaluation.scale, terrain.width
    figures = [
        CellNumbers(
            cell % width * CELL,
            cell // width * CELL,
            _short_number(g, unit),
            _short_number(h, unit),
            _short_number(f, scale),
        )
        for cell, (g, h, f) in values.items()
    ]
    prices = tuple(
        (cell % width * CELL, cell // width * CELL, terrain.costs[cell])
        for cell in cells.tolist()
        if terrain.costs[cell] > FREE and cell not in values
    )
    return drawn._replace(figures=figures, prices=prices, written=frozenset(map(terrain.place, values)))


def _short_number(value: int, scale: int) -> str:
    """`value / scale` in at most five characters, unless its integer part is longer."""
    if value % scale == 0:
        return str(value // scale)
    number = value / scale
    return f"{number:.{2 if number < 100 else 1 if number < 1000 else 0}f}"
