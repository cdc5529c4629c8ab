"""A cache of rendered markup. A class on one link asks for the same panels, which are rendered once."""

import threading
from collections.abc import Callable, Hashable

from cachetools import LRUCache

_CAPACITY = 10_000_000  # characters


class Fragments:
    def __init__(self) -> None:
        self._markup: LRUCache[Hashable, str] = LRUCache(_CAPACITY, getsizeof=len)
        self._lock = threading.Lock()

    def get(self, key: Hashable | None, render: Callable[[], str]) -> str:
        """The markup cached under `key`, else `render()`. With no key, nothing is cached."""
        with self._lock:
            markup = self._markup.get(key)
        if markup is None:
            markup = render()
            if key is not None and len(markup) < _CAPACITY:
                with self._lock:
                    self._markup[key] = markup
        return markup
