"""Draws each node with as much detail as it has room for: a card, its picture or name, its f, or a dot."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np
from markupsafe import Markup, escape

from search.history.counting import Column
from search.trace import Node
from webapp.views.nodes import NodeViews
from webapp.views.text import shortened, text_width
from webapp.views.tree.cards import Card, CardShape, card_shape, ghost_card, node_card
from webapp.views.tree.frame import clamp
from webapp.views.tree.layout import Layout
from webapp.views.tree.marks import Marks
from webapp.views.tree.projection import Mapping, Size


class Detail(StrEnum):
    CARD = "card"
    PICTURE = "picture"
    NAME = "name"
    VALUE = "value"
    DOT = "dot"


# The scales between which each is drawn. At the lower one its text is about 8 pixels high.
SCALES = {
    Detail.CARD: (0.7, 1.5),
    Detail.PICTURE: (0.5, 1),
    Detail.NAME: (0.72, 1.1),
    Detail.VALUE: (0.68, 1.15),
}
PILL_HEIGHT = 20
PICTURE_PADDING = 2
_GAP = Size(3, 9)  # between glyphs that are not cards
_STEM = 14  # the straight end of an edge, beside which a card's move is written
_FARTHEST = 20_000  # browsers draw badly with much larger coordinates


class Glyph(NamedTuple):
    detail: Detail
    transform: str
    classes: str
    node: Node | None  # None for a ghost
    parent: Node
    state: str
    content: Card | str  # a card, a picture or a text
    width: int
    edge: str = ""
    edge_style: str = ""


@dataclass
class Drawn:
    """Part of a tree as SVG elements."""

    card_shape: CardShape
    glyphs: list[Glyph] = field(default_factory=list)
    dots: list[tuple[str, int, int, Markup]] = field(default_factory=list)  # classes, x, y and state
    dot_edges: dict[str, str] = field(default_factory=lambda: defaultdict(str))  # path data by class
    dot_radius: float = 1
    reach: dict[Node, float] = field(default_factory=dict)  # half the height of each glyph


def card_transform(shape: CardShape, x: float, y: float, scale: float) -> str:
    """Puts the middle of a card at (x, y)."""
    return _transform(x, y, shape.left + shape.width / 2, shape.top + shape.height / 2, scale)


def fitting_scale(room: Size, pitch: Size) -> float:
    return min(room.width / pitch.width, room.height / pitch.height)


class GlyphDrawer:
    def __init__(self, views: NodeViews, marks: Marks, layout: Layout, sample: CardShape) -> None:
        """`sample` is the shape of a few cards, by which it guesses whether all would fit."""
        self._views, self._marks, self._layout, self._sample = views, marks, layout, sample

    def draw(self, entries: Column, mapping: Mapping, area: Size, allow_cards: bool) -> Drawn:
        layout, timeline, drawing = self._layout, self._views.snapshot.timeline, self._views.drawing
        nodes = np.array(
            [layout.nodes[entry] for entry in entries.tolist() if entry < len(layout.nodes)], int
        )
        classes = self._marks.classes(nodes)
        points = self._points(entries, mapping, area)
        parent_points = self._points(np.maximum(layout.parents[entries], 0), mapping, area)
        drawn = Drawn(
            self._sample, dot_radius=round(clamp(min(mapping.column, mapping.row) * 0.4, 1.3, 4), 1)
        )
        chosen = self._choose(entries, points, mapping, area, drawn, allow_cards)
        on_path: list[Glyph] = []
        for entry, parent_entry, (x, y), (from_x, from_y) in zip(
            entries.tolist(), layout.parents[entries].tolist(), points, parent_points, strict=True
        ):
            node = layout.nodes[entry] if entry < len(layout.nodes) else None
            parent = layout.nodes[parent_entry] if parent_entry >= 0 else -1
            style = "ghost" if node is None else classes[node]
            state = Markup() if node is None else drawing.state_markup(timeline.state(node))
            is_on_path = self._marks.path_style in style
            edge_style = "ghost" if node is None else "only" if "only" in style else ""
            edge_style = self._marks.path_style if is_on_path else edge_style
            if entry not in chosen:
                if node is not None:
                    drawn.dots.append((style, x, y, state))
                if node is not None and parent >= 0:
                    drawn.dot_edges[edge_style] += f"M{from_x} {from_y}l{x - from_x} {y - from_y}"
                continue
            detail, content, size, scale = chosen[entry]
            half = size.height * scale / 2
            edge = ""
            if parent >= 0:
                stem = _STEM * scale if detail is Detail.CARD else 0
                edge = _curve(from_x, from_y + drawn.reach.get(parent, 0), x, y - half, stem)
            if node is not None:
                drawn.reach[node] = half
            transform = self._transform(detail, drawn.card_shape, x, y, scale)
            glyph = Glyph(
                detail, transform, style, node, parent, state, content, int(size.width), edge, edge_style
            )
            (on_path if is_on_path else drawn.glyphs).append(glyph)
        drawn.glyphs += on_path  # last, so that its edges lie on top
        return drawn

    def _points(self, entries: Column, mapping: Mapping, area: Size) -> list[tuple[int, int]]:
        points = mapping.points(self._layout.columns[entries], self._layout.rows[entries])
        # An exported tree of cards can be larger than `_FARTHEST`, and all of it is in sight.
        xs, ys = np.clip(points, -_FARTHEST, _FARTHEST + max(area)).round().astype(np.int64).tolist()
        return list(zip(xs, ys, strict=True))

    def _choose(
        self,
        entries: Column,
        points: list[tuple[int, int]],
        mapping: Mapping,
        area: Size,
        drawn: Drawn,
        allow_cards: bool,
    ) -> dict[int, tuple[Detail, Card | str, Size, float]]:
        """The detail, content, size and scale of each entry that is in sight and is more than a dot."""
        reach = self._sample.pitch
        rows: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for entry, (x, y) in zip(entries.tolist(), points, strict=True):
            if -reach.width < x < area.width + reach.width and -reach.height < y < area.height + reach.height:
                rows[y if self._layout.base_step is not None else 0].append((x, entry))
        groups = []
        for row in rows.values():
            # A large tree has empty stretches, so each of its rows gets the detail that it has room for.
            xs = sorted(x for x, _ in row) if self._layout.base_step is not None else [0, mapping.column]
            gap = min((right - left for left, right in pairwise(xs)), default=inf)
            groups.append(([entry for _, entry in row], Size(gap, mapping.row)))

        chosen: dict[int, tuple[Detail, Card | str, Size, float]] = {}
        least, most = SCALES[Detail.CARD]
        fits = [allow_cards and fitting_scale(room, reach) >= least for _, room in groups]
        carded = [group for group, has_room in zip(groups, fits, strict=True) if has_room]
        cards = {entry: self._card(entry) for members, _ in carded for entry in members}
        if cards:
            shape = drawn.card_shape = card_shape(self._views.drawing.size, cards.values())
            for members, room in carded:
                scale, size = min(fitting_scale(room, shape.pitch), most), Size(shape.width, shape.height)
                chosen |= {entry: (Detail.CARD, cards[entry], size, scale) for entry in members}
        for (members, room), has_room in zip(groups, fits, strict=True):
            if not has_room:
                chosen |= self._smaller([entry for entry in members if entry < len(self._layout.nodes)], room)
        return chosen

    def _card(self, entry: int) -> Card:
        nodes = self._layout.nodes
        if entry < len(nodes):
            return node_card(self._views, nodes[entry])
        return ghost_card(self._views, self._layout.ghosts[entry - len(nodes)])

    def _smaller(self, entries: list[int], room: Size) -> dict[int, tuple[Detail, Card | str, Size, float]]:
        views, timeline = self._views, self._views.snapshot.timeline
        nodes = [self._layout.nodes[entry] for entry in entries]

        def scale_for(detail: Detail, size: Size) -> float:
            scale = fitting_scale(room, Size(size.width + _GAP.width, size.height + _GAP.height))
            return min(scale, SCALES[detail][1]) if scale >= SCALES[detail][0] else 0

        size = Size(*(length + 2 * PICTURE_PADDING for length in views.drawing.size))
        if any(views.drawing.size) and (scale := scale_for(Detail.PICTURE, size)):
            pictures = (views.drawing.small_picture(timeline.state(node)) for node in nodes)
            return {
                entry: (Detail.PICTURE, each, size, scale)
                for entry, each in zip(entries, pictures, strict=True)
            }
        for detail in (Detail.NAME, Detail.VALUE) if views.drawing.states_have_names else (Detail.VALUE,):
            if not nodes or not scale_for(detail, Size(PILL_HEIGHT, PILL_HEIGHT)):
                continue
            if detail is Detail.NAME:
                texts = [shortened(views.label(node)) for node in nodes]
            else:
                texts = list(
                    map(views.f, timeline.standings(np.array(nodes), views.snapshot.step)[2].tolist())
                )
            widths = {text: max(PILL_HEIGHT, text_width(text, 12) + 5) for text in set(texts)}
            if scale := scale_for(detail, Size(max(widths.values()), PILL_HEIGHT)):
                return {
                    entry: (detail, escape(text), Size(widths[text], PILL_HEIGHT), scale)
                    for entry, text in zip(entries, texts, strict=True)
                }
        return {}

    def _transform(self, detail: Detail, shape: CardShape, x: int, y: int, scale: float) -> str:
        if detail is Detail.CARD:
            return card_transform(shape, x, y, scale)
        width, height = self._views.drawing.size if detail is Detail.PICTURE else (0, 0)
        return _transform(x, y, width / 2, height / 2, scale)


def _transform(x: float, y: float, middle_x: float, middle_y: float, scale: float) -> str:
    scale = int(scale * 100) / 100
    return f"translate({round(x - middle_x * scale)} {round(y - middle_y * scale)})scale({scale})"


def _curve(from_x: float, from_y: float, x: float, y: float, stem: float) -> str:
    """Always the same commands, so that the page can animate from one edge to another."""
    top, across, stem = round(from_y), round(x - from_x), round(stem)
    down = round(y) - top - stem
    return f"M{from_x} {top}c0 {down * 2 // 3} {across} {down // 3} {across} {down}v{stem}"
