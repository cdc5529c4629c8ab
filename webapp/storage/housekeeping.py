"""Deletes rows that have been unused too long, and limits the size of each table that visitors can fill."""

import logging
import threading
import time

from sqlalchemy import ColumnElement, Table, delete, exists, func, select

from search.errors import TooLarge
from webapp.storage.database import UNAVAILABLE, Database
from webapp.storage.tables import answers, exercises, questions, rooms, runs, votes

_SWEEP_INTERVAL_SECONDS, _DAY = 60, 24 * 3600

log = logging.getLogger(__name__)


class Housekeeping:
    def __init__(self, database: Database, rows: int, idle_days: int, room_days: int) -> None:
        self._database, self._idle_days, self._room_days = database, idle_days, room_days
        self._caps = {runs: rows, answers: rows, votes: rows, questions: rows // 10, rooms: rows // 100}
        self._full: set[Table] = set()
        self._next_sweep = time.monotonic()

    def check_not_full(self, table: Table) -> None:
        """Raise TooLarge if the table is full.

        Old rows are not deleted to make space: anyone could then delete students' work by filling it.
        """
        if table in self._full:
            raise TooLarge("This server's storage is full, so that cannot be saved. Tell whoever runs it.")

    def sweep_if_due(self) -> None:
        if time.monotonic() >= self._next_sweep:
            self._next_sweep = time.monotonic() + _SWEEP_INTERVAL_SECONDS
            threading.Thread(target=self.sweep, daemon=True).start()

    def sweep(self) -> None:
        try:
            self._delete_expired(time.time())
            with self._database.engine.connect() as connection:
                counts = {
                    table: connection.scalar(select(func.count()).select_from(table)) for table in self._caps
                }
            self._full = {table for table, cap in self._caps.items() if (counts[table] or 0) >= cap}
            if runs in self._full:  # a run is only a bookmark, so the oldest ones are deleted
                last = (
                    select(runs.c.updated).order_by(runs.c.updated.desc()).offset(self._caps[runs]).limit(1)
                )
                self._delete(runs, runs.c.updated <= last.scalar_subquery())
        except UNAVAILABLE as error:
            log.warning("Housekeeping is put off: %s", error)

    def _delete_expired(self, now: float) -> None:
        for table, days in ((runs, self._idle_days), (exercises, self._idle_days), (rooms, self._room_days)):
            self._delete(table, table.c.updated < now - days * _DAY)
        has_exercise = exists().where(
            exercises.c.session == answers.c.session, exercises.c.exercise == answers.c.exercise
        )
        self._delete(answers, ~has_exercise)
        for table in (questions, votes):
            self._delete(table, ~exists().where(rooms.c.code == table.c.code))

    def _delete(self, table: Table, condition: ColumnElement[bool]) -> None:
        """Delete matching rows. It reads first, because a scan inside a write blocks other writes."""
        with self._database.engine.connect() as connection:
            if connection.execute(select(table).where(condition).limit(1)).first() is None:
                return
        with self._database.writing() as connection:
            connection.execute(delete(table).where(condition))
