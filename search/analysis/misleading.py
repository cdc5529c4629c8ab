"""An h that overestimates may still find cheapest paths. This looks for a start where it does not."""

from collections import deque
from itertools import islice
from typing import NamedTuple

import numpy as np

from search.analysis.space import Space
from search.engine import BestFirst
from search.history.counting import Column
from search.problems.base import State
from search.setup import Setup
from search.trace import Trace

_NODES, _STEPS_EACH, _STRIDES = 80_000, 3000, 400
_OVERHEAD = 12  # of setting up one search, in nodes


class Misleading(NamedTuple):
    start: State | None = None
    cost: int = 0  # of the path that A* returns
    cheapest: int = 0
    tried: int = 0
    impossible: bool = False  # there is no such start


def find_misleading(astar: Setup, space: Space, h: Column, least_detour: int | None) -> Misleading:
    true_costs, solvable = space.true_costs, space.known
    # A* returns a goal with g + h(goal) at most the highest f on a cheapest path. So a dearer path can
    # win only where that path holds a state whose h is too high by at least the smallest detour.
    excess = h - true_costs - min(0, h[space.is_goal].min())
    culprits = solvable & (excess >= least_detour) if least_detour else solvable & False
    if not culprits.any():
        return Misleading(impossible=space.exhaustive)

    # Starts just before such a state are the likeliest; then any that is as far out.
    likely = np.zeros(len(h), dtype=bool)
    for tails, heads, costs in space.edges():
        likely[tails[culprits[heads] & (true_costs[tails] == true_costs[heads] + costs)]] = True
    rows = np.flatnonzero(solvable & (true_costs >= true_costs[culprits].min()))
    rows = rows[np.lexsort([true_costs[rows], ~likely[rows]])]
    # Ever wider strides reach the far starts before the budget is spent on the near ones.
    strides = np.geomspace(1, len(rows), _STRIDES).astype(int) - 1
    spent, all_ended = 0, True
    for tried, row in enumerate(dict.fromkeys([*rows[strides].tolist(), *rows[:_NODES].tolist()]), 1):
        trace = Trace(astar.problem)
        deque(islice(BestFirst(astar, trace, [space.state(row)]).steps(), _STEPS_EACH), maxlen=0)
        if trace.found and trace.found[0].cost > true_costs[row]:
            return Misleading(space.state(row), trace.found[0].cost, true_costs.item(row), tried)
        spent, all_ended = spent + len(trace.state) + _OVERHEAD, all_ended and bool(trace.found)
        if spent > _NODES:
            return Misleading(tried=tried)
    return Misleading(tried=len(rows), impossible=all_ended and space.exhaustive)
