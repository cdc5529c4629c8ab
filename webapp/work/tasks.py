"""What the worker processes do. Nothing here imports Flask."""

from search.history.timeline import Timeline
from search.runner import Search
from search.setup import Setup
from webapp.formats import solve_output
from webapp.work.gauge import Gauge


def build_timeline(gauge: Gauge, setup: Setup, budget: float) -> Timeline:
    return Timeline(setup, _search(gauge, setup, budget).trace)


def solve(gauge: Gauge, setup: Setup, budget: float, with_trace: bool) -> bytes:
    return solve_output(setup, _search(gauge, setup, budget).trace, "json", with_trace).encode()


def _search(gauge: Gauge, setup: Setup, budget: float) -> Search:
    search = Search(setup)
    for _ in search.slices(lambda: gauge.until, budget):
        gauge.step, gauge.nodes = search.step, len(search.trace.state)
    return search
