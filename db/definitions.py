"""Queries for rated pairs and their cosines."""

import polars as pl
from sqlalchemy import Engine, select

from db.frames import read_frame
from db.schema import rated_pair


def read_rated_pairs(engine: Engine, job: str, benchmark: str) -> pl.DataFrame:
    table = rated_pair.c
    query = select(table.a, table.b, table.human, table.vectors, table.cpae, table.cpae_pair, table.fused)
    return read_frame(engine, query.where(table.job == job, table.benchmark == benchmark).order_by(table.position))
