"""Labelled vectors in and out of SQLite, as little-endian float16."""

from collections.abc import Iterator, Sequence

import numpy as np
from relata.db.schema import vector
from sqlalchemy import Engine, select

_STORED = np.dtype("<f2")
_BATCH = 2000


def vector_rows(space: str, labels: Sequence[str], matrix: np.ndarray) -> Iterator[tuple[str, int, str, bytes]]:
    for position, (label, row) in enumerate(zip(labels, matrix.astype(_STORED), strict=True)):
        yield space, position, label, row.tobytes()


def read_vectors(engine: Engine, job: str, space: str) -> tuple[list[str], np.ndarray]:
    """Read a batch at a time so that nothing is held twice."""
    labels: list[str] = []
    data = bytearray()
    query = select(vector.c.label, vector.c.data).where(vector.c.job == job, vector.c.space == space)
    with engine.connect() as connection:
        for batch in connection.execute(query.order_by(vector.c.position)).partitions(_BATCH):
            batch_labels, blobs = zip(*batch, strict=True)
            labels += batch_labels
            data += b"".join(blobs)
    return labels, np.frombuffer(data, _STORED).reshape(len(labels), -1 if labels else 0)
