"""Questions on h as a whole: is it admissible, is it consistent, and which edge breaks the rule."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

from search.analysis.audit import Audit, InconsistentEdge
from search.analysis.cheapest import cheapest_first
from search.exercises.marking import Marking, Mistake, Question, picked
from search.problems.base import Problem

_EDGES_OFFERED = 5


class _YesOrNo(Question):
    options = ("yes", "no")

    def __init__(self, holds: bool, audit: Audit) -> None:
        self.holds, self.audit = holds, audit

    def mark(self, answer: Sequence[str]) -> Marking:
        if (picked(answer, self.options) == 0) == self.holds:
            return Marking()
        return Marking((Mistake.FALSE_ALARM if self.holds else Mistake.MISSED_VIOLATION,))


class Admissible(_YesOrNo):
    kind = "admissible"


class Consistent(_YesOrNo):
    kind = "consistent"


class BreakingEdge(Question):
    kind = "edge"

    def __init__(self, problem: Problem, audit: Audit) -> None:
        self.broken, h = audit.inconsistent[0], problem.estimate
        nearby = islice(cheapest_first([self.broken.state, problem.start], problem.moves), 12)
        consistent_edges = dict.fromkeys(
            InconsistentEdge(state, child, h(state), h(child), cost)
            for state, _ in nearby
            for child, cost in problem.successors(state)[:8]
            if h(state) - h(child) <= cost
        )
        # The most plausible wrong answers: edges where h rises or falls most, compared with the cost.
        distractors = sorted(consistent_edges, key=lambda edge: edge.cost - abs(edge.h - edge.child_h))
        self.edges = [self.broken, *distractors[: _EDGES_OFFERED - 1]]
        random.Random(str(self.broken)).shuffle(self.edges)

    def mark(self, answer: Sequence[str]) -> Marking:
        edge = self.edges[picked(answer, range(len(self.edges)))]
        if edge == self.broken:
            return Marking()
        return Marking((Mistake.H_MAY_RISE if edge.child_h > edge.h else Mistake.FALSE_ALARM,))


def about_h(problem: Problem, audit: Audit) -> Iterator[Question]:
    """The questions about h whose answers the audit has decided."""
    if audit.admissible is not None:
        yield Admissible(audit.admissible, audit)
    if audit.consistent is not None:
        yield Consistent(audit.consistent, audit)
    if audit.inconsistent:
        yield BreakingEdge(problem, audit)
