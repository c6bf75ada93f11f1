"""Alembic runs this. `store.archive.migrating` gives it a connection whose transaction has begun."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
