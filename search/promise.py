"""Whether a setup guarantees a cheapest path, and the reason either way."""

from enum import StrEnum

from search.setup import Setup


class Promise(StrEnum):
    LEVEL_BY_LEVEL = "level-by-level"
    CHEAPEST_FIRST = "cheapest-first"
    ADMISSIBLE = "admissible"
    CONSISTENT = "consistent"
    WITHIN_WEIGHT = "within-weight"
    LOCAL = "local"
    IGNORES_COST = "ignores-cost"
    COUNTS_MOVES = "counts-moves"
    EARLY_GOAL_TEST = "early-goal-test"
    PRUNES = "prunes"
    DISCARDS = "discards"
    OVERESTIMATES = "overestimates"
    NEEDS_REOPENING = "needs-reopening"

    @property
    def cheapest(self) -> bool:
        return self in (self.LEVEL_BY_LEVEL, self.CHEAPEST_FIRST, self.ADMISSIBLE, self.CONSISTENT)


def promise(setup: Setup) -> Promise:
    problem = setup.problem
    uses_h = setup.evaluation.h_weight != 0 and problem.heuristic != "zero"
    if setup.algorithm.local:
        return Promise.LOCAL
    if setup.f == "h":
        return Promise.IGNORES_COST
    if problem.equal_costs and not uses_h:
        return Promise.LEVEL_BY_LEVEL
    if "d" in setup.f and not problem.equal_costs:
        return Promise.COUNTS_MOVES
    if uses_h and not problem.verdict().admissible:
        return Promise.OVERESTIMATES
    if setup.goal_test == "generate":
        return Promise.EARLY_GOAL_TEST
    if setup.depth_limit is not None:
        return Promise.PRUNES
    if setup.repeats == "discard":
        return Promise.DISCARDS
    if not uses_h:
        return Promise.CHEAPEST_FIRST
    never_reopens = setup.repeats in ("closed", "update")
    if never_reopens and not problem.verdict().consistent:
        return Promise.NEEDS_REOPENING
    if setup.weight > 1:
        return Promise.WITHIN_WEIGHT
    return Promise.CONSISTENT if never_reopens else Promise.ADMISSIBLE
