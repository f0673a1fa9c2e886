"""Labelled vectors in and out of SQLite, as little-endian float16."""

from collections.abc import Iterator, Sequence

import numpy as np
from sqlalchemy import Engine, select

from db.schema import vector

_STORED = np.dtype("<f2")


def vector_rows(space: str, labels: Sequence[str], matrix: np.ndarray) -> Iterator[tuple[str, int, str, bytes]]:
    for position, (label, row) in enumerate(zip(labels, matrix.astype(_STORED), strict=True)):
        yield space, position, label, row.tobytes()


def read_vectors(engine: Engine, job: str, space: str) -> tuple[list[str], np.ndarray]:
    query = select(vector.c.label, vector.c.data).where(vector.c.job == job, vector.c.space == space)
    with engine.connect() as connection:
        rows = connection.execute(query.order_by(vector.c.position)).all()
    matrix = np.frombuffer(b"".join(data for _, data in rows), _STORED)
    return [label for label, _ in rows], matrix.reshape(len(rows), -1 if rows else 0)
