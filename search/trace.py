"""What a search writes down as it goes: append-only columns, one row per node and one per step.

A node is its row number, so nodes are numbered in order of generation. Step k is the k-th node
taken from OPEN, with everything that follows from it.
"""

from array import array
from collections.abc import MutableSequence
from enum import IntEnum, StrEnum
from typing import NamedTuple

from search.problems.base import State

Node = int
NO_NODE = -1


class Status(StrEnum):
    RUNNING = "running"
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"  # known without searching
    EXHAUSTED = "exhausted"  # OPEN ran empty with nothing left out
    CUTOFF = "cutoff"  # OPEN ran empty, but something was pruned or met the depth limit
    LIMIT = "limit"  # the node limit or the time budget


class Why(IntEnum):
    """Why a node left OPEN without being taken, or left CLOSED."""

    REPLACED = 1  # a cheaper path reached its state
    SKIPPED = 2  # another copy of its state was closed


class Removal(NamedTuple):
    node: Node
    step: int
    why: Why
    by: Node


class Trace:
    """Lists are the quickest to append to; unsigned arrays spare an object for each large number."""

    def __init__(self, equal_costs: bool) -> None:
        # One row per node.
        self.state: list[State] = []
        self.parent: list[Node] = []
        self.g: MutableSequence[int] = array("I") if equal_costs else []  # real costs may outgrow any array
        self.h: list[int] = []
        self.depth = array("I")
        # One row per step: the node taken, and how many nodes there were before it.
        self.taken: list[Node] = []
        self.nodes_before = array("I")
        self.dropped_before = array("Q")
        # Rare events.
        self.removals = array("i")  # the fields of each Removal, end to end
        self.unexpanded = array("i")  # steps that took a goal, or a node at the depth limit
        # Totals and the outcome.
        self.dropped = 0
        self.status = Status.RUNNING
        self.goal = NO_NODE
        self.timed_out = False

    def add(self, state: State, parent: Node, g: int, h: int) -> Node:
        self.state.append(state)
        self.parent.append(parent)
        self.g.append(g)
        self.h.append(h)
        self.depth.append(0 if parent == NO_NODE else self.depth[parent] + 1)
        return len(self.state) - 1

    def remove(self, node: Node, why: Why, by: Node = NO_NODE) -> None:
        self.removals.extend((node, len(self.taken), why, by))

    def path(self, node: Node) -> list[Node]:
        """The nodes from the root down to `node`."""
        nodes = []
        while node != NO_NODE:
            nodes.append(node)
            node = self.parent[node]
        return nodes[::-1]
