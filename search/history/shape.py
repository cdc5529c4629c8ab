"""The shape of a search tree, numbered so that ancestors, subtrees and levels are quick to find."""

from bisect import bisect_right

import numpy as np

from search.history.counting import NEVER, Column
from search.trace import NO_NODE, Node


class Shape:
    """In preorder, a node's subtree fills `size` positions, starting at the node's `place`."""

    def __init__(self, parents: list[Node], depth: Column) -> None:
        count = len(parents)
        sizes, places = _sizes_and_places(parents)
        self.size = np.array(sizes, dtype=np.int32)
        self.place = np.array(places, dtype=np.int32)
        self._preorder = preorder = np.empty(count, dtype=np.int32)
        preorder[self.place] = np.arange(count)
        # By place. A node's oldest child comes right after it in preorder.
        self._oldest_child = np.where(self.size[preorder] > 1, np.roll(preorder, -1), NEVER).astype(np.int32)

        self.by_level = preorder[np.argsort(depth[preorder], kind="stable")]
        self._level_starts = np.concatenate([[0], np.cumsum(np.bincount(depth))])

    def level(self, depth: int) -> Column:
        """Every node of the trace at this depth, from left to right."""
        return self.by_level[self._level_starts[depth] : self._level_starts[depth + 1]]

    def leaves_before(self, count: int) -> Column:
        """For each place and the end: how many leaves of the first `count` nodes' tree come before it."""
        leaves = np.zeros(len(self.place) + 1, dtype=np.int32)
        np.cumsum((self._preorder < count) & (self._oldest_child >= count), dtype=np.int32, out=leaves[1:])
        return leaves

    def children(self, node: Node, count: int) -> list[Node]:
        """A node's children among the first `count` nodes, from every expansion. NO_NODE gives the roots."""
        place = 0 if node == NO_NODE else self.place.item(node) + 1
        end, children = len(self.place) if node == NO_NODE else place + self.size.item(node) - 1, []
        while place < end and (child := self._preorder.item(place)) < count:
            children.append(child)
            place += self.size.item(child)
        return children

    def descendants(self, node: Node, count: int) -> int:
        """How many of the first `count` nodes are below a node."""
        place = self.place.item(node)
        return int(np.count_nonzero(self._preorder[place + 1 : place + self.size.item(node)] < count))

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
