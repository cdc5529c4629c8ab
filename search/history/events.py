"""Events that can happen to a node more than once, sorted so that its latest is quick to find."""

import numpy as np

from search.history.counting import NEVER, Column, compact
from search.trace import Node


class Events:
    """Rows of (node, step), given in order of step."""

    def __init__(self, nodes: Column, steps: Column, count: int) -> None:
        self.order = np.argsort(nodes, kind="stable").astype(np.int32)  # each row's index in the input
        self.nodes = nodes[self.order].astype(np.int32)
        self.steps = np.append(steps[self.order], NEVER).astype(np.int32)
        self._first = compact(np.cumsum(np.bincount(nodes.astype(np.int64) + 1, minlength=count + 1)))

    def of(self, node: Node) -> Column:
        """The steps of a node's events."""
        return self.steps[self._first.item(node) : self._first.item(node + 1)]

    def latest(self, node: Node, by_step: int) -> int | None:
        """The row of a node's last event so far."""
        first, end = self._first.item(node), self._first.item(node + 1)
        if end - first > 1:
            end = first + int(self.steps[first:end].searchsorted(by_step, side="right"))
        return end - 1 if end > first and self.steps.item(end - 1) <= by_step else None

    def ordinals(self) -> Column:
        """For each row, how many events its node had before it."""
        return np.arange(len(self.nodes)) - self._first[self.nodes]

    def rows(self, nodes: Column, ordinals: Column) -> Column:
        """For each node, the row of its event number `ordinal`, from 0. If none: -1, whose step is NEVER."""
        rows = self._first[nodes] + ordinals
        return np.where(rows < self._first[nodes + 1], rows, -1)

    def counts(self, nodes: Column, by_step: int) -> Column:
        """How many events each node has had so far: a binary search in all their rows at once."""
        first = self._first[nodes].astype(np.int64)
        low, high = first, self._first[nodes + 1].astype(np.int64)
        while (undecided := low < high).any():
            middle = (low + high) // 2
            past = undecided & (self.steps[middle] <= by_step)
            low, high = np.where(past, middle + 1, low), np.where(undecided & ~past, middle, high)
        return low - first
