"""The setups in memory, by the options that gave them and bounded by bytes: a step reads no map again."""

import sys
import threading
from typing import NamedTuple

from cachetools import LRUCache, cached

from search.given import Pairs
from search.setup import Setup
from webapp.storage.sources import Sources, named_id

_OVERHEAD_BYTES = 200_000  # its drawing, cards and links live as long as it does


def bytes_held(setup: Setup) -> int:
    return setup.problem.footprint + sys.getsizeof(setup.source)


class _Entry(NamedTuple):
    setup: Setup
    size: int


class Setups:
    def __init__(self, sources: Sources, node_cap: int, capacity: int) -> None:
        self._sources, self._node_cap, self._capacity = sources, node_cap, capacity
        self._entries: LRUCache[Pairs, _Entry] = LRUCache(capacity, getsizeof=lambda entry: entry.size)
        # When a class opens one link together, one thread reads the map and the others wait for it.
        self._guard = threading.Condition()
        self._entry = cached(self._entries, key=lambda pairs: pairs, condition=self._guard)(self._read)

    def read(self, pairs: Pairs) -> Setup:
        """Raises BadInput."""
        if source_id := named_id(pairs):
            self._sources.require(source_id)  # it may have expired since it was read
        return self._entry(pairs).setup

    def cached(self, pairs: Pairs) -> Setup | None:
        with self._guard:
            entry = self._entries.get(pairs)
        return entry.setup if entry else None

    def remember(self, pairs: Pairs, setup: Setup) -> None:
        """Note other options that give a setup which has been read already."""
        with self._guard:
            self._entries[pairs] = self._weighed(pairs, setup)

    def _read(self, pairs: Pairs) -> _Entry:
        return self._weighed(pairs, Setup(self._sources.resolved(pairs), self._node_cap))

    def _weighed(self, pairs: Pairs, setup: Setup) -> _Entry:
        typed = sum(sys.getsizeof(name) + sys.getsizeof(value) for name, value in pairs)
        # One larger than the whole cache is still kept, alone, or every step would read it again.
        return _Entry(setup, min(self._capacity, bytes_held(setup) + typed + _OVERHEAD_BYTES))
