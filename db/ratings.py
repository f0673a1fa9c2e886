"""Queries for rated pairs and their cosines."""

import polars as pl
from relata.db.schema import rated_pair
from sqlalchemy import Engine, select


def read_rated_pairs(engine: Engine, job: str, benchmark: str) -> pl.DataFrame:
    """Columns a, b and human, and one for each model."""
    table = rated_pair.c
    query = select(table.a, table.b, table.human, table.cosines).where(table.job == job, table.benchmark == benchmark)
    with engine.connect() as connection:
        rows = connection.execute(query.order_by(table.position)).all()
    records = [{"a": a, "b": b, "human": human, **cosines} for a, b, human, cosines in rows]
    return pl.DataFrame(records, infer_schema_length=None).cast({pl.Null: pl.Float64})
