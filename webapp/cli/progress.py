"""Progress on a terminal. If standard error is a file or a pipe, nothing is written."""

import sys
import time
from math import inf
from typing import Self

import click

from search.progress import ProgressReporter, Stage

QUIET_SECONDS = 0.3  # work shorter than this shows no progress


class TerminalReporter(ProgressReporter):
    def __init__(self, seconds: float = inf) -> None:
        super().__init__(seconds)
        self._start_time, self._line = time.monotonic(), ""

    def report(self, share: float, stage: Stage = Stage.WORKING, bound: int = 0) -> None:
        lines = {
            Stage.WORKING: f"{share:.0%}",
            Stage.TABLES: f"building pattern databases, once: {share:.0%}",
            Stage.PROVING: f"no path costs less than {bound}",
        }
        self.show(lines[stage])

    def show(self, line: str) -> None:
        if line != self._line and time.monotonic() - self._start_time > QUIET_SECONDS and sys.stderr.isatty():
            click.echo(f"\r{line:{len(self._line)}}" + "\r" * (not line), nl=False, err=True)
            self._line = line

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.show("")
