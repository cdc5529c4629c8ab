"""Rooms, the questions asked in them, and the votes."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.create_table(
        "rooms",
        sa.Column("code", sa.String(8), primary_key=True),
        sa.Column("owner", sa.String(32), nullable=False),
        sa.Column("key", sa.String(64)),
        sa.Column("query", sa.Text, nullable=False),
        sa.Column("place", sa.Text, nullable=False),
        sa.Column("question", sa.Integer),
        sa.Column("veiled", sa.Boolean, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("updated", sa.Float, nullable=False),
    )
    op.create_table(
        "questions",
        sa.Column("code", sa.String(8), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("query", sa.Text, nullable=False),
        sa.Column("step", sa.BigInteger, nullable=False),
        sa.Column("options", sa.Text, nullable=False),
        sa.Column("answer", sa.BigInteger, nullable=False),
        sa.Column("revealed", sa.Boolean, nullable=False),
    )
    op.create_table(
        "votes",
        sa.Column("code", sa.String(8), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("session", sa.String(32), primary_key=True),
        sa.Column("node", sa.BigInteger, nullable=False),
    )
