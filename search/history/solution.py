"""A path through the tree, read by position without walking it: it may have tens of thousands of nodes."""

from search.history.timeline import Timeline
from search.trace import NO_NODE, Found, Node


class Solution:
    """Down from the start to `found.node`; then, in a search from both ends, up from its partner."""

    def __init__(self, timeline: Timeline, found: Found) -> None:
        self._timeline, self._found = timeline, found
        self.cost = found.cost
        self.turn: int = timeline.depth.item(found.node)  # the position at which the two halves meet
        self.moves: int = self.turn + (0 if found.partner == NO_NODE else timeline.depth.item(found.partner))

    def at(self, position: int) -> Node:
        if position <= self.turn:
            return self._timeline.shape.ancestor(self._found.node, position)
        return self._timeline.shape.ancestor(self._found.partner, self.moves - position)

    def position(self, node: Node) -> int | None:
        shape, found = self._timeline.shape, self._found
        if shape.contains(node, found.node):
            return int(self._timeline.depth.item(node))
        if found.partner != NO_NODE and shape.contains(node, found.partner):
            return self.moves - int(self._timeline.depth.item(node))
        return None

    def leading_to(self, position: int) -> Node:
        """The node whose edge from its parent is the move that reaches this position."""
        if position == self.turn + 1:
            return self._found.partner
        return self.at(position if position <= self.turn else position - 1)
