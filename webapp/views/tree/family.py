"""A small part of a large tree, for an export that cannot hold it all."""

from search.history.snapshot import Snapshot
from search.trace import NO_NODE, Node
from webapp.views.tree.layout import Layout

_ANCESTORS, _MOST_SIBLINGS = 2, 8


def family(snapshot: Snapshot, node: Node) -> list[Node]:
    """A node, its children, its siblings, its parent's siblings and its grandparent, in ascending order."""
    nodes = {node, *snapshot.children(node)[:_MOST_SIBLINGS]}
    for _ in range(_ANCESTORS):
        if (parent := snapshot[node].parent) == NO_NODE:
            break
        siblings = snapshot.siblings(node)
        first = siblings.index(node) // _MOST_SIBLINGS * _MOST_SIBLINGS
        nodes |= {parent, *siblings[first : first + _MOST_SIBLINGS]}
        node = parent
    return sorted(nodes)


def left_out_below(snapshot: Snapshot, layout: Layout) -> dict[int, int]:
    """For each entry that has descendants but is drawn with no children, how many it has."""
    parents, descendants = (
        set(layout.parents[: len(layout.nodes)].tolist()),
        snapshot.timeline.shape.descendants,
    )
    return {
        entry: count
        for entry, node in enumerate(layout.nodes)
        if entry not in parents and (count := descendants(node, snapshot.count))
    }
