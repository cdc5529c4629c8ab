"""Drives a search: a step, many steps, or as far as a time budget allows."""

import time
from collections import deque
from collections.abc import Iterator
from itertools import islice

from search.engine import BestFirst
from search.setup import Setup
from search.trace import Node, Status, Trace

_SLICE_SECONDS = 0.02


class Search:
    """A paused search. It starts at step 0, with the start node on OPEN."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.trace = Trace()
        self._steps = _run(setup, self.trace)
        next(self._steps, None)

    @property
    def step(self) -> int:
        return len(self.trace.taken)

    @property
    def finished(self) -> bool:
        return self.trace.status is not Status.RUNNING

    def advance(self, steps: int | None = None) -> "Search":
        """Take this many more nodes from OPEN, or go to the end."""
        deque(islice(self._steps, steps), maxlen=0)
        return self

    def slices(self, until: int | None = None, budget: float = float("inf")) -> Iterator[None]:
        """Advance to step `until` or the end, pausing every few milliseconds for the caller.

        A search still running after `budget` seconds ends with the status `limit`.
        """
        size, deadline = 1, time.monotonic() + budget
        while not self.finished and (until is None or self.step < until):
            began = time.monotonic()
            if began > deadline:
                self.trace.status, self.trace.timed_out = Status.LIMIT, True
                self._steps = iter(())
                return
            self.advance(size if until is None else min(size, until - self.step))
            size = size * 2 if time.monotonic() - began < _SLICE_SECONDS else max(1, size // 2)
            yield


def _run(setup: Setup, trace: Trace) -> Iterator[Node]:
    loop = BestFirst(setup, trace)
    trace.status = Status.UNSOLVABLE if setup.refused else (yield from loop.steps())
