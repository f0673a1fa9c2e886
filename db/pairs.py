"""Queries for predicted patterns, domains, their projections, and the pairs that RoBERTa has read."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl
from relata.db.frames import read_frame
from relata.db.schema import domain_pair, pair_feature, predicted_pattern, projection
from sqlalchemy import ColumnElement, Engine, select, tuple_

_PAIRS_PER_QUERY = 500


def _among(table: Any, pairs: Sequence[tuple[str, str]]) -> ColumnElement[bool]:
    # The test on `a` alone lets SQLite use the primary key.
    return table.a.in_({a for a, _ in pairs}) & tuple_(table.a, table.b).in_(pairs)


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
    return read_frame(engine, query.where(table.job == job, _among(table, pairs)))


def read_pair_features(
    engine: Engine, model: str, pairs: Sequence[tuple[str, str]]
) -> dict[tuple[str, str], np.ndarray]:
    """Of those pairs that have been read before. Each is (2, dim), for its two orders."""
    table, found = pair_feature.c, dict[tuple[str, str], np.ndarray]()
    with engine.connect() as connection:
        for start in range(0, len(pairs), _PAIRS_PER_QUERY):
            wanted = _among(table, pairs[start : start + _PAIRS_PER_QUERY])
            rows = connection.execute(select(table.a, table.b, table.data).where(table.model == model, wanted))
            found |= {(a, b): np.frombuffer(data, "<f2").reshape(2, -1) for a, b, data in rows}
    return found


def save_pair_features(engine: Engine, model: str, features: Mapping[tuple[str, str], np.ndarray]) -> None:
    rows = [{"model": model, "a": a, "b": b, "data": read.astype("<f2").tobytes()} for (a, b), read in features.items()]
    with engine.begin() as connection:
        connection.execute(pair_feature.insert().prefix_with("OR REPLACE"), rows)
