"""What the worker processes do. Only an export makes one import Flask."""

import random
from collections.abc import Callable, Sequence
from functools import partial

from search.analysis import comparison
from search.analysis.analyst import Shortest, Truth, analyst_of
from search.analysis.audit import Audit, audit
from search.errors import TooLarge
from search.given import Pairs
from search.history.timeline import Timeline
from search.problems.tiles.board import Board
from search.problems.tiles.difficulty import at_distance
from search.progress import Meter
from search.report import report
from search.runner import Search
from search.setup import Setup
from webapp.exports import svg_to_png as raster
from webapp.exports.batch import Result, batch_results, line_of
from webapp.exports.batch_reader import read_batch
from webapp.exports.optimal import optimal_result
from webapp.exports.solve import Wanted, solve_output
from webapp.jobs.progress import GaugeMeter


def build_timeline(meter: GaugeMeter, setup: Setup) -> Timeline:
    return Timeline(setup, _search(meter, setup).trace)


def solve(meter: GaugeMeter, setup: Setup, wanted: Wanted) -> bytes:
    meter.gauge.until = wanted.step
    return solve_output(setup, _search(meter, setup).trace, wanted)


def solve_batch(meter: GaugeMeter, options: Pairs, batch: str, node_cap: int, wanted: Wanted) -> str:
    meter.gauge.until = wanted.step
    return _lines(
        options, batch, lambda setup: report(setup, _search(meter, setup).trace, wanted.with_trace), node_cap
    )


def optimal_batch(meter: Meter, options: Pairs, batch: str, node_cap: int) -> str:
    return _lines(options, batch, partial(optimal_result, meter), node_cap)


def _lines(options: Pairs, batch: str, answer: Callable[[Setup], Result], node_cap: int) -> str:
    """As JSON lines, all within the one time budget."""
    lines, traced = [], 0
    for result in batch_results(read_batch(batch, options), options, answer, node_cap):
        traced += len(result.get("nodes", ()))
        if traced > node_cap:
            raise TooLarge("The traces of a batch can hold at most %(limit)s nodes.", limit=f"{node_cap:,}")
        lines.append(line_of(result, "json"))
    return "".join(lines)


def png(meter: Meter, drawing: str) -> bytes:
    return raster.png(drawing)


def audited(meter: Meter, options: Pairs, against: str) -> Audit:
    setup = Setup(options)
    return audit(setup, setup.changed({"heuristic": against}).problem if against else None, meter)


def truth(meter: Meter, options: Pairs) -> Truth:
    return analyst_of(Setup(options).problem).truth(meter)


def shortest(meter: Meter, setup: Setup) -> Shortest:
    return analyst_of(setup.problem).shortest(setup, meter)


def estimate(meter: Meter, setup: Setup) -> int:
    setup.problem.prepare(meter)
    return setup.problem.estimate(setup.problem.start)


def shuffle(meter: Meter, goal: Board, distance: int, seed: int) -> Board:
    return at_distance(goal, distance, random.Random(seed), meter)


def exclusive(meter: Meter, setups: Sequence[Setup]) -> list[comparison.Exclusive]:
    return comparison.exclusive(setups, meter)


def race(meter: Meter, setups: Sequence[Setup]) -> list[comparison.Finish]:
    return comparison.race(setups, meter)


def experiment(
    meter: Meter, setups: Sequence[Setup], depths: Sequence[int], boards: int, seed: int
) -> list[dict[int, comparison.Mean]]:
    return comparison.experiment(setups, depths, boards, seed, meter)


def _search(meter: GaugeMeter, setup: Setup) -> Search:
    setup.problem.prepare(meter)
    meter.report(0)
    search, gauge = Search(setup), meter.gauge
    for _ in search.slices(lambda: gauge.until, meter.seconds_left):
        gauge.step, gauge.nodes = search.step, len(search.trace.state)
    return search
