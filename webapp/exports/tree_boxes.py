"""The tree as plain data, which every tree export draws."""

from dataclasses import dataclass, field
from typing import Self

from search.history.reasons import pruned_children
from search.history.snapshot import Snapshot, Standing
from search.trace import NO_NODE
from webapp.views.language import _
from webapp.views.nodes import NodeViews
from webapp.views.tree.cards import window_at
from webapp.views.tree.layout import Item, arrange
from webapp.views.view_state import ViewState


@dataclass
class Box:
    label: str
    column: float
    row: int
    style: str = "closed"  # or open, removed, solution, fold
    cells: list[list[str]] = field(default_factory=list)
    working: str = ""
    order: int | None = None
    move: str = ""
    note: str = ""
    children: list[Self] = field(default_factory=list)

    def walk(self) -> list[Self]:
        boxes = [self]
        for box in boxes:
            boxes += box.children
        return boxes


def tree_boxes(snapshot: Snapshot, window: ViewState | None = None) -> list[Box]:
    """The roots of the whole tree, or the top of the window that the page shows at a place."""
    views = NodeViews(snapshot)
    tops = window_at(snapshot, window).tops if window else _everything(snapshot)
    return [_box(views, top) for top in tops]


def legend(boxes: list[Box]) -> str:
    parts = [_("Circled: the order of expansion."), _("Dashed: on OPEN.")]
    parts += [_("Dotted: removed or pruned.")] * any(box.style == "removed" for box in boxes)
    return " ".join(parts + [_("Bold: the solution.")] * any(box.style == "solution" for box in boxes))


def _everything(snapshot: Snapshot) -> list[Item]:
    items, tops = [Item(node) for node in range(snapshot.count)], list[Item]()
    for item in items:
        parent = snapshot[item.node].parent
        (tops if parent == NO_NODE else items[parent].children).append(item)
    for item in items:
        item.children += [Item(item.node, pruned=child) for child in pruned_children(snapshot, item.node)[:8]]
    arrange(tops)
    return tops


def _box(views: NodeViews, item: Item) -> Box:
    at, drawing = (item.column, item.row), views.drawing
    if item.siblings:
        return Box(_("%(count)s more", count=item.siblings), *at, "fold")
    if item.pruned:
        ghost = views.pruned(item.node, item.pruned)
        cells = drawing.cells(item.pruned.state)
        name = "" if cells else drawing.problem.text(item.pruned.state)
        return Box(name, *at, "removed", cells, ghost.working + ghost.f, None, ghost.move, ghost.reason)
    view = views[item.node]
    facts = view.facts
    note = view.tag if facts.standing is Standing.REMOVED else ""
    return Box(
        view.label.unescape(),
        *at,
        "solution" if views.snapshot.on_solution(item.node) else facts.standing.value,
        drawing.cells(facts.state),
        view.working + view.f,
        facts.taken_at,
        views.move(item.node),
        f"+{item.folded:,}" if item.folded else note,
        [_box(views, child) for child in item.children],
    )
