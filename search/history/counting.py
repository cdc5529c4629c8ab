"""Counting and listing rows by step without scanning all of them."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Column = NDArray[Any]

NEVER = np.iinfo(np.int32).max
BLOCK = 8192


def compact(values: Sequence[int] | Column) -> Column:
    """Whole numbers in the smallest signed type that holds them all."""
    try:
        wide = np.array(values, dtype=np.int64)
    except OverflowError:
        return np.array(values, dtype=object)
    largest = max(int(wide.max(initial=0)), -int(wide.min(initial=0)))
    return wide.astype(np.min_scalar_type(-largest - 1))


class BlockCounter:
    """A column cut into blocks, each also kept sorted, to count the values below a threshold."""

    def __init__(self, values: Column, ceiling: int) -> None:
        self.values = values.astype(np.int32)
        blocks = np.arange(-(-len(values) // BLOCK), dtype=np.int64)
        # An offset per block makes all blocks one sorted array, searched in a single call.
        offsets = blocks * (ceiling + 1)
        kind = np.int32 if len(blocks) * (ceiling + 1) <= NEVER else np.int64
        self._offsets = offsets.astype(kind)
        self._sorted = np.repeat(self._offsets, BLOCK)[: len(values)] + np.minimum(self.values, ceiling)
        self._sorted.sort()
        self._starts = blocks * BLOCK

    def per_block(self, threshold: int) -> Column:
        """How many values in each block are below `threshold`, which is at most the ceiling."""
        return self._sorted.searchsorted(self._offsets + threshold) - self._starts


class IntervalIndex:
    """Nodes in a fixed order, each present from the step it enters until the step it leaves."""

    def __init__(self, nodes: Column, enters: Column, leaves: Column, last_step: int) -> None:
        self.nodes = nodes.astype(np.int32)
        self.enters = BlockCounter(enters, last_step + 1)
        self.leaves = BlockCounter(leaves, last_step + 1)

    def sizes(self, last_step: int, rows: Column | slice = slice(None)) -> Column:
        """How many of these rows are present at each step."""
        leaves = self.leaves.values[rows]
        change = np.bincount(self.enters.values[rows], minlength=last_step + 1)
        change -= np.bincount(leaves[leaves <= last_step], minlength=last_step + 1)
        return compact(np.cumsum(change))


class Listing:
    """The nodes of an IntervalIndex that are present at one step."""

    def __init__(self, index: IntervalIndex, step: int) -> None:
        self._index, self._step = index, step
        self._blocks: dict[int, Column] = {}
        if len(index.nodes) <= BLOCK:  # listing one block is quicker than counting it
            self._running_totals = [len(self._present(0))]
        else:
            counts = index.enters.per_block(step + 1) - index.leaves.per_block(step + 1)
            self._running_totals = counts.cumsum().tolist()

    def __len__(self) -> int:
        return self._running_totals[-1]

    def page(self, first: int, count: int) -> list[int]:
        nodes: list[int] = []
        end = min(first + count, len(self))
        while (position := first + len(nodes)) < end:
            block = bisect_right(self._running_totals, position)
            before = self._before(block)
            nodes += self._present(block)[position - before : end - before].tolist()
        return nodes

    def position(self, node: int) -> int | None:
        for row in np.flatnonzero(self._index.nodes == node).tolist():
            if self._index.enters.values[row] <= self._step < self._index.leaves.values[row]:
                block = row // BLOCK
                return self._before(block) + int(np.flatnonzero(self._present(block) == node)[0])
        return None

    def _before(self, block: int) -> int:
        return self._running_totals[block - 1] if block else 0

    def _present(self, block: int) -> Column:
        if block not in self._blocks:
            index, rows = self._index, slice(block * BLOCK, (block + 1) * BLOCK)
            here = (index.enters.values[rows] <= self._step) & (index.leaves.values[rows] > self._step)
            self._blocks[block] = index.nodes[rows][here]
        return self._blocks[block]
