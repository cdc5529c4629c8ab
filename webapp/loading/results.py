"""A cache of workers' results, bounded by bytes. Each is computed once, however many ask for it."""

import sys
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import wait
from copy import copy
from functools import partial
from typing import Any, TypeVar

from cachetools import LRUCache

from search.setup import Setup
from webapp.jobs.pool import Job, Pool, Requester, WorkerLost, current_requester
from webapp.jobs.progress import ABANDONED
from webapp.loading.pending import Pending
from webapp.loading.setups import bytes_held

Result = TypeVar("Result")

INLINE_WAIT_SECONDS = 0.07  # for a new job, before showing progress instead
_UNPOLLED_SECONDS = 5  # without a poll, after which a job gives up its worker


class Results:
    def __init__(self, pool: Pool, capacity: int) -> None:
        self._pool = pool
        self._done: LRUCache[Hashable, Job[Any]] = LRUCache(capacity, lambda job: min(capacity, job.size))
        self._running: dict[Hashable, Job[Any]] = {}
        self._polls: dict[Hashable, dict[Requester, float]] = {}
        self._lock = threading.RLock()

    def get(self, task: Callable[..., Result], *arguments: Hashable, ahead: bool = False) -> Result | Pending:
        """The result of `task(reporter, *arguments)`, or its progress. Raises Busy, or what the task raised.

        Nobody polls for work done `ahead`, so it is never cancelled, and this call does not wait for it.
        """
        key = (task, *arguments)
        with self._lock:
            job = self._done.get(key) or self._running.get(key)
            if is_new := job is None:
                self._cancel_unpolled(task)
                job = self._running[key] = self._pool.submit(task, *arguments, ahead=ahead)
                job.outcome.add_done_callback(partial(self._finish, key, job))
            if key in self._running and not ahead:
                self._polls.setdefault(key, {})[current_requester.get()] = time.monotonic()
        assert job
        if not wait([job.outcome], INLINE_WAIT_SECONDS if is_new and not ahead else 0).done:
            return Pending.of(job.progress)
        if isinstance(error := job.outcome.exception(), WorkerLost):
            with self._lock:
                self._done.pop(key, None)  # so that asking again tries again
        if error:
            raise copy(error)
        result: Result = job.outcome.result()
        return result

    def _cancel_unpolled(self, task: Callable[..., object]) -> None:
        """Cancel jobs that nobody polls, and this requester's oldest such task if their queue is full."""
        now, me = time.monotonic(), current_requester.get()
        mine = [key for key, polls in self._polls.items() if list(polls) == [me] and key[0] is task]  # type: ignore[index]
        superseded = mine[:1] if len(mine) >= me.places - 1 else []
        for key, polls in list(self._polls.items()):
            if key in superseded or now - max(polls.values()) > _UNPOLLED_SECONDS:
                self._running.pop(key).progress.until = ABANDONED
                del self._polls[key]

    def _finish(self, key: tuple[Any, ...], job: Job[Any], _: object) -> None:
        with self._lock:
            if self._running.get(key) is job:
                del self._running[key]
                self._polls.pop(key, None)
                job.size = 3 * job.size + _size_of(key) + 2000
                self._done[key] = job


def _size_of(thing: object) -> int:
    if isinstance(thing, tuple):
        return sum(map(_size_of, thing))
    return bytes_held(thing) if isinstance(thing, Setup) else sys.getsizeof(thing)
