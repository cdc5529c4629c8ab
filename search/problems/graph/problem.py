"""A weighted graph as a search problem. A state is a node's place among the sorted names."""

from decimal import Decimal
from functools import cached_property
from heapq import heappop, heappush
from typing import Self

from search.errors import BadInput, blaming
from search.given import Given, read_choice
from search.options import read_option
from search.problems.base import Move, Problem, State, Verdict
from search.problems.graph.model import Graph
from search.problems.graph.reading import read_given
from search.problems.graph.statements import write

HEURISTICS = ("h", "zero")


class GraphProblem(Problem):
    def __init__(self, graph: Graph, heuristic: str = "h", successors: str = "listed") -> None:
        if graph.start is None:
            raise BadInput("The graph has no start yet. Choose one, or add a line such as “start A”.")
        if not graph.goals:
            raise BadInput("The graph has no goal yet. Choose one, or add a line such as “goal B”.")
        self.graph, self.heuristic = graph, heuristic
        self.names = sorted(graph.names)
        self.states = {name: state for state, name in enumerate(self.names)}
        self.start = self.states[graph.start]
        self.goals = frozenset(self.states[name] for name in graph.goals)

        costs = {edge.cost for edge in graph.edges}
        self.unit = 10 ** max(map(_places, costs.union(graph.h.values())), default=0)
        self.equal_costs = self.unit == 1 and costs <= {1}
        self.own_h = [int(graph.h.get(name, 0) * self.unit) for name in self.names]
        self.estimate = (self.own_h if heuristic == "h" else [0] * len(self.names)).__getitem__

        self._out: list[list[Move]] = [[] for _ in self.names]
        self._in: list[list[Move]] = [[] for _ in self.names]
        for edge in graph.edges:
            tail, head, cost = self.states[edge.tail], self.states[edge.head], int(edge.cost * self.unit)
            for one, other in (
                [(tail, head)] if edge.directed or tail == head else [(tail, head), (head, tail)]
            ):
                self._out[one].append((other - one, cost, None))
                self._in[other].append((one - other, cost, None))
        if successors == "name":
            for moves in self._out + self._in:
                moves.sort(key=lambda move: move[0])
        self.moves = self._out.__getitem__

        source = write(graph)
        self.options = (("source", source), ("heuristic", heuristic), ("successors", successors))
        self.footprint = 2 * len(source) + 700 * (len(self.names) + len(graph.edges))

    @classmethod
    def read(cls, given: Given) -> Self:
        graph = read_given(given)
        with blaming("heuristic"):
            heuristic = read_choice(given.one("heuristic") or "h", HEURISTICS)
        successors = read_option(given, "successors")
        with blaming("source"):
            return cls(graph, heuristic, successors)

    def reverse_moves(self, state: State) -> list[Move]:
        return self._in[state]

    def text(self, state: State) -> str:
        return self.names[state]

    def read_state(self, text: str) -> State:
        return self.states[self.graph.find(text)]

    @cached_property
    def true_costs(self) -> dict[State, int]:
        """h*, by Dijkstra's algorithm from the goals. A state that reaches no goal is left out."""
        found: dict[State, int] = {}
        waiting = [(0, goal) for goal in sorted(self.goals)]
        while waiting:
            cost, state = heappop(waiting)
            if state not in found:
                found[state] = cost
                for change, step, _ in self._in[state]:
                    if state + change not in found:
                        heappush(waiting, (cost + step, state + change))
        return found

    @cached_property
    def overestimated(self) -> list[State]:
        """The states with h > h*."""
        return sorted(state for state, cost in self.true_costs.items() if self.estimate(state) > cost)

    @cached_property
    def steep_moves(self) -> list[tuple[State, State, int]]:
        """Each move, with its cost, along which h falls by more than that cost."""
        return [
            (state, state + change, cost)
            for state, moves in enumerate(self._out)
            for change, cost, _ in moves
            if self.estimate(state) - self.estimate(state + change) > cost
        ]

    def verdict(self) -> Verdict:
        return Verdict(
            not self.overestimated, not self.steep_moves and not any(map(self.estimate, self.goals))
        )


def _places(number: Decimal) -> int:
    return max(0, -int(Decimal(number).normalize().as_tuple().exponent))
