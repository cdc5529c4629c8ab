"""One node and its children as cards, in a band below a tree that is too large for cards."""

from dataclasses import dataclass
from math import ceil

from search.trace import Node
from webapp.views.nodes import NodeViews
from webapp.views.tree.cards import COLUMN_GAP, CardShape, card_shape, ghost_card, node_card
from webapp.views.tree.frame import Frame, clamp
from webapp.views.tree.ghosts import ghosts_of
from webapp.views.tree.glyphs import Detail, Glyph, card_transform

_SMALLEST_SCALE = 0.72
_LARGEST_SHARE = 0.3  # of the frame's height
_ABOVE, _BELOW = 20, 14  # room for a card's move and for its tag
_ARROW = 14  # extra room between the parent and its children
_MORE = 44  # room for the count of children that are left out
_MOST_CHILDREN = 16


@dataclass(frozen=True)
class CloseUp:
    top: int
    card_shape: CardShape
    glyphs: list[Glyph]
    arrow: str  # path data
    more: int  # children that do not fit
    more_at: tuple[int, int]


def band_height(views: NodeViews, frame: Frame) -> int:
    """The same at every step, so that the tree above it does not jump."""
    return ceil(_row_height(views) * _rows(views) * _largest_scale(views, frame))


def close_up(views: NodeViews, focus: Node, frame: Frame) -> CloseUp:
    snapshot, rows = views.snapshot, _rows(views)
    children, ghosts = snapshot.children(focus), ghosts_of(snapshot, focus)
    nodes = [focus, *children[:_MOST_CHILDREN]]
    cards = [node_card(views, node) for node in nodes]
    cards += (ghost_card(views, ghost) for ghost in ghosts[: _MOST_CHILDREN + 1 - len(nodes)])
    shape = card_shape(views.drawing.size, cards)
    pitch, total = shape.width + COLUMN_GAP, len(children) + len(ghosts)

    def width_for(columns: int, has_more: bool) -> int:
        return (columns + 1) * pitch + _ARROW + _MORE * has_more

    largest = _largest_scale(views, frame)
    columns = total if width_for(total, False) * largest <= frame.width else ceil(total / rows)
    has_more = total >= len(cards) or width_for(columns, False) * _SMALLEST_SCALE > frame.width
    if has_more:
        fitting = int((frame.width / _SMALLEST_SCALE - width_for(0, True)) // pitch)
        columns = int(clamp(fitting, 1, min(columns, (len(cards) - 1) // rows)))
    scale = min(largest, frame.width / width_for(columns, has_more))
    shown = min(total, columns * rows, len(cards) - 1)

    top = frame.height - band_height(views, frame)
    left = (frame.width - width_for(columns, has_more) * scale) / 2
    middle = (top + frame.height + (_ABOVE - _BELOW) * scale) / 2
    rows_used = ceil(shown / columns) if columns else 1
    glyphs = []
    for index, card in enumerate(cards[: shown + 1]):
        row, column = divmod(index - 1, columns) if index else ((rows_used - 1) / 2, -1)
        x = left + ((column + 1.5) * pitch + _ARROW * bool(index)) * scale
        y = middle + (row - (rows_used - 1) / 2) * _row_height(views) * scale
        node = nodes[index] if index < len(nodes) else None
        classes = "ghost" if node is None else views[node].classes
        content = card if index else card._replace(move="")
        transform = card_transform(shape, x, y, scale)
        glyphs.append(Glyph(Detail.CARD, transform, classes, node, focus, "", content, shape.width))
    tip = round(left + (pitch + _ARROW + 1) * scale)
    return CloseUp(
        top,
        shape,
        glyphs,
        f"M{tip - round(16 * scale)} {round(middle)}H{tip}m-5 -5l5 5 -5 5" if shown else "",
        total - shown,
        (round(left + (width_for(columns, False) + _MORE / 2) * scale), round(middle) + 4),
    )


def _rows(views: NodeViews) -> int:
    """Cards with no picture are low, and their problems have more moves."""
    return 1 if any(views.drawing.size) else 2


def _row_height(views: NodeViews) -> int:
    return card_shape(views.drawing.size, ()).height + _ABOVE + _BELOW - (_rows(views) - 1) * 8


def _largest_scale(views: NodeViews, frame: Frame) -> float:
    return clamp(frame.height * _LARGEST_SHARE / (_row_height(views) * _rows(views)), _SMALLEST_SCALE, 1)
