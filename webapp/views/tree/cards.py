"""The tree's window in drawing units: cards, edges, fold markers and the frame around them."""

from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup, escape

from search.history.snapshot import Snapshot
from search.trace import NO_NODE, Node
from webapp.views.narration.limits import root_note
from webapp.views.nodes import NodeView, NodeViews, PrunedView
from webapp.views.text import text_width
from webapp.views.tree.layout import Item
from webapp.views.tree.overview import Overview, overview
from webapp.views.tree.window import ANCESTORS, Window, window
from webapp.views.view_state import ViewState

_PADDING, _CAPTION, _COLUMN_GAP, _ROW_GAP, _MARGIN = 8, 22, 20, 40, 24
_NAME = 19  # the line that stands in for a picture
_ABOVE = 26  # room for the marker over the top card
_WINDOW_REACH = 2  # columns on either side of the top card
_SMALLEST_FRAME = 300, 440  # a tree of one card is not blown up to fill the panel


class Card(NamedTuple):
    view: NodeView
    x: int  # of the middle of its top edge
    y: int
    move: Markup
    folded: int
    unfold: str  # the change of place that opens its fold


class Ghost(NamedTuple):
    """A child that was pruned before it reached OPEN."""

    view: PrunedView
    x: int
    y: int
    more: int


class Marker(NamedTuple):
    """Stands for siblings that are left out."""

    x: int
    y: int
    hidden: int
    node: Node


class Above(NamedTuple):
    """Stands for everything outside the top card's subtree."""

    ancestors: int
    others: int
    unfold: str


@dataclass(frozen=True)
class Tree:
    width: int  # of a card
    height: int
    cards: list[Card]
    ghosts: list[Ghost]
    markers: list[Marker]
    edges: dict[str, str]  # a path for each style
    above: Above | None
    frame: str
    family: str  # the box that must stay in view: the focus, its parent and its children
    focus: Node
    overview: Overview | None

    snug_frame: str  # for a small panel

    @property
    def legible_size(self) -> list[int]:
        return [int(length) * 2 // 3 for length in self.snug_frame.split()[2:]]


def tree(views: NodeViews, view_state: ViewState) -> Tree:
    return _Drafter(views, window_at(views.snapshot, view_state), view_state).tree()


def window_at(snapshot: Snapshot, view_state: ViewState) -> Window:
    followed = snapshot.solution.at(snapshot.solution.turn) if snapshot.solution else snapshot.current or 0
    shown = window(snapshot, followed if view_state.at is None else view_state.at, view_state.unfold)
    if view_state.node is not None and not shown.shows(view_state.node):
        return window(snapshot, view_state.node)
    return shown


class _Drafter:
    def __init__(self, views: NodeViews, shown: Window, view_state: ViewState) -> None:
        self.views, self.snapshot, self.shown, self.view_state = views, views.snapshot, shown, view_state
        self.items = shown.items
        self.pruned = [(item, views.pruned(item.node, item.pruned)) for item in self.items if item.pruned]
        picture_width, picture_height = views.drawing.size
        caption = max(_caption_width(views[item.node]) for item in self.items if item.is_node)
        caption = max([caption, *(_pruned_width(view) for _, view in self.pruned)])
        needed = max(picture_width + 2 * _PADDING, caption + 10)
        self.width = -(-needed // 12) * 12  # in steps, to change rarely
        self.height = (picture_height or _NAME) + _PADDING + _CAPTION
        self.column_pitch, self.row_pitch = self.width + _COLUMN_GAP, self.height + _ROW_GAP

    def tree(self) -> Tree:
        shown, above = self.shown, self._above()
        return Tree(
            width=self.width,
            height=self.height,
            cards=[self._card(item) for item in self.items if item.is_node],
            ghosts=[Ghost(view, *self._at(item), item.folded) for item, view in self.pruned],
            markers=[
                Marker(*self._at(item), item.siblings, item.node) for item in self.items if item.siblings
            ],
            edges=self._edges(),
            above=above,
            frame=self._frame(_SMALLEST_FRAME[1]),
            snug_frame=self._frame(2 * self.row_pitch + 80),
            family=self._family(),
            focus=shown.focus,
            overview=None if shown.whole else overview(self.snapshot, shown.focus),
        )

    def _at(self, item: Item) -> tuple[int, int]:
        return round(item.column * self.column_pitch), item.row * self.row_pitch

    def _unfolding(self, *nodes: Node) -> str:
        return ViewState(at=self.shown.focus, unfold=(*self.view_state.unfold, *nodes)).query

    def _card(self, item: Item) -> Card:
        move = escape(self.views.move(item.node) if item.row else root_note(self.views, item.node))
        unfold = self._unfolding(item.node) if item.folded else ""
        return Card(self.views[item.node], *self._at(item), move, item.folded, unfold)

    def _above(self) -> Above | None:
        top = self.snapshot[self.shown.tops[0].node]
        if top.parent == NO_NODE:
            return None
        outside = self.snapshot.count - 1 - self.snapshot.descendants(top.node)
        return Above(top.depth, outside - top.depth, self._unfolding(top.parent))

    def _edges(self) -> dict[str, str]:
        snapshot, paths = self.snapshot, {"plain": "", "pruned": "", "trail": "", "solution": ""}
        for item in self.items:
            x, y = self._at(item)
            for child in item.children:
                style = "pruned" if child.pruned else "plain"
                if child.is_node and snapshot.on_solution(child.node):
                    style = "solution"
                elif child.is_node and snapshot.timeline.shape.contains(child.node, snapshot.current or 0):
                    style = "trail"
                across, bend = self._at(child)[0] - x, _ROW_GAP // 2
                paths[style] += f"M{x} {y + self.height}c0 {bend} {across} 0 {across} {bend + 4}v{bend - 4}"
        return paths

    def _frame(self, least_height: int) -> str:
        outline, reach = self.shown.outline, self.width / 2 + _MARGIN
        left = min(left for left, _ in outline) * self.column_pitch - reach
        right = max(right for _, right in outline) * self.column_pitch + reach
        top, rows = -_MARGIN, len(outline)
        if not self.shown.whole:
            # A fixed frame about the top card: what stays in the window stays in its place.
            right = max(right, -left, _WINDOW_REACH * self.column_pitch + reach)
            left, top, rows = -right, top - _ABOVE, max(rows, ANCESTORS + 2)
        width = max(right - left, _SMALLEST_FRAME[0])
        height = max(rows * self.row_pitch - _ROW_GAP + _MARGIN - top, least_height)
        return f"{(left + right - width) / 2:.0f} {top} {width:.0f} {height}"

    def _family(self) -> str:
        wanted = self.shown.focus if self.view_state.node is None else self.view_state.node
        item = next(item for item in self.items if item.node == wanted and item.is_node)
        xs = [self._at(each)[0] for each in (item, *item.children)]
        y, reach = self._at(item)[1], self.width // 2 + _MARGIN // 2
        top = y - self.row_pitch - _MARGIN if item.row > 1 else -_MARGIN - _ABOVE * (not self.shown.whole)
        bottom = y + self.height + _MARGIN + (self.row_pitch if item.children else 0)
        return f"{min(xs) - reach} {top} {max(xs) + reach} {bottom}"


def _caption_width(view: NodeView) -> int:
    if not view.picture:
        return max(text_width(view.short_label.unescape(), 14), text_width(view.working + view.f), 50)
    return text_width(f"{view.label.unescape()}:{view.working}{view.f}")


def _pruned_width(view: PrunedView) -> int:
    return max(text_width(view.name, 14), text_width(view.working + view.f))
