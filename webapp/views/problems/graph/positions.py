"""Positions for a graph's nodes: its own, or a layout that is worked out once, by a worker if it is slow."""

from functools import lru_cache

from search.problems.graph.layout import Outline, completed, in_a_spiral, lay_out, outline_of
from search.problems.graph.model import Graph, Point
from webapp.jobs.pool import Busy, WorkerLost
from webapp.jobs.progress import JobProgress
from webapp.services import services

_MOST_TO_COMPLETE = 2_000  # nodes without a position, times all nodes

_quick_layout = lru_cache(maxsize=256)(lay_out)


class Positions:
    def __init__(self, graph: Graph) -> None:
        missing = len(graph.names) - len(graph.positions)
        # A few stray positions in a graph without any would crowd the rest round them.
        self.given = missing <= len(graph.positions) and missing * len(graph.names) <= _MOST_TO_COMPLETE
        self._positions = completed(graph) if self.given else None
        self._names, self._outline = outline_of(graph)

    def positions(self) -> dict[str, Point] | None:
        """None until a worker has found them."""
        if self._positions is None and (points := _layout(self._outline)):
            self._positions = dict(zip(self._names, points, strict=True))
        return self._positions


def _layout(outline: Outline) -> list[Point] | None:
    if outline.quick:
        return _quick_layout(outline)
    try:
        found = services().results.get(_in_worker, outline, ahead=True)
    except Busy:
        return None
    except WorkerLost:
        return in_a_spiral(outline.nodes)
    return None if isinstance(found, JobProgress) else found


def _in_worker(reporter: object, outline: Outline) -> list[Point]:
    return lay_out(outline)
