"""Problems made from a seed, and chosen for what they teach: a tie, a change of branch, a cheaper path."""

import random
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from search.analysis.cheapest import to_goals
from search.errors import BadInput
from search.given import Pairs
from search.history import reasons
from search.history.snapshot import Snapshot
from search.history.timeline import Timeline
from search.problems.tiles.board import ordered, scrambled, spiral
from search.progress import ProgressReporter
from search.runner import Search
from search.setup import Setup
from search.trace import Status, Trace, Why

STEPS = {"small": 6, "medium": 9, "large": 12}
ALGORITHMS = ("astar", "local", "ucs", "bfs", "greedy", "dfs", "hill")
_TRIES, _TRIES_EACH = 250, 20
_FEWEST_STEPS = 3

Options = dict[str, str]


def _tiles(chance: random.Random, steps: int) -> Options:
    goal = chance.choice([spiral, spiral, ordered])(3, 3)
    start = scrambled(goal, chance.randint(steps // 2, steps), chance)
    heuristic = chance.choice(["misplaced", "misplaced", "manhattan", "manhattan", "misplaced-blank"])
    return {"start": start.text, "goal": goal.text, "heuristic": heuristic}


def _graph(chance: random.Random, steps: int) -> Options:
    """Columns of nodes from S to G. Edges join neighbours only, so that the picture is clear."""
    letters, height = iter("ABCDEFHJKLMNPQ"), 2 if steps < 8 else 3
    columns = [[next(letters) for _ in range(height)] for _ in range(3 + (steps > 9))]
    edges = [("S", name) for name in columns[0]] + [(name, "G") for name in columns[-1]]
    for left, right in pairwise(columns):
        edges += zip(left, right, strict=True)
        for row in range(height - 1):
            edges += chance.choice([[], [(left[row], right[row + 1])], [(left[row + 1], right[row])]])
    for column in columns:
        edges += [chance.choice([pair, pair[::-1]]) for pair in pairwise(column) if chance.random() < 0.6]
    lines = ["start S", "goal G", *(f"{tail} -> {head} {chance.randint(1, 7)}" for tail, head in edges)]
    problem = Setup([("problem", "graph"), ("source", "\n".join(lines))]).problem
    # Mostly admissible, and now and then not, so that asking is fair.
    too_high = chance.choice([*columns[0], *[""] * 2 * height])
    for state, cost in to_goals(problem):
        name = problem.text(state)
        lines.append(f"h {name} {cost + 1 if name == too_high else round(cost * chance.uniform(0.5, 1))}")
    for x, column in enumerate([["S"], *columns, ["G"]]):
        lines += [f"at {name} {130 * x} {110 * y - 55 * len(column)}" for y, name in enumerate(column)]
    return {"source": "\n".join(lines), "successors": "name"}


def _grid(chance: random.Random, steps: int) -> Options:
    width, height = 4 + steps // 4, 3 + steps // 6
    cells = chance.choices(".#3", [14, 4, 2], k=width * height)
    for letter, cell in zip("SG", chance.sample(range(len(cells)), 2), strict=True):
        cells[cell] = letter
    rows = ("".join(cells[first : first + width]) for first in range(0, len(cells), width))
    return {"source": "\n".join(rows), "diagonal": "none"}


def _river(chance: random.Random, steps: int) -> Options:
    pairs = chance.randint(2, 6)
    c = chance.randint(1, pairs)
    start = f"{chance.choice([pairs, pairs, c])},{c},{chance.randint(0, 1)}"
    return {"pairs": str(pairs), "boat": str(chance.randint(2, 4)), "start": start}


INVENTORS: dict[str, Callable[[random.Random, int], Options]] = {
    "tiles": _tiles,
    "graph": _graph,
    "grid": _grid,
    "river": _river,
}


class Lessons(NamedTuple):
    cheaper_path: bool
    change_of_branch: bool
    tie: bool


def lessons_in(setup: Setup, trace: Trace) -> Lessons:
    timeline, steps = Timeline(setup, trace), range(2, len(trace.taken) + 1)
    return Lessons(
        cheaper_path=Why.REPLACED in trace.removals[2::4],
        change_of_branch=any(trace.parent[node] != before for before, node in pairwise(trace.taken)),
        tie=any(reasons.choice(Snapshot(setup, timeline, step)).tied for step in steps),
    )


class Invented(NamedTuple):
    problems: list[Pairs]  # the most instructive first
    steps: int  # that each of them takes at least


def invent(
    reporter: ProgressReporter, kind: str, algorithm: str, size: str, seed: int, count: int
) -> Invented:
    """Different problems of equal length, which end with their last step if enough such turn up."""
    chance, steps = random.Random(f"{kind} {algorithm} {size} {seed}"), STEPS[size]
    by_length: dict[int, dict[Setup, int]] = defaultdict(dict)
    seen: set[Pairs] = set()
    tries = _TRIES + _TRIES_EACH * count
    for tried in range(tries):
        reporter.advance(tried / tries)
        setup = Setup({"problem": kind, "algorithm": algorithm, **INVENTORS[kind](chance, steps)}.items())
        search = Search(setup).advance(steps)
        scores, status = by_length[search.step], search.trace.status
        if (
            status in (Status.SOLVED, Status.RUNNING)
            and search.step >= _FEWEST_STEPS
            and setup.problem.identity not in seen
        ):
            seen.add(setup.problem.identity)
            scores[setup] = 2 * sum(lessons_in(setup, search.trace)) + (status is Status.SOLVED)
            # Only where costs differ can a cheaper path be expected so soon.
            best = 5 + 2 * (kind == "graph" and setup.repeats == "reopen")
            if sum(score >= best for score in by_length[steps].values()) >= count:
                break
    for length, scores in sorted(by_length.items(), reverse=True):
        if len(scores) >= count:
            return Invented(
                [setup.options for setup in sorted(scores, key=scores.__getitem__, reverse=True)[:count]],
                length,
            )
    raise BadInput(
        "Only %(count)s different exercises of this kind turned up. Try another size, problem or algorithm.",
        count=max(map(len, by_length.values())),
    )
