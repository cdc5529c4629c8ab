"""A board as five SVG elements, whatever its size: an element per tile would slow every click."""

from functools import lru_cache

from markupsafe import Markup

from search.problems.tiles.board import BLANK, Board
from webapp.templating import render

_NUMBERED_CELLS = 25  # on larger boards the numbers would be too small to read


def cell_size(board: Board) -> int:
    return 22 if len(board.cells) <= 9 else 19 if len(board.cells) <= _NUMBERED_CELLS else 8


@lru_cache(maxsize=8192)
def picture(board: Board, marked: tuple[bool, ...]) -> Markup:
    size = cell_size(board)
    corners = [
        (cell % board.columns * size, cell // board.columns * size) for cell in range(len(board.cells))
    ]
    tiles = [(tile, *corner, mark) for tile, corner, mark in zip(board.cells, corners, marked, strict=True)]
    if len(tiles) > _NUMBERED_CELLS:
        return render(
            "problems/tiles/pattern.html",
            width=board.columns * size,
            height=board.rows * size,
            marked="".join(f"M{x} {y + 4}h7" for tile, x, y, mark in tiles if mark and tile != BLANK),
            blank=corners[board.blank],
        )
    layers = [
        _layer([(tile, x, y) for tile, x, y, mark in tiles if tile != BLANK and mark == wanted], size)
        for wanted in (False, True)
    ]
    counted_blank = corners[board.blank] if marked[board.blank] else None
    return render("problems/tiles/picture.html", layers=layers, blank=counted_blank, size=size)


def _layer(tiles: list[tuple[int, int, int]], size: int) -> dict[str, str]:
    """Squares as one path, whose round stroke makes their corners, and numbers placed digit by digit."""
    side, middle = size - 6, size // 2
    digits = [
        (digit, x + middle + (0 if tile < 10 else 6 * place - 3), y + middle + 4)
        for tile, x, y in tiles
        for place, digit in enumerate(str(tile))
    ]
    return {
        "squares": "".join(f"M{x + 3} {y + 3}h{side}v{side}h-{side}z" for _, x, y in tiles),
        "digits": "".join(digit for digit, _, _ in digits),
        "x": " ".join(str(x) for _, x, _ in digits),
        "y": " ".join(str(y) for _, _, y in digits),
    }
