"""A cache of timelines, shared by everyone with the same setup and bounded by bytes.

A small search stays paused here, and a request continues it for a few milliseconds. A larger one is run
by a worker, past the step that is wanted. Any entry can be evicted and rebuilt.
"""

import threading
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass, field

from cachetools import LRUCache, TTLCache

from search.history.timeline import Timeline
from search.progress import Stage
from search.runner import Search
from search.setup import Setup
from webapp.jobs.pool import Busy, Job, Pool
from webapp.jobs.progress import TO_THE_END, JobProgress
from webapp.loading.pending import Pending
from webapp.loading.results import INLINE_WAIT_SECONDS
from webapp.loading.setups import bytes_held
from webapp.loading.tasks import build_timeline
from webapp.views.language import _

REQUEST_SECONDS = 0.008  # of searching in a request thread
HAND_OVER_NODES = 300  # a live search this large has a worker compute ahead
LIVE_NODES = 3000  # and it stops growing here
LOOK_AHEAD, SLOW_LOOK_AHEAD = 2000, 16  # steps computed past the one that a reader wants
_LIVE_BYTES_PER_NODE, _OVERHEAD_BYTES = 400, 20_000


@dataclass
class _Entry:
    timeline: Timeline
    live: Search | None
    setup_bytes: int  # the cache's key keeps the problem alive
    lock: threading.Lock = field(default_factory=threading.Lock)

    def covers(self, step: int) -> bool:
        return self.timeline.finished or step <= self.timeline.last_step


@dataclass
class _Building:
    job: Job[Timeline]
    wanted: dict[str, int] = field(default_factory=dict)  # the step that each reader waits for
    stored: "Future[None]" = field(default_factory=Future)


class Timelines:
    def __init__(self, pool: Pool, capacity: int) -> None:
        self._pool, self._capacity = pool, capacity
        self._entries: LRUCache[Setup, _Entry] = LRUCache(capacity, getsizeof=self._size)
        self._building: dict[Setup, _Building] = {}
        self._errors: TTLCache[tuple[Setup, str], BaseException] = TTLCache(100, ttl=30)  # by reader
        self._lock = threading.RLock()

    def reach(self, setup: Setup, step: int, reader: str) -> Timeline | Pending:
        """A timeline that holds this step (or ends before it), or the progress towards one."""
        entry = self._extend(setup, step)
        if entry and entry.covers(step):
            self._compute_ahead(setup, entry, step)
            return entry.timeline
        with self._lock:
            if error := self._errors.pop((setup, reader), None):
                raise error
            is_new = setup not in self._building
            building = self._building.get(setup) or self._build(setup, _beyond(setup, step))
            building.wanted[reader] = step
            self._pool.prioritize(building.job)
            building.job.progress.until = _beyond(setup, max(building.wanted.values()))
        if is_new and wait([building.stored], INLINE_WAIT_SECONDS).done:
            return self.reach(setup, step, reader)
        return _pending(setup, step, building.job.progress)

    def ahead(self, setup: Setup, step: int) -> Timeline | None:
        """A timeline that holds this step, if no worker is needed for it."""
        entry = self._extend(setup, step)
        return entry.timeline if entry and entry.covers(step) else None

    def cached(self, setup: Setup) -> Timeline | None:
        """The cached timeline, or a new one with step 0. None if even the start's h needs a worker."""
        entry = self._extend(setup, 0)
        return entry.timeline if entry else None

    def cancel(self, setup: Setup, reader: str) -> int | None:
        """Stop a reader's job. Returns the step it had got to, unless others still wait for it."""
        with self._lock:
            building = self._building.get(setup)
            if building is None:
                return None
            building.wanted.pop(reader, None)
            if building.wanted:
                return None
            progress = building.job.progress
            progress.until = progress.step + _look_ahead(setup)
            return progress.step

    def _extend(self, setup: Setup, step: int) -> _Entry | None:
        with self._lock:
            entry = self._entries.get(setup)
        if entry is None:
            if setup.problem.slow:
                return None
            search = Search(setup)
            search.advance_within(_next_stop(0), REQUEST_SECONDS / 8, LIVE_NODES)
            with self._lock:
                fresh = _Entry(Timeline(setup, search.trace), search, bytes_held(setup))
                entry = self._entries.setdefault(setup, fresh)
        if not entry.covers(step):
            with entry.lock:
                if live := entry.live:
                    live.advance_within(step, REQUEST_SECONDS, LIVE_NODES)
                    if live.finished or live.step >= step:
                        live.advance_within(_next_stop(step), REQUEST_SECONDS / 8, LIVE_NODES)
                        self._store(
                            setup, entry, Timeline(setup, live.trace), None if live.finished else live
                        )
                    else:
                        entry.live = None  # too far for a request; a worker takes it from here
        return entry

    def _compute_ahead(self, setup: Setup, entry: _Entry, step: int) -> None:
        timeline = entry.timeline
        if timeline.finished or (entry.live and len(timeline.g) < HAND_OVER_NODES):
            return
        if timeline.last_step - step > _look_ahead(setup) // 2:
            return
        with self._lock, suppress(Busy):
            if setup not in self._building:
                # Doubling keeps the total work linear in the steps read.
                self._build(setup, 2 * timeline.last_step + _look_ahead(setup), ahead=True)

    def _build(self, setup: Setup, until: int, ahead: bool = False) -> _Building:
        job = self._pool.submit(build_timeline, setup, until=until, ahead=ahead)
        building = self._building[setup] = _Building(job)
        job.outcome.add_done_callback(lambda _done: self._finish(setup, building))
        return building

    def _finish(self, setup: Setup, building: _Building) -> None:
        with self._lock:
            if error := building.job.outcome.exception():
                self._errors.update({(setup, reader): error for reader in building.wanted})
            else:
                timeline = building.job.outcome.result()
                entry = self._entries.setdefault(setup, _Entry(timeline, None, bytes_held(setup)))
                self._store(setup, entry, timeline, None)
            del self._building[setup]
        building.stored.set_result(None)

    def _store(self, setup: Setup, entry: _Entry, timeline: Timeline, live: Search | None) -> None:
        with self._lock:
            if timeline.last_step > entry.timeline.last_step:
                entry.timeline, entry.live = timeline, live
                self._entries[setup] = entry  # so that the cache updates its size
            elif timeline.finished and not entry.timeline.finished:
                entry.timeline, entry.live = entry.timeline.with_ending_of(timeline), None

    def _size(self, entry: _Entry) -> int:
        live = len(entry.live.trace.state) * _LIVE_BYTES_PER_NODE if entry.live else 0
        # One timeline larger than the whole cache is still kept, alone, or its reader would wait for ever.
        return min(self._capacity, entry.timeline.nbytes + live + entry.setup_bytes + _OVERHEAD_BYTES)


def _pending(setup: Setup, step: int, progress: JobProgress) -> Pending:
    if progress.stage == Stage.TABLES:
        return Pending.of(progress)
    share = max(progress.step / max(step, 1), progress.nodes / setup.node_limit)
    return Pending(_("Searching…"), min(100, int(100 * share)), progress.step, progress.nodes)


def _next_stop(step: int) -> int:
    """How far to continue a small search. Indexing costs more than searching, so it is done rarely."""
    return 2 * step + 40


def _look_ahead(setup: Setup) -> int:
    return SLOW_LOOK_AHEAD if setup.problem.slow else LOOK_AHEAD


def _beyond(setup: Setup, step: int) -> int:
    return min(TO_THE_END, step + step // 8 + _look_ahead(setup))
