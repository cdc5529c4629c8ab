"""What the server knows so far about a setup's heuristic and true costs.

It never waits long to learn more.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakKeyDictionary

from search.analysis.analyst import Shortest, Truth, analyst_of
from search.analysis.audit import Audit, audit, verdict_at_a_glance
from search.errors import BadInput
from search.problems.base import State, Verdict
from search.progress import ProgressReporter
from search.setup import Setup
from webapp.jobs.pool import Busy, WorkerLost
from webapp.jobs.progress import JobProgress
from webapp.loading import tasks
from webapp.services import services

TrueCosts = Callable[[State], tuple[int | None, int | None]]  # g* and h*, in the problem's unit


@dataclass(frozen=True)
class HeuristicCheck:
    verdict: Verdict | None = None
    pending: bool = False
    audit: Audit | None = None  # if it took one
    mistake: BadInput | None = None


_checks: WeakKeyDictionary[Setup, HeuristicCheck] = WeakKeyDictionary()
_true_costs: WeakKeyDictionary[Setup, TrueCosts | None] = WeakKeyDictionary()


def audit_of(setup: Setup, against: str = "") -> Audit | JobProgress:
    """Raises BadInput, Busy or WorkerLost."""
    options = (("problem", setup.kind), *setup.problem.regardless_of_start)
    return services().results.get(tasks.audited, options, against)


def shortest_of(setup: Setup) -> Shortest | JobProgress:
    analyst = analyst_of(setup.problem)
    if analyst.knows_truth and analyst.quick_truth:
        return analyst.shortest(setup, ProgressReporter())
    return services().results.get(tasks.shortest, setup)


def heuristic_check(setup: Setup) -> HeuristicCheck:
    check = _checks.get(setup) or _judge(setup)
    if not check.pending:
        _checks[setup] = check
    return check


def _judge(setup: Setup) -> HeuristicCheck:
    try:
        problem = setup.problem
        is_quick = analyst_of(problem).quick_audit and not problem.slow
        if verdict := problem.verdict() if is_quick else verdict_at_a_glance(problem):
            return HeuristicCheck(verdict)
        found = audit(setup, searching=False) if is_quick else audit_of(setup)
    except BadInput as mistake:
        return HeuristicCheck(mistake=mistake.with_traceback(None))
    except (Busy, WorkerLost):
        return HeuristicCheck(pending=True)
    return (
        HeuristicCheck(pending=True)
        if isinstance(found, JobProgress)
        else HeuristicCheck(found.verdict, audit=found)
    )


def true_costs_of(setup: Setup) -> TrueCosts | None:
    """None for a space too large to table, and while a worker is at it."""
    if setup not in _true_costs:
        with suppress(Busy, WorkerLost):
            if not isinstance(truth := _truth(setup), JobProgress):
                _true_costs[setup] = truth and _in_units(truth, setup.problem.unit // truth.unit)
    return _true_costs.get(setup)


def _truth(setup: Setup) -> Truth | JobProgress | None:
    analyst = analyst_of(setup.problem)
    if not analyst.knows_truth:
        return None
    if analyst.quick_truth:
        return analyst.truth(ProgressReporter())
    options = (("problem", setup.kind), *setup.problem.identity, ("heuristic", "zero"))
    with suppress(BadInput):  # out of time
        return services().results.get(tasks.truth, options, ahead=True)
    return None


def _in_units(truth: Truth, factor: int) -> TrueCosts:
    @lru_cache(maxsize=128)
    def costs(state: State) -> tuple[int | None, int | None]:
        g, h = truth.from_start(state), truth.to_goal(state)
        return g and g * factor, h and h * factor

    return costs
