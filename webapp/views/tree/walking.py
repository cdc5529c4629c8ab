"""Walking through the tree by keyboard, and saying where the walker is."""

from search.history.snapshot import Snapshot
from search.trace import NO_NODE, Node
from webapp.views.language import _, sentences
from webapp.views.nodes import NodeViews


def neighbours(snapshot: Snapshot, node: Node) -> tuple[Node, Node, Node, Node]:
    """Its parent, its first child, and the siblings to its left and right. Where there is none, itself."""
    parent, children = snapshot[node].parent, snapshot.timeline.shape.children(node, snapshot.count)
    row = snapshot.timeline.shape.children(parent, snapshot.count)
    index = row.index(node)
    return (
        node if parent == NO_NODE else parent,
        children[0] if children else node,
        row[max(index - 1, 0)],
        row[min(index + 1, len(row) - 1)],
    )


def whereabouts(views: NodeViews, node: Node) -> str:
    """What a screen reader says of the selected node."""
    snapshot, view = views.snapshot, views[node]
    shape, parent = snapshot.timeline.shape, view.facts.parent
    parts = [
        _(
            "%(node)s, %(status)s, f = %(f)s, at depth %(depth)s.",
            node=views.label(node),
            status=view.status,
            f=view.f,
            depth=view.facts.depth,
        )
    ]
    if parent != NO_NODE:
        row = shape.children(parent, snapshot.count)
        number, parent_name = row.index(node) + 1, views.label(parent)
        parts.append(
            _(
                "Child %(number)s of %(count)s of %(parent)s.",
                number=number,
                count=len(row),
                parent=parent_name,
            )
        )
    return sentences([*parts, _("Children: %(count)s.", count=len(shape.children(node, snapshot.count)))])
