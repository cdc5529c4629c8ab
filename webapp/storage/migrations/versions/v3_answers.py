"""Students' answers to exercises and lessons."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "exercises",
        sa.Column("session", sa.String(32), primary_key=True),
        sa.Column("exercise", sa.String(64), primary_key=True),
        sa.Column("query", sa.Text, nullable=False),
        sa.Column("updated", sa.Float, nullable=False, index=True),
    )
    op.create_table(
        "answers",
        sa.Column("session", sa.String(32), primary_key=True),
        sa.Column("exercise", sa.String(64), primary_key=True),
        sa.Column("question", sa.String(48), primary_key=True),
        sa.Column("first", sa.Text, nullable=False),
        sa.Column("latest", sa.Text, nullable=False),
    )
