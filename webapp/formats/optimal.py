"""Optimal solutions as `optimal` prints them: of one problem, or of a batch of boards."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from search.analysis.analyst import analyst_of
from search.analysis.reports import optimal_report
from search.errors import BadInput, blaming
from search.given import Pairs, plain
from search.meter import Meter
from search.options import LARGEST_COUNT
from search.setup import Setup

Result = dict[str, Any]


def optimal_output(meter: Meter, setup: Setup, format: str) -> str:
    result = _solved(setup, meter)
    if format == "json":
        return line_of(result, format)
    shown = {
        name: " -> ".join(value) if name == "path" else value
        for name, value in result.items()
        if value is not None
    }
    return "".join(f"{name.replace('_', ' ')}: {value}\n" for name, value in shown.items())


def batch_output(meter: Meter, options: Pairs, batch: str, node_cap: int) -> str:
    """As JSON lines, all within the one time budget."""
    return "".join(
        line_of(result, "json") for result in batch_results(options, batch, lambda: meter, node_cap)
    )


def batch_results(
    options: Pairs, batch: str, new_meter: Callable[[], Meter], node_cap: int = LARGEST_COUNT
) -> Iterator[Result]:
    """A result for each line that is not empty or a comment. A bad line does not stop the rest."""
    for number, line in enumerate(batch.splitlines(), 1):
        if plain(line)[:1] in ("", "#"):
            continue
        try:
            with blaming(line=number):
                setup = Setup([*options, ("start", line)], node_cap)
            yield {"start": setup.problem.text(setup.problem.start), **_solved(setup, new_meter())}
        except BadInput as refusal:
            if refusal.option != "start":
                refusal.line = None
                raise
            refusal.option, refusal.line = None, number
            yield {"start": " ".join(line.split()), "status": "error", "error": str(refusal)}


def line_of(result: Result, format: str) -> str:
    if format == "json":
        return json.dumps(result, ensure_ascii=False) + "\n"
    last = next(
        (result[name] for name in ("error", "lower_bound", "cost") if result.get(name) is not None), ""
    )
    return f"{result['start']}\t{result['status']}\t{last}\n"


def _solved(setup: Setup, meter: Meter) -> Result:
    return optimal_report(setup.problem, analyst_of(setup.problem).shortest(setup, meter))
