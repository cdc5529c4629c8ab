"""Sentences that show where a heuristic is not admissible, or not consistent."""

from collections.abc import Callable

from search.analysis.audit import InconsistentEdge, Overestimate
from search.problems.base import Problem
from webapp.views.language import _


def too_high(problem: Problem, found: Overestimate, number: Callable[[int], str]) -> str:
    return _(
        "At %(node)s, h = %(h)s but h* = %(cost)s.",
        node=problem.text(found.state),
        h=number(found.h),
        cost=number(found.true_cost),
    )


def falls_too_fast(problem: Problem, edge: InconsistentEdge, number: Callable[[int], str]) -> str:
    return _(
        "From %(one)s to %(other)s, h falls by %(fall)s but the edge costs %(cost)s.",
        one=problem.text(edge.state),
        other=problem.text(edge.child),
        fall=number(edge.h - edge.child_h),
        cost=number(edge.cost),
    )
