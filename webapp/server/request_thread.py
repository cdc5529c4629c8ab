"""One thread that takes requests in turn, and is replaced whenever a request keeps it.

Threads that run Python at once only fight over the interpreter's lock: under a class's load, eight of
them made replies ten times slower than one.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from math import inf
from queue import SimpleQueue
from typing import Any, TypeVar

Result = TypeVar("Result")

_TURN_SECONDS = 0.012
_MOST_THREADS = 32


class RequestThread:
    def __init__(self) -> None:
        self._queue: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._threads = threading.BoundedSemaphore(_MOST_THREADS)
        self._is_watched = False
        self._replace_thread()

    async def run(self, call: Callable[[], Result]) -> Result:
        loop = asyncio.get_running_loop()
        reply: asyncio.Future[Result] = loop.create_future()

        def settle(how: Callable[[Any], None], outcome: object) -> None:
            if not reply.cancelled():
                how(outcome)

        def work() -> None:
            try:
                loop.call_soon_threadsafe(settle, reply.set_result, call())
            except Exception as error:
                loop.call_soon_threadsafe(settle, reply.set_exception, error)

        self._queue.put(work)
        if not self._is_watched:
            self._watch()
        return await reply

    def _watch(self) -> None:
        """Runs again and again for as long as any request is queued."""
        self._is_watched = not self._queue.empty()
        if self._is_watched:
            if time.monotonic() - self._began > _TURN_SECONDS:
                self._replace_thread()
            asyncio.get_running_loop().call_later(_TURN_SECONDS / 2, self._watch)

    def _replace_thread(self) -> None:
        """The old one finishes its request, and ends."""
        if self._threads.acquire(blocking=False):
            self._began, self._thread = inf, threading.Thread(target=self._serve, daemon=True)
            self._thread.start()

    def _serve(self) -> None:
        me = threading.current_thread()
        while self._thread is me:
            self._began = inf
            work = self._queue.get()
            self._began = time.monotonic()
            work()
        self._threads.release()
