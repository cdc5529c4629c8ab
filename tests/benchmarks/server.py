"""One student on a real server, over loopback HTTP."""

import os
import random
import subprocess
import sys
import time
from contextlib import ExitStack
from http.client import HTTPConnection
from statistics import median
from urllib.parse import urlencode

from search.algorithms import ALGORITHMS
from search.options import OPTIONS
from tests.benchmarks.harness import ENDLESS_15, HARDEST_8, Student, running_server, timed
from tests.support.large_problems import large_graph, large_map
from tests.support.searches import LECTURE


def largest_reply(address, options):
    """The largest reply among the last 60 steps and 60 random ones."""
    student, chance = Student(address, options), random.Random(3)
    last = student.reach("end")
    steps = [*range(max(0, last - 60), last), *(chance.randint(0, last) for _ in range(60))]
    kilobytes = max(len(student.ask(step)) for step in steps) / 1000
    return f"{kilobytes:.0f} KB", kilobytes <= 40


def reply_size():
    """The largest reply to a step; target 40 KB"""
    with running_server() as address:
        yield "lecture example", *largest_reply(address, LECTURE)
        yield "hardest 8-puzzle", *largest_reply(address, HARDEST_8)
        for algorithm in ALGORITHMS:
            for ties in OPTIONS["ties"].choices:
                options = {**ENDLESS_15, "algorithm": algorithm, "ties": ties}
                yield f"1,000,000 nodes, {algorithm}, {ties}", *largest_reply(address, options)
        for name, options in (("512×512 map", large_map()), ("500-node graph", large_graph())):
            for algorithm in ("astar", "ucs", "dfs"):
                yield f"{name}, {algorithm}", *largest_reply(address, options | {"algorithm": algorithm})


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
