"""Positions for a graph's nodes: its own, or a layout that is worked out once, by a worker if it is slow."""

from concurrent.futures import Future
from contextlib import suppress
from threading import Lock

from cachetools import LRUCache

from search.problems.graph.layout import Outline, completed, in_a_spiral, lay_out, outline_of
from search.problems.graph.model import Graph, Point
from webapp.services import services
from webapp.work.pool import QUEUE_LENGTH, Busy

_MOST_TO_COMPLETE = 2_000  # nodes without a position, times all nodes
_CACHED = 200_000  # nodes and links

_layouts: LRUCache[Outline, tuple[int, Future[list[Point]]]] = LRUCache(_CACHED, lambda entry: entry[0])
_lock = Lock()


class Placing:
    def __init__(self, graph: Graph) -> None:
        missing = len(graph.names) - len(graph.positions)
        # A few stray positions in a graph without any would crowd the rest round them.
        self.given = missing <= len(graph.positions) and missing * len(graph.names) <= _MOST_TO_COMPLETE
        self._positions = completed(graph) if self.given else None
        self._names, self._outline = outline_of(graph)

    def positions(self) -> dict[str, Point] | None:
        """None until a worker has found them."""
        if self._positions is None and (layout := _layout(self._outline)) and layout.done():
            points = in_a_spiral(self._outline.nodes) if layout.exception() else layout.result()
            self._positions = dict(zip(self._names, points, strict=True))
        return self._positions


def _layout(outline: Outline) -> Future[list[Point]] | None:
    with _lock, suppress(Busy):
        if outline not in _layouts:
            if outline.quick:
                layout: Future[list[Point]] = Future()
                layout.set_result(lay_out(outline))
            else:
                # Typing makes a layout at every pause; those must leave room for searches.
                layout = services().pool.submit(_in_worker, outline, reserve=QUEUE_LENGTH * 3 // 4).outcome
            _layouts[outline] = 50 + outline.nodes + len(outline.links), layout
        return _layouts[outline][1]
    return None


def _in_worker(gauge: object, outline: Outline) -> list[Point]:
    return lay_out(outline)
