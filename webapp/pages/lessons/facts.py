"""The numbers in a lesson's text, and how the engine gives each one."""

import re
from dataclasses import dataclass
from typing import Any

from search.analysis.audit import audit
from search.analysis.cheapest import from_start, to_goals
from search.analysis.reports import audit_report
from search.report import number, report
from search.runner import Search
from search.setup import Setup

STATE_SOURCES = ("h", "g*", "h*")
FIELD_SOURCE = re.compile(r"(solve|audit|option)(\.[\w-]+)+")


@dataclass(frozen=True)
class Fact:
    value: int | float  # as the file states it; pages show this, and a test compares it with measure()
    source: str  # one of STATE_SOURCES, or a field such as solve.nodes.3.f
    setup: Setup
    state: str = ""  # for STATE_SOURCES


def measure(fact: Fact) -> object:
    """The fact's value according to the engine. Raises LookupError if its source names nothing."""
    if fact.source in STATE_SOURCES:
        return _state_value(fact)
    command, *path = fact.source.split(".")
    found: Any = {"solve": _solve, "audit": _audit, "option": _options}[command](fact.setup)
    for key in path:
        fields = dict(enumerate(found)) if isinstance(found, list) else found
        index = int(key) if key.isdecimal() else key
        if not isinstance(fields, dict) or index not in fields:
            raise LookupError(f"{fact.source}: the result has no field “{key}”")
        found = fields[index]
    return float(found) if command == "option" else found


def _state_value(fact: Fact) -> int | float:
    problem = fact.setup.problem
    wanted = problem.read_state(fact.state)
    if wanted is not None:
        if fact.source == "h":
            return number(problem.estimate(wanted), problem.unit)
        for state, cost in from_start(problem) if fact.source == "g*" else to_goals(problem):
            if state == wanted:
                return number(cost, problem.unit)
    raise LookupError(f"the state “{fact.state}” has no {fact.source}")


def _solve(setup: Setup) -> dict[str, Any]:
    return report(setup, Search(setup).advance().trace, with_trace=True)


def _audit(setup: Setup) -> dict[str, Any]:
    result = audit_report(setup.problem, audit(setup.on_same_problem({})), None)
    for edge in result["inconsistent"]:
        edge["fall"] = edge["h_from"] - edge["h_to"]
    return result


def _options(setup: Setup) -> dict[str, Any]:
    return dict(setup.options)
