"""Alembic's entry point. It migrates inside the transaction that `nardi.store.database` hands it."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
