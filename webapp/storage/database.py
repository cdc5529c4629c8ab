"""Opens the database, brings it up to date, and keeps the app's secret in it."""

import sqlite3
from pathlib import Path
from secrets import token_hex

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import QueuePool, Table, create_engine, event, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError

from webapp.storage.tables import secrets

MIGRATIONS = Path(__file__).parent / "migrations"
OPENING_ERRORS = (SQLAlchemyError, CommandError, ImportError, ValueError)  # a bad URL, driver or schema


class Database:
    def __init__(self, url: str) -> None:
        self.engine = create_engine(url, poolclass=QueuePool, pool_use_lifo=True)  # reuses a warm connection
        self._is_sqlite = self.engine.dialect.name == "sqlite"
        if self._is_sqlite:
            event.listen(self.engine, "connect", _tune_sqlite)
        self._migrate()

    def upsert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that can say what to do on a conflict."""
        return sqlite.insert(table) if self._is_sqlite else postgresql.insert(table)

    def secret(self) -> str:
        """Made on first use, so every process on this database signs cookies alike."""
        with self.engine.begin() as connection:
            fresh = self.upsert(secrets).values(name="cookies", value=token_hex(32))
            connection.execute(fresh.on_conflict_do_nothing())
            return str(connection.scalar(select(secrets.c.value).where(secrets.c.name == "cookies")))

    def _migrate(self) -> None:
        with self.engine.begin() as connection:
            if self._is_sqlite:
                # The driver opens no transaction for DDL; half a migration must never be left behind.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")


def _tune_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA synchronous=NORMAL")
