"""The database's tables as they are today. A change here needs a migration."""

from sqlalchemy import BigInteger, Column, Float, Integer, LargeBinary, MetaData, String, Table, Text

metadata = MetaData()

secrets = Table(
    "secrets",
    metadata,
    Column("name", String(32), primary_key=True),
    Column("value", Text, nullable=False),
)

runs = Table(
    "runs",
    metadata,
    Column("session", String(32), primary_key=True),
    Column("setup", String(64), primary_key=True),  # a hash of `query`
    Column("query", Text, nullable=False),
    Column("step", BigInteger, nullable=False),
    Column("reached", BigInteger, nullable=False),
    Column("updated", Float, nullable=False),
)

sources = Table(
    "sources",
    metadata,
    Column("id", String(32), primary_key=True),  # a hash of the kind and the text
    Column("kind", String(16), nullable=False),
    Column("owner", String(32), nullable=False),  # the session that stored it
    Column("expires", Float, index=True),  # null once it is kept
    Column("size", Integer, nullable=False),
    Column("content", LargeBinary, nullable=False),  # the text, compressed
)

exercises = Table(
    "exercises",
    metadata,
    Column("session", String(32), primary_key=True),
    Column("exercise", String(64), primary_key=True),  # a hash of `query`
    Column("query", Text, nullable=False),
    Column("updated", Float, nullable=False, index=True),
)

answers = Table(
    "answers",
    metadata,
    Column("session", String(32), primary_key=True),
    Column("exercise", String(64), primary_key=True),
    Column("question", String(48), primary_key=True),
    Column("first", Text, nullable=False),  # each a JSON list of what was entered
    Column("latest", Text, nullable=False),
)
