"""Alembic's entry point: migrates the connection that `Database` passes to it."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
with context.begin_transaction():
    context.run_migrations()
