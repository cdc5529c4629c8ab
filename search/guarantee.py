"""Whether a setup guarantees a cheapest path, and the reason either way."""

from enum import StrEnum

from search.problems.base import Problem, Verdict
from search.setup import Setup


class Guarantee(StrEnum):
    LEVEL_BY_LEVEL = "level-by-level"
    CHEAPEST_FIRST = "cheapest-first"
    ADMISSIBLE = "admissible"
    CONSISTENT = "consistent"
    DEEPENING = "deepening"
    BOTH_ENDS = "both-ends"
    CHOSEN = "chosen"
    WITHIN_WEIGHT = "within-weight"
    LOCAL = "local"
    IGNORES_COST = "ignores-cost"
    COUNTS_MOVES = "counts-moves"
    EARLY_GOAL_TEST = "early-goal-test"
    PRUNES = "prunes"
    DISCARDS = "discards"
    OVERESTIMATES = "overestimates"
    UNPROVED = "unproved"
    BELOW_ZERO = "below-zero"
    NEEDS_REOPENING = "needs-reopening"

    @property
    def cheapest(self) -> bool:
        return self in _CHEAPEST


_CHEAPEST = (
    Guarantee.LEVEL_BY_LEVEL,
    Guarantee.CHEAPEST_FIRST,
    Guarantee.ADMISSIBLE,
    Guarantee.CONSISTENT,
    Guarantee.DEEPENING,
    Guarantee.BOTH_ENDS,
)


def guarantee(setup: Setup, verdict: Verdict | None) -> Guarantee:
    """`verdict` is what has been proved of the heuristic, if anything."""
    problem = setup.problem
    uses_h = setup.evaluation.h_weight != 0 and problem.heuristic != "zero"
    if setup.choices:
        return Guarantee.CHOSEN
    if setup.keep is not None or setup.algorithm.name == "beam":
        return Guarantee.PRUNES
    if setup.algorithm.name == "bidirectional":
        return (
            Guarantee.DISCARDS
            if setup.repeats == "discard" and not problem.equal_costs
            else Guarantee.BOTH_ENDS
        )
    if setup.algorithm.name in ("iddfs", "idastar", "branch-and-bound", "rbfs"):
        return _depth_first(setup, verdict)
    if setup.algorithm.local:
        return Guarantee.LOCAL
    if setup.f == "h":
        return Guarantee.IGNORES_COST
    if problem.equal_costs and not uses_h:
        return Guarantee.LEVEL_BY_LEVEL
    if "d" in setup.f and not problem.equal_costs:
        return Guarantee.COUNTS_MOVES
    if uses_h and (doubt := _doubt(problem, verdict)):
        return doubt
    if setup.goal_test == "generate":
        return Guarantee.EARLY_GOAL_TEST
    if setup.depth_limit is not None or setup.bound is not None:
        return Guarantee.PRUNES
    if setup.repeats == "discard":
        return Guarantee.DISCARDS
    if not uses_h:
        return Guarantee.CHEAPEST_FIRST
    never_reopens = setup.repeats in ("closed", "update")
    if never_reopens and not (verdict and verdict.consistent):
        return Guarantee.NEEDS_REOPENING
    if setup.weight > 1:
        return Guarantee.WITHIN_WEIGHT
    return Guarantee.CONSISTENT if never_reopens else Guarantee.ADMISSIBLE


def _doubt(problem: Problem, verdict: Verdict | None) -> Guarantee | None:
    if verdict is None:
        return Guarantee.UNPROVED
    if not verdict.admissible:
        return Guarantee.OVERESTIMATES
    # A dear path to such a goal can have a lower f than the nodes of the cheapest.
    return Guarantee.BELOW_ZERO if problem.formula and any(map(problem.estimate, problem.goals)) else None


def _depth_first(setup: Setup, verdict: Verdict | None) -> Guarantee:
    """These may reach a state by a dear path first, so they must let a cheaper one through later."""
    if setup.repeats in ("discard", "closed", "update"):
        return Guarantee.DISCARDS
    if setup.f == "d":
        return Guarantee.DEEPENING if setup.problem.equal_costs else Guarantee.COUNTS_MOVES
    if doubt := _doubt(setup.problem, verdict):
        return doubt
    if setup.goal_test == "generate":
        return Guarantee.EARLY_GOAL_TEST
    return Guarantee.ADMISSIBLE if setup.depth_limit is None else Guarantee.PRUNES
