"""Queries for predicted patterns, domains and their projections."""

from collections.abc import Sequence

import polars as pl
from sqlalchemy import Engine, Select, select, tuple_

from db.schema import domain_pair, predicted_pattern, projection


def _frame(engine: Engine, query: Select) -> pl.DataFrame:
    columns = {column.name: column.type.python_type for column in query.selected_columns}
    with engine.connect() as connection:
        return pl.DataFrame([tuple(row) for row in connection.execute(query)], columns, orient="row")


def read_domain(engine: Engine, job: str, domain: str) -> pl.DataFrame:
    """Columns position, a, b and relation."""
    table = domain_pair.c
    query = select(table.position, table.a, table.b, table.relation).where(table.job == job, table.domain == domain)
    return _frame(engine, query.order_by(table.position))


def read_projection(engine: Engine, job: str, domain: str, model: str) -> pl.DataFrame:
    """Columns position, x and y."""
    table = projection.c
    query = select(table.position, table.x, table.y)
    return _frame(engine, query.where(table.job == job, table.domain == domain, table.model == model))


def read_predicted_patterns(engine: Engine, job: str, pairs: Sequence[tuple[str, str]]) -> pl.DataFrame:
    """Columns a, b, template and score."""
    table = predicted_pattern.c
    query = select(table.a, table.b, table.template, table.score)
    # The test on `a` alone lets SQLite use the primary key.
    wanted = table.a.in_({a for a, _ in pairs}) & tuple_(table.a, table.b).in_(pairs)
    return _frame(engine, query.where(table.job == job, wanted))
