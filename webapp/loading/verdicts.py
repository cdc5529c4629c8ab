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
from search.progress import Meter
from search.setup import Setup
from webapp.jobs.pool import Busy, WorkerLost
from webapp.jobs.progress import Gauge
from webapp.loading import tasks
from webapp.services import services

TrueCosts = Callable[[State], tuple[int | None, int | None]]  # g* and h*, in the problem's unit


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict | None = None
    pending: bool = False
    audit: Audit | None = None  # if it took one
    mistake: BadInput | None = None


_judgements: WeakKeyDictionary[Setup, Judgement] = WeakKeyDictionary()
_true_costs: WeakKeyDictionary[Setup, TrueCosts | None] = WeakKeyDictionary()


def audit_of(setup: Setup, against: str = "") -> Audit | Gauge:
    """Raises BadInput, Busy or WorkerLost."""
    options = (("problem", setup.kind), *setup.problem.regardless_of_start)
    return services().results.get(tasks.audited, options, against)


def shortest_of(setup: Setup) -> Shortest | Gauge:
    analyst = analyst_of(setup.problem)
    if analyst.knows_truth and analyst.quick_truth:
        return analyst.shortest(setup, Meter())
    return services().results.get(tasks.shortest, setup)


def judgement_of(setup: Setup) -> Judgement:
    judgement = _judgements.get(setup) or _judge(setup)
    if not judgement.pending:
        _judgements[setup] = judgement
    return judgement


def _judge(setup: Setup) -> Judgement:
    try:
        problem = setup.problem
        is_quick = analyst_of(problem).quick_audit and not problem.slow
        if verdict := problem.verdict() if is_quick else verdict_at_a_glance(problem):
            return Judgement(verdict)
        found = audit(setup, searching=False) if is_quick else audit_of(setup)
    except BadInput as mistake:
        return Judgement(mistake=mistake.with_traceback(None))
    except (Busy, WorkerLost):
        return Judgement(pending=True)
    return Judgement(pending=True) if isinstance(found, Gauge) else Judgement(found.verdict, audit=found)


def true_costs_of(setup: Setup) -> TrueCosts | None:
    """None for a space too large to table, and while a worker is at it."""
    if setup not in _true_costs:
        with suppress(Busy, WorkerLost):
            if not isinstance(truth := _truth(setup), Gauge):
                _true_costs[setup] = truth and _in_units(truth, setup.problem.unit // truth.unit)
    return _true_costs.get(setup)


def _truth(setup: Setup) -> Truth | Gauge | None:
    analyst = analyst_of(setup.problem)
    if not analyst.knows_truth:
        return None
    if analyst.quick_truth:
        return analyst.truth(Meter())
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
