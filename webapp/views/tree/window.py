"""Which nodes are drawn: all of a small tree, or a window on one node's family."""

from dataclasses import dataclass

from search.history.moment import Moment
from search.trace import NO_NODE, Node
from webapp.views.tree.layout import Item, Outline, arrange

WHOLE_NODES, WHOLE_COLUMNS, WHOLE_ROWS = 28, 12, 8
ANCESTORS = 2
SIBLINGS = 8
COUSINS = 6


@dataclass(frozen=True)
class Window:
    top: Item
    outline: Outline
    focus: Node
    whole: bool

    def shows(self, node: Node) -> bool:
        return any(item.node == node and not item.siblings for item in self.top.walk())


def window(moment: Moment, focus: Node, unfolded: tuple[Node, ...] = ()) -> Window:
    if moment.count <= WHOLE_NODES and moment.timeline.deepest[moment.step] < WHOLE_ROWS:
        top = _everything(moment, 0)
        outline = arrange(top)
        if max(right for _, right in outline) - min(left for left, _ in outline) < WHOLE_COLUMNS:
            return Window(top, outline, focus, whole=True)

    line = [focus]
    while (parent := moment[line[-1]].parent) != NO_NODE and (len(line) <= ANCESTORS or parent in unfolded):
        line.append(parent)
    opened = {*line, *unfolded}
    if len(line) > ANCESTORS:
        # Opening the parent's siblings too keeps the picture still when the search turns to a cousin.
        uncles = moment.children(line[ANCESTORS])
        if len(uncles) <= COUSINS and sum(len(moment.children(uncle)) for uncle in uncles) <= COUSINS:
            opened.update(uncles)
    top = _grow(moment, line[-1], opened, line)
    return Window(top, arrange(top), focus, whole=False)


def _everything(moment: Moment, node: Node) -> Item:
    return Item(node, [_everything(moment, child) for child in moment.children(node)])


def _grow(moment: Moment, node: Node, opened: set[Node], line: list[Node]) -> Item:
    if node not in opened:
        return Item(node, folded=moment.descendants(node))
    children = moment.children(node)
    index = next((children.index(each) for each in line if each in children), 0)
    first = index // SIBLINGS * SIBLINGS  # by pages, so that the row does not creep
    before, shown, after = children[:first], children[first : first + SIBLINGS], children[first + SIBLINGS :]
    items = [_grow(moment, child, opened, line) for child in shown]
    if before:
        items.insert(0, Item(before[-1], siblings=len(before)))
    if after:
        items.append(Item(after[0], siblings=len(after)))
    return Item(node, items)
