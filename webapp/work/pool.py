"""Warm worker processes, a bounded queue of jobs for them, and each job's progress."""

import logging
import multiprocessing
import os
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import Future
from ctypes import Array
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Generic, TypeVar

from pebble import ProcessPool

from webapp.work.gauge import TO_THE_END, Gauge

Result = TypeVar("Result")

QUEUE_LENGTH = 32
_GRACE_SECONDS = 60  # past a job's own budget, for indexing and writing; then it is killed

log = logging.getLogger(__name__)


class Busy(Exception):
    """The queue is full."""


class WorkerLost(Exception):
    """A job's process died, or was killed for running far too long."""


class Job(Generic[Result]):
    def __init__(self, gauge: Gauge) -> None:
        self.gauge = gauge
        self.outcome: Future[Result] = Future()


class Pool:
    def __init__(self, workers: int, time_budget: float) -> None:
        self.time_budget = time_budget
        context = multiprocessing.get_context("spawn")
        self._gauges = context.RawArray(Gauge, QUEUE_LENGTH)
        self._free = list(range(QUEUE_LENGTH))
        self._lock = threading.Lock()
        self._folder = TemporaryDirectory(prefix="searchlab-", ignore_cleanup_errors=True)
        self._new_pool: Callable[[], ProcessPool] = lambda: ProcessPool(
            workers, 0, _prepare, [self._gauges], context
        )
        self._pool = self._new_pool()
        self._closed = False

    def warm(self) -> None:
        """Start the processes now, so that the first long search does not wait for them."""
        self._pool.schedule(os.getpid)

    def submit(
        self, task: Callable[..., Result], *arguments: Any, until: int = TO_THE_END, reserve: int = 0
    ) -> Job[Result]:
        """Run `task(gauge, *arguments)`. Raises Busy unless more than `reserve` places are free."""
        with self._lock:
            if len(self._free) <= reserve:
                raise Busy
            slot = self._free.pop()
            if not self._pool.active:  # Pebble gives up if a worker dies while it holds their shared pipe
                self._pool.stop()  # type: ignore[no-untyped-call]
                self._pool = self._new_pool()
        self._gauges[slot] = Gauge(0, 0, until)
        job: Job[Result] = Job(self._gauges[slot])
        path = Path(self._folder.name, str(slot))
        running = self._pool.schedule(
            _work, args=[slot, path, task, arguments], timeout=self.time_budget + _GRACE_SECONDS
        )
        running.add_done_callback(lambda done: self._collect(done, job, slot, path))
        return job

    def close(self) -> None:
        self._closed = True
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()
        self._folder.cleanup()

    def _collect(self, done: "Future[None]", job: Job[Any], slot: int, path: Path) -> None:
        job.gauge = Gauge.from_buffer_copy(job.gauge)  # the slot is about to serve another job
        try:
            done.result()
            with path.open("rb") as file:
                job.outcome.set_result(pickle.load(file))
        except Exception as error:
            if not self._closed:
                log.error("A job was lost with its worker", exc_info=error)
            job.outcome.set_exception(WorkerLost())
        finally:
            path.unlink(missing_ok=True)
            self._free.append(slot)


_gauges: Array[Gauge]


def _prepare(gauges: Array[Gauge]) -> None:
    global _gauges
    _gauges = gauges
    if hasattr(os, "nice"):
        os.nice(10)  # a click must not wait for someone's long search
    import_module("webapp.work.tasks")


def _work(slot: int, path: Path, task: Callable[..., object], arguments: tuple[Any, ...]) -> None:
    result = task(_gauges[slot], *arguments)
    # Through a file, not the pool's pipe: reading one lets the server's other threads run.
    with path.open("wb") as file:
        pickle.dump(result, file, protocol=5)
