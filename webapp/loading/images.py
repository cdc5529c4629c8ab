"""A cache of drawn images. A class that follows one search asks for the same image at the same moment."""

import threading
from collections.abc import Callable

from cachetools import LRUCache

_CAPACITY = 10_000_000  # bytes


class Images:
    def __init__(self) -> None:
        self._images: LRUCache[bytes, bytes] = LRUCache(_CAPACITY, getsizeof=len)
        self._lock = threading.Lock()

    def get(self, key: bytes, draw: Callable[[], bytes]) -> bytes:
        """One image is drawn at a time, so those who wait for the same one find it cached."""
        with self._lock:
            if (image := self._images.get(key)) is None:
                image = self._images[key] = draw()
        return image
