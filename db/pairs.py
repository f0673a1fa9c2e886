"""Queries for predicted patterns, domains and their projections."""

from collections.abc import Sequence

import polars as pl
from sqlalchemy import Engine, select, tuple_

from db.frames import read_frame
from db.schema import domain_pair, predicted_pattern, projection


def read_domain(engine: Engine, job: str, domain: str) -> pl.DataFrame:
    """Columns position, a, b and relation."""
    table = domain_pair.c
    query = select(table.position, table.a, table.b, table.relation).where(table.job == job, table.domain == domain)
    return read_frame(engine, query.order_by(table.position))


def read_projection(engine: Engine, job: str, domain: str, model: str) -> pl.DataFrame:
    """Columns position, x and y."""
    table = projection.c
    query = select(table.position, table.x, table.y)
    return read_frame(engine, query.where(table.job == job, table.domain == domain, table.model == model))


def read_predicted_patterns(engine: Engine, job: str, pairs: Sequence[tuple[str, str]]) -> pl.DataFrame:
    """Columns a, b, template and score."""
    table = predicted_pattern.c
    query = select(table.a, table.b, table.template, table.score)
    # The test on `a` alone lets SQLite use the primary key.
    wanted = table.a.in_({a for a, _ in pairs}) & tuple_(table.a, table.b).in_(pairs)
    return read_frame(engine, query.where(table.job == job, wanted))
