"""A finished search as `solve` prints it."""

import json
from collections.abc import Callable
from typing import Any

from search.report import report
from search.setup import Setup
from search.trace import Status, Trace

Report = dict[str, Any]


def _as_json(result: Report, setup: Setup, trace: Trace) -> str:
    return json.dumps(result, ensure_ascii=False)


def _as_text(result: Report, setup: Setup, trace: Trace) -> str:
    lines = [f"status: {result['status']}"]
    if trace.status is Status.LIMIT:
        lines.append(f"stopped at the node limit of {setup.node_limit:,}; --node-limit raises it")
    elif trace.status is Status.UNSOLVABLE:
        lines.append("the start and the goal differ in parity; --search-anyway yes searches regardless")
    elif trace.status is Status.SOLVED:
        lines += [f"cost: {result['cost']}", "path: " + " -> ".join(result["path"])]
    lines += [f"expanded: {result['expanded']}", f"generated: {result['generated']}"]
    if result.get("order"):
        lines.append("\nstep\tg\th\tf\tstate")
        for step, node in enumerate(trace.taken, 1):
            lines.append("{}\t{g}\t{h}\t{f}\t{state}".format(step, **result["nodes"][node]))
    return "\n".join(lines)


FORMATS: dict[str, Callable[[Report, Setup, Trace], str]] = {"text": _as_text, "json": _as_json}


def solve_output(setup: Setup, trace: Trace, format: str, with_trace: bool) -> str:
    return FORMATS[format](report(setup, trace, with_trace), setup, trace) + "\n"
