"""Reads a batch: a start on each line, or a table with a column of them."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from search.errors import BadInput, blaming, excerpt
from search.given import Pairs, plain, unpasted
from search.options import OPTIONS
from search.setup import Setup

_START_HEADINGS = ("start", "board", "puzzle", "棋盘", "棋盤", "初始状态", "初始狀態")
_TITLE_LINES = 5
_LINES_IN_A_ROW = 100

Row = tuple[int, list[str]]  # its first line, and its cells


class Entry(NamedTuple):
    line: int
    options: dict[str, str]
    columns: dict[str, str]  # a table's other cells, such as a student's name
    overflows: bool = False


def read_batch(text: str, options: Pairs) -> list[Entry]:
    lines = unpasted(text).splitlines(keepends=True)
    filled = [(number, line.rstrip("\r\n")) for number, line in enumerate(lines, 1) if not _is_skipped(line)]
    listed = [Entry(number, {"start": line}, {}) for number, line in filled if not _has_hash(line)]
    last = listed[:_TITLE_LINES][-1].line if listed else 0
    for number, line in filled:
        if number > last:
            break
        for delimiter in "\t;,":
            headings = [plain(cell) for cell in _cells(line, delimiter)]
            if "start" in map(_option_of, headings) and not is_start(line, options):
                with blaming("batch", number):
                    _refuse_repeats(headings)
                above = [it for it in listed if it.line < number and is_start(it.options["start"], options)]
                return above + _entries(headings, list(_rows(lines, number, delimiter, len(headings))))
    return listed


def is_start(text: str, options: Pairs) -> bool:
    with suppress(BadInput):
        return bool(Setup([*options, ("start", text)]))
    return False


def _is_skipped(line: str) -> bool:
    return plain(line).startswith("# ") or not plain(line).strip(',;"\t ')


def _has_hash(line: str) -> bool:
    return plain(line).lstrip('"').startswith("#")


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True))


def _rows(lines: list[str], at: int, delimiter: str, width: int) -> Iterator[Row]:
    """A quoted cell can span lines, but a quote that is never closed must not swallow the rows below."""
    while at < len(lines):
        line, span = lines[at], 1
        if not _is_skipped(line):
            following = lines[at : at + _LINES_IN_A_ROW]
            reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                cells, span = next(reader), reader.line_num
            except csv.Error:
                cells = _cells(line.rstrip("\r\n"), delimiter)
            # "#3" and "#N/A" are cells if they begin a whole row.
            if not _has_hash(line) or len(cells) >= max(width, 2):
                yield at + 1, cells
        at += span


def _option_of(heading: str) -> str | None:
    name = heading.casefold().replace(" ", "-").replace("_", "-")
    return "start" if name in _START_HEADINGS else name if name in OPTIONS else None


def _refuse_repeats(headings: list[str]) -> None:
    first: dict[str, str] = {}
    for heading in headings:
        if name := _option_of(heading):
            if name in first:
                raise BadInput(
                    "The columns “%(one)s” and “%(other)s” both give %(option)s. Rename or remove one.",
                    one=excerpt(first[name]),
                    other=excerpt(heading),
                    option=name,
                )
            first[name] = heading


def _entries(headings: list[str], rows: list[Row]) -> list[Entry]:
    used = {at for _, cells in rows for at, cell in enumerate(cells) if cell.strip()}
    options: dict[str, int] = {}
    others: dict[str, int] = {}
    for at, heading in enumerate(headings):
        if name := _option_of(heading):
            options[name] = at
        elif heading or at in used:
            name = heading or f"column {at + 1}"
            others[f"{name} {at + 1}" if name in others else name] = at
    entries = []
    for line, given in rows:
        cells = given + [""] * (len(headings) - len(given))
        own = {name: cells[at] for name, at in options.items()}
        columns = {name: " ".join(cells[at].split()) for name, at in others.items()}
        entries.append(Entry(line, own, columns, any(map(str.strip, cells[len(headings) :]))))
    return entries
