"""A trace frozen into flat, indexed columns: small to keep, quick to send, safe to share."""

from bisect import bisect_left, bisect_right
from copy import copy

import numpy as np

from search.evaluation import Evaluation
from search.history.counting import NEVER, Column, Roster, compact
from search.history.shape import Shape
from search.history.states import StateColumn
from search.problems.base import State
from search.setup import Setup
from search.trace import Node, Removal, Status, Trace, Why


class Timeline:
    def __init__(self, setup: Setup, trace: Trace) -> None:
        self.status, self.goal, self.timed_out = trace.status, trace.goal, trace.timed_out
        self.last_step = len(trace.taken)
        count = len(trace.state)

        self._states = StateColumn(trace.state)
        self.parent, self.depth = compact(trace.parent), compact(trace.depth)
        self.g, self.h = compact(trace.g), compact(trace.h)
        self.f = _evaluate(setup.evaluation, self.g, self.h, self.depth)
        self.shape = Shape(trace.parent, self.depth)

        # Indexed by step, from step 0.
        self.taken = compact([-1, *trace.taken])
        self.generated = compact(np.append(trace.nodes_before, count))
        self.dropped = compact(np.append(trace.dropped_before, trace.dropped))
        self.unexpanded = np.array(trace.unexpanded, dtype=np.int32)
        self.deepest = np.maximum.accumulate(self.depth)[self.generated - 1]
        self._steps_by_node = np.argsort(self.taken, kind="stable").astype(np.int32)
        self._first_taking = compact(
            np.cumsum(np.bincount(self.taken.astype(np.int64) + 1, minlength=count + 1))
        )

        removals = np.array(trace.removals, dtype=np.int32).reshape(-1, len(Removal._fields))
        self._removals, self._removal_row = removals, np.full(count, -1, dtype=np.int32)
        self._removal_row[removals[:, 0]] = np.arange(len(removals))

        steps = np.arange(1, self.last_step + 1)
        born = np.repeat(np.arange(self.last_step + 1), np.diff(self.generated, prepend=0))
        taken_at, removed_at = np.full(count, NEVER), np.full(count, NEVER)
        taken_at[self.taken[1:]] = steps
        removed_at[removals[:, 0]] = removals[:, 1]

        self._taken_at, self._removed_at = taken_at, removed_at
        order = self._taking_order(setup)
        self.open = Roster(order, born[order], np.minimum(taken_at, removed_at)[order], self.last_step)
        self.closed = Roster(self.taken[1:], steps, removed_at[self.taken[1:]], self.last_step)
        self.open_size = self.open.sizes(self.last_step)
        self.peak_open = np.maximum.accumulate(self.open_size)

        self.f_taken = self.f[self.taken]
        self.f_taken[0] = self.f[0]
        self.rises = np.flatnonzero(self.f_taken[1:] > self.f_taken[:-1]).astype(np.int32) + 1
        self.reopenings = np.unique(removals[:, 1][taken_at[removals[:, 0]] != NEVER])
        self.nbytes = _bytes_in(self)

    @property
    def finished(self) -> bool:
        return self.status is not Status.RUNNING

    def out_of_time(self) -> "Timeline":
        """This timeline, ended where it stands by the time budget."""
        ended = copy(self)
        ended.status, ended.timed_out = Status.LIMIT, True
        return ended

    def state(self, node: Node) -> State:
        return self._states.at(node)

    def copies(self, state: State, count: int) -> Column:
        """Those of the first `count` nodes that hold this state, oldest first."""
        nodes = self._states.holders(state)
        return nodes[: bisect_left(nodes, count)]

    def newest_holders(self, states: Column, first: Node, end: Node) -> Column:
        return self._states.newest_holders(states, first, end)

    def standings(self, nodes: Column, step: int) -> tuple[Column, Column, Column]:
        """Whether each node is on OPEN, whether on CLOSED, and its f."""
        present, taken = self._removed_at[nodes] > step, self._taken_at[nodes] <= step
        return present & ~taken, present & taken, self.f[nodes]

    def born(self, node: Node) -> int:
        """The step that generated a node."""
        return bisect_right(self.generated, node)

    def takings(self, node: Node) -> Column:
        """The steps that take a node from OPEN."""
        return self._steps_by_node[self._first_taking.item(node) : self._first_taking.item(node + 1)]

    def last_taking(self, node: Node, by_step: int) -> int | None:
        steps, first = self._steps_by_node, self._first_taking.item(node)
        end = bisect_right(steps, by_step, first, self._first_taking.item(node + 1), key=int)
        return int(steps.item(end - 1)) if end > first else None

    def removal(self, node: Node) -> Removal | None:
        if (row := self._removal_row.item(node)) < 0:
            return None
        _, step, why, by = self._removals[row].tolist()
        return Removal(node, step, Why(why), by)

    def _taking_order(self, setup: Setup) -> Column:
        """All nodes in the one order that OPEN keeps among whichever of them it holds."""
        age = np.arange(len(self.f))
        keys: list[Column] = [age if setup.ties in ("oldest", "name") else -age]
        if setup.ties == "low-h":
            keys.append(self.h)
        elif setup.ties == "name":
            keys.append(self._states.name_ranks(setup.problem.text))
        keys.append(self.f)
        if setup.algorithm.local:
            keys.append(-self.depth)  # children go in front, so OPEN runs from deep to shallow
        return np.lexsort(keys)


def _evaluate(evaluation: Evaluation, g: Column, h: Column, depth: Column) -> Column:
    largest = evaluation.f(*(int(np.abs(column).max()) + 1 for column in (g, h, depth)))
    kind = np.int64 if largest < 2**63 else object
    return compact(evaluation.f(g.astype(kind), h.astype(kind), depth.astype(kind)))  # type: ignore[arg-type]


def _bytes_in(thing: object) -> int:
    if isinstance(thing, np.ndarray):
        return thing.nbytes * (6 if thing.dtype == object else 1)
    return sum(map(_bytes_in, vars(thing).values())) if type(thing).__module__.startswith(__package__) else 0
