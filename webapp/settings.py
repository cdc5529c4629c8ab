"""What a server can be told. Each field is also a SEARCHLAB_… environment variable."""

import os
from dataclasses import dataclass, fields
from typing import Any, Self

from platformdirs import user_data_path

from search.errors import blaming
from search.given import read_whole

MAX_REQUEST_BYTES = 5_000_000  # the largest file, percent-encoded


@dataclass(frozen=True)
class Settings:
    database: str = ""  # a SQLAlchemy URL; empty for SQLite in the user's data folder
    workers: int = max(2, min(4, (os.cpu_count() or 2) - 1))
    node_cap: int = 2_000_000
    time_budget: int = 60  # seconds for one search
    cache_mb: int = 400  # for searches; problems get half as much again, and audits a quarter
    sources_mb: int = 1000  # in the database, for problems too large for a link

    @classmethod
    def from_environment(cls, **overrides: Any) -> Self:
        values: dict[str, Any] = {}
        for field in fields(cls):
            variable = f"SEARCHLAB_{field.name.upper()}"
            if text := os.environ.get(variable):
                with blaming(variable):
                    values[field.name] = read_whole(text, 1, 10**9) if field.type is int else text
        return cls(**values | {name: value for name, value in overrides.items() if value is not None})

    def database_url(self) -> str:
        if self.database:
            return self.database
        return (
            f"sqlite:///{user_data_path('searchlab', appauthor=False, ensure_exists=True) / 'searchlab.db'}"
        )
