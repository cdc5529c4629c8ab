"""One student on a real server, over loopback HTTP."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from http.client import HTTPConnection
from statistics import median
from urllib.parse import urlencode

from tests.benchmarks.harness import ENDLESS_15, HARDEST_8, Student, running_server, timed
from tests.support.searches import LECTURE


def busy_machine():
    """Run to end beside a busy program on every core, over the same on a quiet machine; target 5×"""

    def run_to_end(limit):
        student = Student(address, {**ENDLESS_15, "node-limit": limit})
        return timed(lambda: student.reach("end"))

    spin = [sys.executable, "-c", "import time\nend = time.time() + 60\nwhile time.time() < end: pass"]
    with running_server() as address, ExitStack() as programs:
        quiet = run_to_end(200_000)
        for _ in range(os.cpu_count()):
            programs.callback(programs.enter_context(subprocess.Popen(spin)).kill)
        busy = run_to_end(200_001)
        yield "200,000 nodes", f"{busy:.1f} s over {quiet:.1f} s, {busy / quiet:.1f}×", busy <= 5 * quiet


def stalls():
    """The longest wait for a step while pressing on into new ground, 30 presses a second; target 100 ms"""
    with running_server() as address:
        for algorithm, first in (("astar", 0), ("dfs", 0), ("astar", 200_000), ("bfs", 100_000)):
            student = Student(address, {**ENDLESS_15, "algorithm": algorithm})
            student.reach(first)
            # From a deep link, the first thousand steps are already in hand; start where they run low.
            first += first // 8 + 900 if first else 0
            waits = []
            for step in range(first, first + 400):
                waits.append(timed(lambda step=step, student=student: student.reach(step)) * 1000)
                time.sleep(1 / 30)
            yield (
                f"{algorithm} from step {first:,}",
                f"median {median(waits):.1f} ms, longest {max(waits):.0f} ms",
                max(waits) <= 100,
            )


def api():
    """/api/solve, median of 5; no target"""
    with running_server() as address:
        connection = HTTPConnection(address, timeout=120)

        def call(options):
            connection.request("GET", "/api/solve?" + urlencode(options))
            return connection.getresponse().read()

        for name, options in (("lecture example", LECTURE), ("hardest 8-puzzle", HARDEST_8)):
            yield (
                name,
                f"{median(timed(lambda options=options: call(options)) for _ in range(5)) * 1000:.1f} ms",
                True,
            )
