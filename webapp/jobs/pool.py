"""Warm worker processes, a bounded and fair queue of jobs for them, and each job's progress."""

import logging
import multiprocessing
import os
import pickle
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar
from ctypes import Array, c_double
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Generic, NamedTuple, TypeVar

from cachetools import LRUCache
from pebble import ProcessPool

from search.errors import BadInput
from webapp.jobs.priority import LoadMonitor, giving_way, leave_one_core
from webapp.jobs.progress import ABANDONED, TO_THE_END, JobProgress, JobReporter

Result = TypeVar("Result")

QUEUE_LENGTH = 48
_GRACE_SECONDS = 60  # past a job's own budget, for indexing and writing; then it is killed

log = logging.getLogger(__name__)


class Busy(Exception):
    """The queue is full, or the asker has their share of it."""


class WorkerLost(Exception):
    """A job's process died, or was killed for running far too long."""


class Requester(NamedTuple):
    """Whom a job is for, and how many places in the queue they may hold."""

    name: str
    places: int


NOBODY = Requester("", QUEUE_LENGTH // 2)  # work done ahead, which no one is waiting for yet
current_requester = ContextVar("asker", default=NOBODY)


class Job(Generic[Result]):
    def __init__(self, slot: int, progress: JobProgress, owner: Requester, call: tuple[Any, ...]) -> None:
        self.slot, self.progress, self.owner, self.call = slot, progress, owner, call
        self.outcome: Future[Result] = Future()  # raises BadInput or WorkerLost
        self.started = False
        self.size = 0  # of its result, in bytes


class Pool:
    """Askers take turns, and no asker has every worker at once."""

    def __init__(self, workers: int, time_budget: float, tasks_module: str) -> None:
        """Each worker imports `tasks_module` when it starts, so that its first job is quick."""
        self.time_budget, self._workers = time_budget, workers
        self.load_monitor = LoadMonitor()
        context = multiprocessing.get_context("spawn")
        self._progress = context.RawArray(JobProgress, QUEUE_LENGTH)
        self._jobs: dict[int, Job[Any]] = {}  # by slot, oldest first
        self._last_turn: LRUCache[Requester, float] = LRUCache(1000)
        self._lock = threading.RLock()
        self._folder = TemporaryDirectory(prefix="searchlab-", ignore_cleanup_errors=True)
        self._new_pool: Callable[[], ProcessPool] = lambda: ProcessPool(
            workers, 0, _prepare, [self._progress, self.load_monitor.class_until, tasks_module], context
        )
        self._pool = self._new_pool()
        self._closed = False

    def warm(self) -> None:
        """Start the processes now, so that the first long search does not wait for them."""
        self._pool.schedule(os.getpid)

    def submit(
        self, task: Callable[..., Result], *arguments: Any, until: int = TO_THE_END, ahead: bool = False
    ) -> Job[Result]:
        """Run `task(reporter, *arguments)` for the current asker, or `ahead` of any need. Raises Busy."""
        owner = NOBODY if ahead else current_requester.get()
        with self._lock:
            held = sum(job.owner == owner and job.progress.until != ABANDONED for job in self._jobs.values())
            if len(self._jobs) >= (NOBODY.places if ahead else QUEUE_LENGTH) or held >= owner.places:
                raise Busy
            slot = min(set(range(QUEUE_LENGTH)) - set(self._jobs))
            self._progress[slot] = JobProgress(until)
            job = self._jobs[slot] = Job[Result](slot, self._progress[slot], owner, (task, *arguments))
        self._dispatch()
        return job

    def prioritize(self, job: Job[Any]) -> None:
        """A job begun ahead of need is now waited for."""
        with self._lock:
            if job.owner == NOBODY and not job.started:
                job.owner = current_requester.get()
        self._dispatch()

    def close(self) -> None:
        self._closed = True
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()
        self._folder.cleanup()

    def _dispatch(self) -> None:
        while not self._closed:
            with self._lock:
                if (job := self._next()) is None:
                    return
                job.started, self._last_turn[job.owner] = True, time.monotonic()
                if not self._pool.active:  # Pebble gives up if a worker dies while it holds their shared pipe
                    self._pool.stop()  # type: ignore[no-untyped-call]
                    self._pool = self._new_pool()
                arguments = [job.slot, self._path(job), self.time_budget, *job.call]
                running = self._pool.schedule(
                    _work, args=arguments, timeout=self.time_budget + _GRACE_SECONDS
                )
            running.add_done_callback(partial(self._collect, job))

    def _next(self) -> Job[Any] | None:
        running = Counter(job.owner for job in self._jobs.values() if job.started)
        if running.total() >= self._workers:
            return None
        waiting = (job for job in self._jobs.values() if not job.started)
        return min(
            (job for job in waiting if running[job.owner] < max(1, self._workers - 1)),
            key=lambda job: (job.owner == NOBODY, self._last_turn.get(job.owner, 0)),
            default=None,
        )

    def _path(self, job: Job[Any]) -> Path:
        return Path(self._folder.name, str(job.slot))

    def _collect(self, job: Job[Any], done: "Future[None]") -> None:
        job.progress = JobProgress.from_buffer_copy(job.progress)  # the slot will serve another job
        path = self._path(job)
        try:
            done.result()
            with path.open("rb") as file:
                result, job.size = pickle.load(file), file.tell()
        except Exception as error:
            if not self._closed:
                log.error("A job was lost with its worker", exc_info=error)
            result = WorkerLost()
        path.unlink(missing_ok=True)
        with self._lock:
            del self._jobs[job.slot]
        self._dispatch()
        (job.outcome.set_exception if isinstance(result, Exception) else job.outcome.set_result)(result)


_progress: Array[JobProgress]
_class_until: c_double


def _prepare(gauges: Array[JobProgress], class_until: c_double, tasks_module: str) -> None:
    global _progress, _class_until
    _progress, _class_until = gauges, class_until
    leave_one_core()
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    import_module(tasks_module)


def _end_with_the_server() -> None:
    """Even one that was killed, and could not stop its workers."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _work(slot: int, path: Path, seconds: float, task: Callable[..., object], *arguments: Any) -> None:
    reporter = JobReporter(_progress[slot], seconds)
    try:
        reporter.advance(0)  # it may have been abandoned while it waited
        result = giving_way(_class_until, partial(task, reporter, *arguments))
    except BadInput as refusal:
        result = refusal
    # Through a file, not the pool's pipe: reading one lets the server's other threads run.
    with path.open("wb") as file:
        pickle.dump(result, file, protocol=5)
