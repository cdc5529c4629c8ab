"""An SVG drawing as a PNG, in this computer's fonts."""

import re
from functools import lru_cache

from markupsafe import escape
from resvg_py import svg_to_bytes

from search.errors import BadInput

FONTS = "Helvetica, Arial, 'DejaVu Sans', 'Noto Sans CJK SC', 'Microsoft YaHei', 'PingFang SC', sans-serif"
_MAX_PIXELS, _MAX_SIDE = 12_000_000, 16_000


def png(drawing: str) -> bytes:
    """Render the SVG. This holds the GIL, for seconds on large boards, so a server calls it in a worker."""
    if (character := re.search("[\u2e80-\U0003ffff]", drawing)) and not _has_glyph(character[0]):
        raise BadInput(
            "This server has no font for “%(text)s”, so use SVG. Noto Sans CJK would do.", text=character[0]
        )
    width, height = map(int, re.findall(r'"(\d+)"', drawing)[:2])
    return _rendered(drawing, min(2, (_MAX_PIXELS / width / height) ** 0.5, _MAX_SIDE / max(width, height)))


def _rendered(drawing: str, zoom: float = 1) -> bytes:
    return bytes(svg_to_bytes(svg_string=drawing, zoom=zoom))


@lru_cache(maxsize=64)
def _has_glyph(character: str) -> bool:
    """Whether a font has the character. A missing one looks the same as an unassigned code point."""
    sample = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 -20 30 30">'
    sample += '<text font-family="{}">{}</text></svg>'
    return _rendered(sample.format(FONTS, escape(character))) != _rendered(sample.format(FONTS, "\U000e0fff"))
