"""Many starts at once: a line in, a result out."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from search.errors import BadInput, blaming
from search.given import Pairs
from search.options import LARGEST_COUNT
from search.setup import Setup
from webapp.exports.batch_reader import Entry, is_start

Result = dict[str, Any]

_TRIED_STARTS = 5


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


def _suit_some(options: Pairs, entries: list[Entry]) -> bool:
    """Then a shared option, such as a goal of one size, is at fault on the other lines only."""
    return any(is_start(entry.options["start"], options) for entry in entries[:_TRIED_STARTS])
