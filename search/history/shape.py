"""The shape of a search tree, numbered so that ancestors, subtrees and levels are quick to find."""

from bisect import bisect_right

import numpy as np

from search.history.counting import BlockCounter, Column
from search.trace import Node


class Shape:
    """In preorder, a node's subtree fills `size` positions, starting at the node's `place`."""

    def __init__(self, parents: list[Node], depth: Column) -> None:
        count = len(parents)
        sizes, places = _sizes_and_places(parents)
        self.size = np.array(sizes, dtype=np.int32)
        self.place = np.array(places, dtype=np.int32)
        preorder = np.empty(count, dtype=np.int32)
        preorder[self.place] = np.arange(count)
        self.preorder = BlockCounter(preorder, count)

        self.by_level = preorder[np.argsort(depth[preorder], kind="stable")]
        self._level_starts = np.concatenate([[0], np.cumsum(np.bincount(depth))])
        self._level_then_age = np.sort(depth.astype(np.int64) * count + np.arange(count))

    def level(self, depth: int) -> Column:
        """Every node of the trace at this depth, from left to right."""
        return self.by_level[self._level_starts[depth] : self._level_starts[depth + 1]]

    def widths(self, depths: Column, count: int) -> Column:
        """How many of the first `count` nodes lie at each of these depths."""
        ends = np.searchsorted(self._level_then_age, depths.astype(np.int64) * len(self.place) + count)
        return ends - self._level_starts[depths]  # type: ignore[no-any-return]

    def ancestor(self, node: Node, depth: int) -> Node:
        level = self.level(depth)
        return int(level[bisect_right(level, self.place.item(node), key=self.place.item) - 1])

    def contains(self, ancestor: Node, node: Node) -> bool:
        return bool(0 <= self.place.item(node) - self.place.item(ancestor) < self.size.item(ancestor))

    def ancestors_among(self, candidates: Column, node: Node) -> Column:
        offsets = self.place[node] - self.place[candidates]
        return candidates[(offsets >= 0) & (offsets < self.size[candidates])]  # type: ignore[no-any-return]


def _sizes_and_places(parents: list[Node]) -> tuple[list[int], list[int]]:
    """Subtree sizes and preorder places. The extra last slot stands for the parent of the roots."""
    sizes = [1] * (len(parents) + 1)
    for node in range(len(parents) - 1, -1, -1):
        sizes[parents[node]] += sizes[node]
    sizes.pop()
    places: list[int] = []
    next_free = [0] * (len(parents) + 1)
    for node, parent in enumerate(parents):
        place = next_free[parent]
        places.append(place)
        next_free[parent] = place + sizes[node]
        next_free[node] = place + 1
    return sizes, places
