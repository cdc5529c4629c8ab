"""An SVG drawing as a PNG, in this computer's fonts."""

import re
from functools import lru_cache

from markupsafe import escape
from resvg_py import svg_to_bytes

from search.errors import BadInput

_CHINESE_FONTS = "'Noto Sans CJK SC', 'Microsoft YaHei', 'PingFang SC'"
FONTS = f"'DejaVu Sans', Helvetica, Arial, {_CHINESE_FONTS}, sans-serif"
_MAX_PIXELS, _MAX_SIDE = 24_000_000, 32_000


def png(drawing: str) -> bytes:
    """Render the SVG. This holds the GIL, for seconds on large boards, so a server calls it in a worker."""
    drawing = drawing.replace("\ufe0e", "")  # it keeps a browser from drawing an arrow as an emoji
    if (character := re.search("[\u2e80-\U0003ffff]", drawing)) and not _has_glyph(character[0]):
        raise BadInput(
            "This server has no font for “%(text)s”, so use SVG. Noto Sans CJK would do.", text=character[0]
        )
    if character:  # resvg uses the first listed font that is installed, and after that any font at all
        drawing = drawing.replace(f'font-family="{FONTS}"', f'font-family="{_CHINESE_FONTS}, {FONTS}"', 1)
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
