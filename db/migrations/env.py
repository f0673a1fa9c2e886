"""Runs migrations on the connection that `db.store` hands to Alembic."""

from alembic import context
from relata.db.schema import metadata

context.configure(context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True)
context.run_migrations()
