"""Dijkstra's algorithm, which gives the true costs that searches and heuristics are checked against."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush

from search.problems.base import Move, Problem, State


def cheapest_first(
    sources: Iterable[State], moves: Callable[[State], Sequence[Move]]
) -> Iterator[tuple[State, int]]:
    """Each state that the sources reach, with its true cost, nearest first."""
    best = dict.fromkeys(sources, 0)
    waiting = sorted((0, state) for state in best)
    while waiting:
        cost, state = heappop(waiting)
        if cost == best[state]:
            yield state, cost
            for change, step, _ in moves(state):
                if cost + step < best.get(state + change, cost + step + 1):
                    best[state + change] = cost + step
                    heappush(waiting, (cost + step, state + change))


def to_goals(problem: Problem) -> Iterator[tuple[State, int]]:
    return cheapest_first(problem.goals, problem.reverse_moves)


def from_start(problem: Problem) -> Iterator[tuple[State, int]]:
    return cheapest_first([problem.start], problem.moves)


def consistent_h(problem: Problem) -> dict[State, int]:
    """The highest consistent h that is nowhere above the problem's own, for each of `all_states`.

    For state n, this is the minimum over all states m of cost(n, m) + h(m).
    """
    stop = -1
    stops = [
        (state - stop, 0 if state in problem.goals else problem.estimate(state), None)
        for state in problem.all_states()
    ]
    costs = cheapest_first([stop], lambda state: stops if state == stop else problem.reverse_moves(state))
    return {state: cost for state, cost in costs if state != stop}
