"""Many starts at once: a line in, a result out."""

import csv
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from search.errors import BadInput, blaming
from search.given import Pairs, plain
from search.options import LARGEST_COUNT, OPTIONS
from search.setup import Setup

Result = dict[str, Any]

_START_HEADINGS = ("start", "board", "puzzle", "棋盘", "棋盤", "初始状态", "初始狀態")
_TITLE_LINES = 5


class Entry(NamedTuple):
    line: int
    options: dict[str, str]
    columns: dict[str, str]  # a table's other cells, such as a student's name
    overflows: bool = False


def read_batch(text: str, options: Pairs) -> list[Entry]:
    """A start on each line, or a table with a column of them."""
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if _has_content(line)]
    for at, (_, line) in enumerate(lines[:_TITLE_LINES]):
        for delimiter in "\t;,":
            headings = [plain(cell) for cell in _cells(line, delimiter)]
            if "start" in map(_option_of, headings) and not _is_start(line, options):
                return [_row(number, headings, _cells(row, delimiter)) for number, row in lines[at + 1 :]]
    return [Entry(number, {"start": line}, {}) for number, line in lines]


def batch_results(
    entries: list[Entry], options: Pairs, answer: Callable[[Setup], Result], node_cap: int = LARGEST_COUNT
) -> Iterator[Result]:
    """A bad line does not stop the rest, but a bad option that they all share does."""
    if not entries:
        with blaming("batch"):
            raise BadInput("There is no start here. Put one on each line.")
    for line, own, columns, overflows in entries:
        others = {"columns": columns} if columns else {}
        try:
            if overflows:
                with blaming("start"):
                    raise BadInput(
                        "This row has more cells than the header. Put quotes round a board with commas."
                    )
            setup = Setup([*(pair for pair in options if not own.get(pair[0])), *own.items()], node_cap)
            yield {"start": setup.problem.text(setup.problem.start), **answer(setup), **others}
        except BadInput as refusal:
            if refusal.option not in own and not _suit_some(options, entries):
                raise
            refusal.option, refusal.line = None if refusal.option == "start" else refusal.option, line
            yield {
                "start": " ".join(own["start"].split()),
                "status": "error",
                "error": str(refusal),
                **others,
            }


def line_of(result: Result, format: str) -> str:
    if format == "json":
        return json.dumps(result, ensure_ascii=False) + "\n"
    outcome = next(
        (result[name] for name in ("error", "lower_bound", "cost") if result.get(name) is not None), ""
    )
    counts = [result[name] for name in ("expanded", "generated") if name in result]
    cells = [result["start"], result["status"], outcome, *counts, *result.get("columns", {}).values()]
    return "\t".join(map(str, cells)) + "\n"


def _has_content(line: str) -> bool:
    return plain(line).strip(',;"\t ')[:1] not in ("", "#", "`")


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True))


def _option_of(heading: str) -> str | None:
    name = heading.casefold().replace(" ", "-").replace("_", "-")
    return "start" if name in _START_HEADINGS else name if name in OPTIONS else None


def _row(line: int, headings: list[str], cells: list[str]) -> Entry:
    entry = Entry(line, {"start": ""}, {})
    for heading, cell in zip(headings, [*cells, *[""] * len(headings)], strict=False):
        if name := _option_of(heading):
            entry.options[name] = cell
        elif heading:
            entry.columns[heading] = " ".join(cell.split())
    return entry._replace(overflows=any(map(str.strip, cells[len(headings) :])))


def _is_start(text: str, options: Pairs) -> bool:
    with suppress(BadInput):
        return bool(Setup([*options, ("start", text)]))
    return False


def _suit_some(options: Pairs, entries: list[Entry]) -> bool:
    """Then a shared option, such as a goal of one size, is at fault on the other lines only."""
    return any(_is_start(entry.options["start"], options) for entry in entries[:_TITLE_LINES])
