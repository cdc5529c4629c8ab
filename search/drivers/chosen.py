"""“I choose”: the student's nodes are taken first, and then A* continues."""

from collections.abc import Iterator
from itertools import islice

from search.engine import BestFirst, Steps
from search.errors import BadInput, blaming
from search.frontier import Frontier
from search.setup import Setup
from search.trace import Node, Trace


def as_chosen(setup: Setup, trace: Trace) -> Steps:
    # A trial run, so that an invalid choice is rejected at once and not in the middle of a run.
    for _ in islice(_steps(setup, Trace(setup.problem)), len(setup.choices)):
        pass
    return _steps(setup, trace)


def _steps(setup: Setup, trace: Trace) -> Steps:
    loop = BestFirst(setup, trace)
    loop.heads = _chosen_first(loop.OPEN, setup.choices)
    return loop.steps()


def _chosen_first(OPEN: Frontier, choices: list[Node]) -> Iterator[Node]:
    taken = set[Node]()
    for step, node in enumerate(choices, 1):
        if node >= len(OPEN.trace.state) or node in OPEN.removed or node in taken:
            with blaming("choices"):
                raise BadInput("Node %(node)s is not on OPEN at step %(step)s.", node=node, step=step)
        taken.add(node)
        yield node
    yield from (node for node in OPEN.lowest_first() if node not in taken)
