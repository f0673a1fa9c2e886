"""A rated pair keeps its cosines by model's name, so that a new word model needs no column."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("rated_pair", sa.Column("cosines", sa.JSON()))
    by_model = "json_object('vectors', vectors, 'cpae', cpae, 'cpae-pair', cpae_pair, 'fused', fused)"
    op.execute(f"UPDATE rated_pair SET cosines = {by_model}")
    with op.batch_alter_table("rated_pair") as table:
        table.alter_column("cosines", nullable=False)
        for column in ("vectors", "cpae", "cpae_pair", "fused"):
            table.drop_column(column)
