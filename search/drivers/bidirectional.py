"""Uniform-cost search from both ends: two runs of the loop, taking turns on one trace."""

from search.engine import BestFirst, Steps
from search.problems.base import State
from search.setup import Setup
from search.trace import Node, Status, Trace


class _End:
    """One of the two searches, paused before the node that it would take next."""

    def __init__(self, loop: BestFirst) -> None:
        self.loop, loop.goals = loop, frozenset()  # meeting the other end is the only success
        self.cheapest: dict[State, Node] = loop.repeats.known if loop.repeats.one_per_state else {}
        self._steps = loop.steps()
        self.head: Node | None = None

    def advance(self) -> None:
        self.head = next(self._steps, None)

    def reach(self, nodes: range, other: "_End") -> None:
        """Note new nodes, and any cheaper path that they make with the other end's."""
        trace = self.loop.trace
        states, gs = trace.state, trace.g
        for node in nodes:
            state = states[node]
            if gs[node] < gs[self.cheapest.setdefault(state, node)]:
                self.cheapest[state] = node
            met = other.cheapest.get(state)
            if (
                met is not None
                and met < node
                and (not trace.found or gs[node] + gs[met] < trace.found[-1].cost)
            ):
                trace.find(*((node, met) if self.loop.root == 0 else (met, node)))


def bidirectional(setup: Setup, trace: Trace) -> Steps:
    forward = _End(BestFirst(setup, trace))
    loop = BestFirst(setup, trace, sorted(setup.problem.goals))
    loop.moves = setup.problem.reverse_moves
    backward = _End(loop)
    forward.reach(range(1), backward)
    backward.reach(range(1, len(trace.state)), forward)
    forward.advance()
    backward.advance()

    gs = trace.g
    while len(trace.state) < setup.node_limit:
        ahead, behind = forward.head, backward.head
        # Any path not yet found passes through both sides of OPEN, so it costs at least the two heads.
        if (
            ahead is None
            or behind is None
            or (trace.found and gs[ahead] + gs[behind] >= trace.found[-1].cost)
        ):
            return Status.SOLVED if trace.found else Status.EXHAUSTED
        if gs[ahead] == gs[behind]:
            node = min(ahead, behind, key=lambda n: loop.OPEN.tie_key(trace.state[n], trace.h[n], n))
        else:
            node = ahead if gs[ahead] < gs[behind] else behind
        yield node
        end, other = (forward, backward) if node == ahead else (backward, forward)
        first = len(trace.state)
        end.advance()
        end.reach(range(first, len(trace.state)), other)
    return Status.LIMIT
