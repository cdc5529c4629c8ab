"""Which nodes are drawn: all of a small tree, or a window on one node's family."""

from dataclasses import dataclass
from functools import cached_property

from search.history.reasons import pruned_children
from search.history.snapshot import Snapshot
from search.trace import NO_NODE, Node
from webapp.views.tree.layout import Item, Outline, arrange

WHOLE_NODES, WHOLE_COLUMNS, WHOLE_ROWS = 28, 12, 8
ANCESTORS = 2
SIBLINGS = 8
COUSINS = 6
PRUNED = 4


@dataclass(frozen=True)
class Window:
    tops: list[Item]
    outline: Outline
    focus: Node
    whole: bool

    @cached_property
    def items(self) -> list[Item]:
        return [item for top in self.tops for item in top.walk()]

    def shows(self, node: Node) -> bool:
        return any(item.node == node and item.is_node for item in self.items)


def window(snapshot: Snapshot, focus: Node, unfolded: tuple[Node, ...] = ()) -> Window:
    if snapshot.count - snapshot.round_of(focus) <= WHOLE_NODES:
        tops = [_everything(snapshot, root) for root in snapshot.roots_with(focus)]
        whole = Window(tops, outline := arrange(tops), focus, whole=True)
        columns = max(right for _, right in outline) - min(left for left, _ in outline)
        if columns < WHOLE_COLUMNS and len(outline) <= WHOLE_ROWS and whole.shows(focus):
            return whole

    line = [focus]
    while (parent := snapshot[line[-1]].parent) != NO_NODE and (len(line) <= ANCESTORS or parent in unfolded):
        line.append(parent)
    opened = {*line, *unfolded}
    if len(line) > ANCESTORS:
        # Opening the parent's siblings too keeps the picture still when the search turns to a cousin.
        uncles = snapshot.siblings(line[ANCESTORS - 1])
        if len(uncles) <= COUSINS and sum(len(snapshot.children(uncle)) for uncle in uncles) <= COUSINS:
            opened.update(uncles)
    tops = [_grow(snapshot, line[-1], opened, line)]
    return Window(tops, arrange(tops), focus, whole=False)


def _everything(snapshot: Snapshot, node: Node) -> Item:
    return Item(
        node, [*(_everything(snapshot, child) for child in snapshot.children(node)), *_pruned(snapshot, node)]
    )


def _pruned(snapshot: Snapshot, node: Node) -> list[Item]:
    children = pruned_children(snapshot, node)
    items = [Item(node, pruned=child) for child in children[:PRUNED]]
    if items:
        items[-1].folded = len(children) - len(items)
    return items


def _grow(snapshot: Snapshot, node: Node, opened: set[Node], line: list[Node]) -> Item:
    if node not in opened:
        return Item(node, folded=snapshot.descendants(node))
    # A node may be expanded more than once, and the focus may come from an earlier time.
    heir = line[line.index(node) - 1] if node in line[1:] else None
    children = snapshot.children(node) if heir is None else snapshot.siblings(heir)
    index = 0 if heir is None else children.index(heir)
    first = index // SIBLINGS * SIBLINGS  # by pages, so that the row does not creep
    before, shown, after = children[:first], children[first : first + SIBLINGS], children[first + SIBLINGS :]
    items = [_grow(snapshot, child, opened, line) for child in shown]
    if before:
        items.insert(0, Item(before[-1], siblings=len(before)))
    if after:
        items.append(Item(after[0], siblings=len(after)))
    return Item(node, items + _pruned(snapshot, node))
