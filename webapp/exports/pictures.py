"""The tree in black and white, as SVG and as PNG."""

import re
from functools import lru_cache

from markupsafe import Markup, escape

from search.errors import BadInput
from webapp.exports.outline import Box, legend
from webapp.templating import render
from webapp.views.text import text_width

FONTS = "Helvetica, Arial, 'DejaVu Sans', 'Noto Sans CJK SC', 'Microsoft YaHei', 'PingFang SC', sans-serif"
_CELL, _LINE, _MARGIN = 20, 17, 24
_MOST_PIXELS, _LONGEST_SIDE = 12_000_000, 16_000


def svg(tops: list[Box]) -> Markup:
    boxes = [box for top in tops for box in top.walk()]
    rows, columns = max((len(box.cells), len(box.cells[0])) if box.cells else (0, 0) for box in boxes)
    captions = (
        max(text_width(box.label, 16), text_width(box.working, 14), text_width(box.note)) for box in boxes
    )
    width, height = max(columns * _CELL, *captions) + 14, rows * _CELL + 2 * _LINE + 10
    across, down, left = width + 26, height + 52, min(box.column for box in boxes)
    key = legend(boxes)
    drawn = (max(box.column for box in boxes) - left) * across + width
    full_width = round(max(drawn, text_width(key)) + 2 * _MARGIN)

    def at(box: Box) -> tuple[int, int]:
        return round(
            (box.column - left) * across + (full_width - drawn + width) / 2
        ), box.row * down + _MARGIN

    return render(
        "exports/tree.svg",
        boxes=boxes,
        at=at,
        width=width,
        height=height,
        cell=_CELL,
        size=(full_width, max(box.row for box in boxes) * down + height + 2 * _MARGIN + 36),
        legend=key,
        fonts=FONTS,
    )


def png(drawing: str) -> bytes:
    """It holds the interpreter's lock, for seconds on large boards, so a server calls it in a worker."""
    if (character := re.search("[\u2e80-\U0003ffff]", drawing)) and not _has_glyph(character[0]):
        raise BadInput(
            "This server has no font for “%(text)s”, so use SVG. Noto Sans CJK would do.", text=character[0]
        )
    width, height = map(int, re.findall(r'"(\d+)"', drawing)[:2])
    return _rendered(
        drawing, min(2, (_MOST_PIXELS / width / height) ** 0.5, _LONGEST_SIDE / max(width, height))
    )


def _rendered(drawing: str, zoom: float = 1) -> bytes:
    from resvg_py import svg_to_bytes

    return bytes(svg_to_bytes(svg_string=drawing, zoom=zoom))


@lru_cache(maxsize=64)
def _has_glyph(character: str) -> bool:
    """A missing one is drawn like a code point that no font has."""
    sample = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 -20 30 30">'
    sample += '<text font-family="{}">{}</text></svg>'
    return _rendered(sample.format(FONTS, escape(character))) != _rendered(sample.format(FONTS, "\U000e0fff"))
