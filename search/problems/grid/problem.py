"""The cheapest way across a map as a search problem. A state is a cell's number."""

from collections.abc import Callable, Sequence
from functools import cached_property
from heapq import heappop, heappush
from typing import Self

from search.errors import blaming
from search.given import Given, read_choice
from search.options import read_option
from search.problems.base import Move, Problem, State, Verdict
from search.problems.grid.distances import HEURISTICS, UNIT, default_heuristic
from search.problems.grid.moves import Exits
from search.problems.grid.reading import free_cell, read_map, read_place
from search.problems.grid.terrain import FREE, Terrain

_CHECKED_CELLS = 2500  # the largest map on which an unsafe h is checked cell by cell


class GridProblem(Problem):
    def __init__(self, terrain: Terrain, start: State, goal: State, diagonal: str, heuristic: str) -> None:
        self.terrain, self.diagonal, self.heuristic = terrain, diagonal, heuristic
        self.start, self.goal, self.goals = start, goal, frozenset([goal])
        exits = Exits(terrain, diagonal)
        self._any_diagonal = exits.any_diagonal
        self.unit = 1 if HEURISTICS[heuristic].whole and not exits.any_diagonal else UNIT
        self.equal_costs = self.unit == 1 and terrain.is_flat
        self.moves, self._moves_into = exits.moves(self.unit)
        self.estimate = self.estimator(HEURISTICS[heuristic].distance)
        self.footprint = 3 * len(terrain.costs) + 40_000  # costs, exits and text; the tables of moves
        self.options = (
            ("source", terrain.text),
            ("start", terrain.name(start)),
            ("goal", terrain.name(goal)),
            ("diagonal", diagonal),
            ("heuristic", heuristic),
        )

    @classmethod
    def read(cls, given: Given) -> Self:
        diagonal = read_option(given, "diagonal")
        with blaming("heuristic"):
            heuristic = read_choice(given.one("heuristic") or default_heuristic(diagonal), HEURISTICS)
        with blaming("source"):
            sketch = read_map(given.one("source") or "")
        ends = {"start": sketch.start, "goal": sketch.goal}
        for name in ends:
            if text := given.one(name):
                with blaming(name):
                    ends[name] = free_cell(sketch.terrain, *read_place(text))
        return cls(sketch.terrain, ends["start"], ends["goal"], diagonal, heuristic)

    def estimator(self, distance: Callable[[int, int], int]) -> Callable[[State], int]:
        """h for a cell, from a function of dx and dy that counts in multiples of 1/UNIT."""
        width, height, (goal_x, goal_y) = (
            self.terrain.width,
            self.terrain.height,
            self.terrain.place(self.goal),
        )
        dx, dy = [abs(x - goal_x) for x in range(width)], [abs(y - goal_y) for y in range(height)]
        if self.unit == UNIT:
            return lambda cell: distance(dx[cell % width], dy[cell // width])
        return lambda cell: distance(dx[cell % width], dy[cell // width]) // UNIT

    def offset(self, state: State) -> tuple[int, int]:
        """dx and dy: the columns and the rows between a cell and the goal."""
        (x, y), (goal_x, goal_y) = self.terrain.place(state), self.terrain.place(self.goal)
        return abs(x - goal_x), abs(y - goal_y)

    def reverse_moves(self, state: State) -> Sequence[Move]:
        return self._moves_into(state)

    def text(self, state: State) -> str:
        return self.terrain.name(state)

    def read_state(self, text: str) -> State:
        return free_cell(self.terrain, *read_place(text))

    def verdict(self) -> Verdict:
        return self._verdict

    @cached_property
    def _verdict(self) -> Verdict:
        # Only Manhattan can fall by more than a move costs: by 2, on a diagonal move into a cell of cost 1.
        if self.heuristic != "manhattan" or not self._any_diagonal or FREE not in self.terrain.costs:
            return Verdict(admissible=True, consistent=True)
        if len(self.terrain.costs) > _CHECKED_CELLS or self._overestimates():
            return Verdict(admissible=False, consistent=False)
        h = self.estimate
        edges = ((cell, *edge) for cell in range(len(self.terrain.costs)) for edge in self.successors(cell))
        return Verdict(admissible=True, consistent=all(h(cell) <= cost + h(to) for cell, to, cost in edges))

    def _overestimates(self) -> bool:
        """Uniform-cost search back from the goal, as far as the first cell whose h is too high."""
        waiting, settled = [(0, self.goal)], set()
        while waiting:
            true_cost, cell = heappop(waiting)
            if cell not in settled:
                if self.estimate(cell) > true_cost:
                    return True
                settled.add(cell)
                for change, cost, _ in self.reverse_moves(cell):
                    heappush(waiting, (true_cost + cost, cell + change))
        return False
