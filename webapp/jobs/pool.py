"""Worker processes for long work, a bounded and fair queue of jobs, and each job's progress."""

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
from webapp.jobs.priority import LoadMonitor, lower_worker_priority, run_yielding_to_class
from webapp.jobs.progress import ABANDONED, TO_THE_END, JobProgress, JobReporter

Result = TypeVar("Result")

QUEUE_LENGTH = 48
_GRACE_SECONDS = 60  # extra time after a job's budget, to index and write its result; then it is killed

log = logging.getLogger(__name__)


class Busy(Exception):
    """The queue is full, or the requester already holds all the places that they may."""


class WorkerLost(Exception):
    """A job's process died, or was killed for running far too long."""


class Requester(NamedTuple):
    """Who asked for a job, and how many places in the queue they may hold."""

    name: str
    places: int


NOBODY = Requester("", QUEUE_LENGTH // 2)  # owns the jobs that start before anyone waits for them
current_requester = ContextVar("requester", default=NOBODY)


class Job(Generic[Result]):
    """One call of a task, queued or running. `slot` is its index in the shared array of progress."""

    def __init__(self, slot: int, progress: JobProgress, owner: Requester, call: tuple[Any, ...]) -> None:
        self.slot, self.progress, self.owner, self.call = slot, progress, owner, call
        self.outcome: Future[Result] = Future()  # raises BadInput or WorkerLost
        self.started = False
        self.size = 0  # of its result, in bytes


class Pool:
    """Runs jobs in worker processes.

    Requesters take turns. If there are several workers, one requester never has all of them.
    """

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
            workers, 0, _init_worker, [self._progress, self.load_monitor.class_until, tasks_module], context
        )
        self._pool = self._new_pool()
        self._closed = False

    def warm(self) -> None:
        """Starts the processes now, so that the first long search does not wait for them."""
        self._pool.schedule(os.getpid)

    def submit(
        self, task: Callable[..., Result], *arguments: Any, until: int = TO_THE_END, ahead: bool = False
    ) -> Job[Result]:
        """Queues `task(reporter, *arguments)` for the current requester. Raises Busy if there is no place.

        A search stops at step `until`. With `ahead`, nobody is waiting for the result yet, so the job
        starts only after the jobs that somebody is waiting for.
        """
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
        """If `job` was submitted with `ahead` and has not started, gives it to the current requester."""
        with self._lock:
            if job.owner == NOBODY and not job.started:
                job.owner = current_requester.get()
        self._dispatch()

    def close(self) -> None:
        """Stops the workers and deletes their files."""
        self._closed = True
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()
        self._folder.cleanup()

    def _dispatch(self) -> None:
        """Starts queued jobs until no more can start."""
        while not self._closed:
            with self._lock:
                if (job := self._next_job()) is None:
                    return
                job.started, self._last_turn[job.owner] = True, time.monotonic()
                if not self._pool.active:  # Pebble stops if a worker dies while it is using the shared pipe
                    self._pool.stop()  # type: ignore[no-untyped-call]
                    self._pool = self._new_pool()
                arguments = [job.slot, self._result_path(job), self.time_budget, *job.call]
                running = self._pool.schedule(
                    _run_job, args=arguments, timeout=self.time_budget + _GRACE_SECONDS
                )
            running.add_done_callback(partial(self._collect, job))

    def _next_job(self) -> Job[Any] | None:
        """The oldest queued job of the requester whose last turn was longest ago, if one can start."""
        running = Counter(job.owner for job in self._jobs.values() if job.started)
        if running.total() >= self._workers:
            return None
        waiting = (job for job in self._jobs.values() if not job.started)
        return min(
            (job for job in waiting if running[job.owner] < max(1, self._workers - 1)),
            key=lambda job: (job.owner == NOBODY, self._last_turn.get(job.owner, 0)),
            default=None,
        )

    def _result_path(self, job: Job[Any]) -> Path:
        return Path(self._folder.name, str(job.slot))

    def _collect(self, job: Job[Any], done: "Future[None]") -> None:
        """Reads a finished job's result, frees its slot and sets its outcome."""
        job.progress = JobProgress.from_buffer_copy(job.progress)  # another job will reuse the slot
        path = self._result_path(job)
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


# Shared memory. These are set only in a worker process, by `_init_worker`.
_progress: Array[JobProgress]
_class_until: c_double


def _init_worker(progress_array: Array[JobProgress], class_until: c_double, tasks_module: str) -> None:
    global _progress, _class_until
    _progress, _class_until = progress_array, class_until
    lower_worker_priority()
    threading.Thread(target=_exit_with_server, daemon=True).start()
    import_module(tasks_module)


def _exit_with_server() -> None:
    """Ends this worker when the server ends. A server that is killed cannot stop its workers itself."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _run_job(slot: int, path: Path, seconds: float, task: Callable[..., object], *arguments: Any) -> None:
    """Runs in a worker. Writes the task's result, or the BadInput that it raised, to `path`."""
    reporter = JobReporter(_progress[slot], seconds)
    try:
        reporter.advance(0)  # it may have been abandoned while it waited
        result = run_yielding_to_class(_class_until, partial(task, reporter, *arguments))
    except BadInput as error:
        result = error
    # The server's other threads can run while it reads a file, but not while it unpickles from the pipe.
    with path.open("wb") as file:
        pickle.dump(result, file, protocol=5)
