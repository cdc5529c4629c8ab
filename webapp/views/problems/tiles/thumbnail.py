"""A board as at most five SVG elements: an element per tile would slow every click.

Dragging the slider draws about twenty new boards. For speed, the markup is built here, not by a template.
"""

import re
from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from search.problems.tiles.board import BLANK, Board

_MAX_NUMBERED_CELLS = 25  # on larger boards the numbers would be too small to read
NUMBERED_CELL = 19  # the side of a cell that shows its number


class _Cell(NamedTuple):
    """The pieces of markup for a tile on one cell."""

    square: str  # a rounded stroke gives it round corners
    digit_xs: tuple[str, str]  # for a number of one digit, and of two
    digit_ys: tuple[str, str]
    outline: str


def cell_size(board: Board) -> int:
    return NUMBERED_CELL if len(board.cells) <= _MAX_NUMBERED_CELLS else 8


def picture(board: Board, shares: tuple[int, ...]) -> Markup:
    """The board, with the cells that add to h marked."""
    if len(shares) > _MAX_NUMBERED_CELLS:
        return _picture_without_numbers(board, shares, cell_size(board))
    return numbered_picture(board, shares)


def numbered_picture(board: Board, shares: tuple[int, ...]) -> Markup:
    cells = _cells(board.rows, board.columns, NUMBERED_CELL)
    layers = [["", "", "", ""], ["", "", "", ""]]
    for tile, share, (square, xs, ys, _) in zip(board.cells, shares, cells, strict=True):
        if tile != BLANK:
            layer = layers[share != 0]
            layer[0] += square
            layer[1] += xs[tile > 9]
            layer[2] += ys[tile > 9]
            layer[3] += str(tile)
    small = " small" if len(shares) > 10 else ""
    parts = [
        f'<path class="{style}" d="{squares}"/>'
        f'<text class="{style}{small}" x="{xs[1:]}" y="{ys[1:]}">{digits}</text>'
        for style, (squares, xs, ys, digits) in zip("tm", layers, strict=True)
        if digits
    ]
    return Markup("".join(parts) + (cells[board.blank].outline if shares[board.blank] else ""))


@cache
def _cells(rows: int, columns: int, size: int) -> list[_Cell]:
    cells = []
    for index in range(rows * columns):
        left, top, side = index % columns * size, index // columns * size, size - 6
        x, y = left + size // 2, top + size // 2 + 4
        box = f'x="{left + 1.5}" y="{top + 1.5}" width="{size - 3}" height="{size - 3}"'
        outline = f'<rect class="counted" {box} rx="3"/>'
        square = f"M{left + 3} {top + 3}h{side}v{side}h-{side}z"
        cells.append(_Cell(square, (f" {x}", f" {x - 3} {x + 3}"), (f" {y}", f" {y} {y}"), outline))
    return cells


def _picture_without_numbers(board: Board, shares: tuple[int, ...], size: int) -> Markup:
    """A large board: only which cells are marked, as runs along each row, and where the blank is."""
    runs, width = "", board.columns
    for row in range(board.rows):
        marks = "".join("#" if share else " " for share in shares[row * width : (row + 1) * width])
        for run in re.finditer("#+", marks):
            runs += f"M{run.start() * size + 1} {row * size + 4}h{len(run[0]) * size - 2}"
    row, column = divmod(board.blank, width)
    return Markup(
        f'<rect class="t" width="{width * size}" height="{board.rows * size}" rx="2"/>'
        f'<path class="spots" d="{runs}"/>'
        f'<rect class="gap" x="{column * size}" y="{row * size}" width="{size}" height="{size}"/>'
    )
