"""A search as it stood after a given step. Nothing here depends on how much later the timeline goes."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from search.history.counting import Column, Listing
from search.history.timeline import Timeline
from search.problems.base import State
from search.setup import Setup
from search.trace import NO_NODE, Node, Removal, Status


class Standing(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    REMOVED = "removed"


class NodeFacts(NamedTuple):
    node: Node
    state: State
    parent: Node
    g: int
    h: int
    f: int
    depth: int
    taken_at: int | None
    removal: Removal | None
    standing: Standing


@dataclass(frozen=True)
class Figures:
    expanded: int
    generated: int
    dropped: int
    peak_open: int
    depth: int
    branching: float | None


class Moment:
    def __init__(self, setup: Setup, timeline: Timeline, step: int) -> None:
        self.setup, self.timeline, self.step = setup, timeline, step
        self.count: int = timeline.generated.item(step)  # nodes 0 to count - 1 exist
        self.status = timeline.status if step == timeline.last_step else Status.RUNNING
        self.current: Node | None = timeline.taken.item(step) if step else None
        self.goal = timeline.goal if self.status is Status.SOLVED else None
        self.first_of_round = 0
        self._facts: dict[Node, NodeFacts] = {}

    @cached_property
    def open(self) -> Listing:
        """OPEN in the order in which it will be taken."""
        return Listing(self.timeline.open, self.step)

    @cached_property
    def closed(self) -> Listing:
        return Listing(self.timeline.closed, self.step)

    @cached_property
    def next(self) -> Node | None:
        return self.open.page(0, 1)[0] if self.status is Status.RUNNING else None

    @cached_property
    def previous(self) -> "Moment":
        return Moment(self.setup, self.timeline, self.step - 1)

    @cached_property
    def new(self) -> range:
        """The nodes that this step generated."""
        return range(self.timeline.generated.item(self.step - 1) if self.step else 0, self.count)

    def __getitem__(self, node: Node) -> NodeFacts:
        if node not in self._facts:
            self._facts[node] = self._look_up(node)
        return self._facts[node]

    def _look_up(self, node: Node) -> NodeFacts:
        timeline = self.timeline
        taken_at = timeline.last_taking(node, self.step)
        removal = timeline.removal(node)
        if removal and removal.step > self.step:
            removal = None
        standing = Standing.REMOVED if removal else Standing.CLOSED if taken_at else Standing.OPEN
        parent, depth = timeline.parent.item(node), timeline.depth.item(node)
        g, h, f = timeline.g.item(node), timeline.h.item(node), timeline.f.item(node)
        return NodeFacts(node, timeline.state(node), parent, g, h, f, depth, taken_at, removal, standing)

    def children(self, node: Node) -> range:
        step, generated = self[node].taken_at, self.timeline.generated
        return range(generated.item(step - 1), generated.item(step)) if step else range(0)

    def descendants(self, node: Node) -> int:
        shape = self.timeline.shape
        place, size = shape.place.item(node), shape.size.item(node)
        return shape.preorder.between(place + 1, place + size, self.count, self._existing) if size > 1 else 0

    @cached_property
    def _existing(self) -> Column:
        return self.timeline.shape.preorder.per_block(self.count)

    def level(self, depth: int) -> Column:
        """The nodes at this depth, from left to right."""
        nodes = self.timeline.shape.level(depth)
        return nodes[nodes < self.count]

    def place_in_level(self, node: Node) -> int:
        shape = self.timeline.shape
        nodes = shape.level(self[node].depth)
        to_the_left = nodes[: bisect_left(nodes, shape.place.item(node), key=shape.place.item)]
        return int(np.count_nonzero(to_the_left < self.count))

    def find(self, state: State) -> Node | None:
        """The node that best stands for a state: its newest copy still on OPEN or CLOSED."""
        copies = self.timeline.copies(state, self.count)
        if not len(copies):
            return None
        removal = self[copies.item(-1)].removal
        return removal.by if removal and removal.by != NO_NODE else int(copies[-1])

    def round_of(self, node: Node) -> Node:
        """The first node of the round that a node belongs to."""
        return 0

    def trail(self, node: Node, most: int | None = None) -> list[State]:
        """The states on the way to a node, ending with its own; only the last `most`, if that is given."""
        nodes: list[Node] = []
        while node != NO_NODE and len(nodes) != most:
            nodes.append(node)
            node = self.timeline.parent.item(node)
        return [self.timeline.state(node) for node in reversed(nodes)]

    def on_solution(self, node: Node) -> bool:
        return self.goal is not None and self.timeline.shape.contains(node, self.goal)

    def figures(self) -> Figures:
        timeline, step = self.timeline, self.step
        depth = timeline.deepest.item(step)
        return Figures(
            expanded=step - bisect_right(timeline.unexpanded, step),
            generated=self.count,
            dropped=timeline.dropped.item(step),
            peak_open=timeline.peak_open.item(step),
            depth=depth,
            branching=effective_branching(self.count, depth if self.goal is None else self[self.goal].depth),
        )


def effective_branching(nodes: int, depth: int) -> float | None:
    """The b for which a full tree of this depth has this many nodes: 1 + b + … + b^depth."""
    if depth == 0:
        return None
    low, high = 1.0, nodes ** (1 / depth)
    while high - low > 1e-4:
        middle = (low + high) / 2
        if (middle ** (depth + 1) - 1) / (middle - 1) < nodes:
            low = middle
        else:
            high = middle
    return low
