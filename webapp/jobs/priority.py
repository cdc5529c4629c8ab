"""How much of the processor long work may take.

A class's clicks stay quick only if long work waits for idle time. But other programs can leave none,
so without a class it takes a fair share.
"""

import multiprocessing
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from ctypes import c_double
from typing import TypeVar

from cachetools import TTLCache

Result = TypeVar("Result")

CLASS_SIZE = 20
_PRESENT_SECONDS = 10
_LOOK_SECONDS = 0.1


class LoadMonitor:
    def __init__(self) -> None:
        self.class_until = multiprocessing.RawValue(c_double)  # a time that the workers can read
        self._present: TTLCache[str, None] = TTLCache(CLASS_SIZE, _PRESENT_SECONDS)
        self._lock = threading.Lock()

    def note(self, visitor: str) -> None:
        with self._lock:
            self._present[visitor] = None
            if len(self._present) == CLASS_SIZE:
                self.class_until.value = time.time() + _PRESENT_SECONDS


def leave_one_core() -> None:
    with suppress(AttributeError, OSError):
        os.nice(3)
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, cores[1:] or cores)


def giving_way(class_until: c_double, work: Callable[[], Result]) -> Result:
    """On a thread of its own, because one whose priority was lowered may not raise it again."""
    with ThreadPoolExecutor(1) as thread:
        thread_id = thread.submit(threading.get_native_id).result()
        working = thread.submit(work)
        while time.time() > class_until.value:
            if wait([working], _LOOK_SECONDS).done:
                return working.result()
        with suppress(AttributeError, OSError):
            os.sched_setscheduler(thread_id, os.SCHED_IDLE, os.sched_param(0))
        return working.result()
