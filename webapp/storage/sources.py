"""Problems too large for a link, stored by their text's hash.

A draft expires once nobody has used it for a while. One that was shared, or that a second session
has stepped through, is kept.
"""

import threading
import time
import zlib
from hashlib import sha256
from typing import NamedTuple, Self

from cachetools import LRUCache
from sqlalchemy import case, delete, func, select, update

from search.errors import BadInput, TooLarge, blaming, excerpt
from search.given import Given, Pairs, plain
from webapp.storage.database import Database
from webapp.storage.tables import sources

DRAFT_DAYS = 30
_DAY = 24 * 3600
_ROW_BYTES = 200  # beside its content


class Source(NamedTuple):
    id: str
    kind: str
    text: str

    @classmethod
    def of(cls, kind: str, text: str) -> Self:
        return cls(sha256(f"{kind}\n{text}".encode()).hexdigest()[:32], kind, text)


class Retention(NamedTuple):
    """Who stored a source, and until when it stays."""

    owner: str
    expires: float | None  # None: it is kept

    @property
    def kept(self) -> bool:
        return self.expires is None

    def lasts_until(self, time_stamp: float) -> bool:
        return self.expires is None or self.expires > time_stamp


def named_id(pairs: Pairs) -> str | None:
    """The stored problem that these options name, if they name one."""
    given = Given(pair for pair in pairs if pair[0] == "source-id").one("source-id")
    return plain(given).lower() if given else None


class Sources:
    def __init__(self, database: Database, capacity: int) -> None:
        self._database, self._capacity = database, capacity
        # An expiry only moves later, so any process may cache one that has not passed.
        self._retentions: LRUCache[str, Retention] = LRUCache(10_000)
        self._lock = threading.Lock()

    def retention(self, source_id: str) -> Retention | None:
        """None if it was never stored, or has expired."""
        with self._lock:
            known = self._retentions.get(source_id)
        return known if known and known.lasts_until(time.time()) else self._read_retention(source_id)

    def is_known(self, source_id: str) -> bool:
        """Whether an earlier call found it stored, and it has not expired since. This runs no query."""
        with self._lock:
            known = self._retentions.get(source_id)
        return known is not None and known.lasts_until(time.time())

    def require(self, source_id: str) -> None:
        if not self.retention(source_id):
            raise _missing(source_id)

    def resolved(self, pairs: Pairs) -> Pairs:
        """The options, with a stored problem's text in place of its id; raises BadInput."""
        if (source_id := named_id(pairs)) is None:
            return pairs
        named = {name for name, value in pairs if value.strip()}
        if "source" in named:
            with blaming("source-id"):
                raise BadInput("Give either source or source-id, not both.")
        self.require(source_id)
        with self._database.engine.connect() as connection:
            wanted = select(sources.c.kind, sources.c.content).where(sources.c.id == source_id)
            row = connection.execute(wanted).first()
        if row is None:
            raise _missing(source_id)
        kind = () if "problem" in named else (("problem", row.kind),)
        others = (pair for pair in pairs if pair[0] != "source-id")
        return (*others, *kind, ("source", zlib.decompress(row.content).decode()))

    def draft(self, source: Source, session: str) -> None:
        """Store it, or extend its expiry. One extra day is added, so this writes at most once a day."""
        retention, due = self.retention(source.id), time.time() + DRAFT_DAYS * _DAY
        if not (retention and retention.lasts_until(due)):
            self._write(source, Retention(session, due + _DAY))

    def keep(self, source: Source, session: str) -> None:
        retention = self.retention(source.id)
        if not (retention and retention.kept):
            self._write(source, Retention(session, None))

    def note_step(self, source: Source, session: str) -> None:
        """Note a step. A step from another session shows that the link was shared, so it is kept."""
        retention = self.retention(source.id)
        (self.keep if retention and retention.owner != session else self.draft)(source, session)

    def _read_retention(self, source_id: str) -> Retention | None:
        if not source_id.isalnum():  # PostgreSQL refuses to look for some characters
            return None
        with self._database.engine.connect() as connection:
            wanted = select(sources.c.owner, sources.c.expires).where(sources.c.id == source_id)
            row = connection.execute(wanted).first()
        if row is None or not (retention := Retention(*row)).lasts_until(time.time()):
            return None
        with self._lock:
            self._retentions[source_id] = retention
        return retention

    def _write(self, source: Source, retention: Retention) -> None:
        extended = {
            "expires": None if retention.kept else case((sources.c.expires.is_not(None), retention.expires))
        }
        with self._database.writing() as connection:
            connection.execute(delete(sources).where(sources.c.expires <= time.time()))
            if not connection.execute(
                update(sources).where(sources.c.id == source.id).values(extended)
            ).rowcount:
                content = zlib.compress(source.text.encode(), level=1)
                size = len(content) + _ROW_BYTES
                if (connection.scalar(select(func.sum(sources.c.size))) or 0) + size > self._capacity:
                    raise TooLarge(
                        "This server has no room to store another large problem. Try a smaller one."
                    )
                insert = self._database.upsert(sources).values(
                    id=source.id, kind=source.kind, size=size, content=content, **retention._asdict()
                )
                connection.execute(insert.on_conflict_do_update(index_elements=[sources.c.id], set_=extended))
        self._read_retention(source.id)


def _missing(source_id: str) -> BadInput:
    refusal = BadInput(
        "Nothing is stored here as “%(id)s”. The link may be cut short or meant for another server, or it "
        "was never shared and expired after %(days)s days unused. Open the problem's file again.",
        id=excerpt(source_id),
        days=DRAFT_DAYS,
    )
    refusal.option = "source-id"
    return refusal
