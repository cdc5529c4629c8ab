"""Tidy tree layout: parents centred over their children, subtrees as close as their outlines allow."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from search.history.reasons import Child
from search.trace import NO_NODE, Node


@dataclass
class Item:
    """A place in the drawing: a node, a marker for siblings that are left out, or a pruned child."""

    node: Node
    children: list["Item"] = field(default_factory=list)
    folded: int = 0  # descendants not drawn
    siblings: int = 0  # for a marker, how many it stands for; `node` is the nearest of them
    pruned: Child | None = None  # then `node` is its parent, and `folded` counts more that were pruned
    column: float = 0
    row: int = 0

    @property
    def is_node(self) -> bool:
        return not self.siblings and not self.pruned

    def walk(self) -> Iterator["Item"]:
        yield self
        for child in self.children:
            yield from child.walk()


Outline = list[tuple[float, float]]  # the leftmost and rightmost column of each row


def arrange(tops: list[Item]) -> Outline:
    """Give every item its column and row, with the tops side by side about (0, 0)."""
    top = Item(NO_NODE, tops, row=-1)
    outline = _pack(top)[1:]
    for item in top.walk():
        for child in item.children:
            child.column, child.row = item.column + child.column, item.row + 1
    return outline


def _pack(item: Item) -> Outline:
    """Set the children's columns relative to this item."""
    below: Outline = []
    for child in item.children:
        outline = _pack(child)
        shift = max(
            (taken[1] - wanted[0] + 1 for taken, wanted in zip(below, outline, strict=False)), default=0
        )
        child.column = shift
        for row, (left, right) in enumerate(outline):
            below[row : row + 1] = [(below[row][0] if row < len(below) else left + shift, right + shift)]
    middle = (item.children[0].column + item.children[-1].column) / 2 if item.children else 0
    for child in item.children:
        child.column -= middle
    return [(0, 0), *((left - middle, right - middle) for left, right in below)]
