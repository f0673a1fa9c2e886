"""What each job last produced, what it is doing now, and the workspace's settings."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Any

from relata.db import schema
from sqlalchemy import Engine, Table, select

Rows = Mapping[Table, Iterable[tuple[Any, ...]]]  # each row in column order, without `job`

_ROWS_PER_INSERT = 5000


@dataclass(frozen=True)
class JobRecord:
    job: str
    fingerprint: str
    provenance: dict[str, Any]
    summary: dict[str, Any]
    seconds: float
    finished_at: str


@dataclass(frozen=True)
class Activity:
    job: str
    step: str
    fraction: float | None = None
    error: str | None = None


def _put(engine: Engine, table: Table, row: Mapping[str, Any]) -> None:
    with engine.begin() as connection:
        connection.execute(table.insert().prefix_with("OR REPLACE"), row)


def _get(engine: Engine, table: Table, key: str) -> Mapping[Any, Any] | None:
    with engine.connect() as connection:
        return connection.execute(select(table).where(table.c[0] == key)).mappings().first()


def save_result(engine: Engine, result: JobRecord, rows: Rows) -> None:
    """Replace everything that the job wrote before, in one transaction."""
    with engine.begin() as connection:
        for table in schema.metadata.tables.values():
            if table.info.get("results") or table in (schema.result, schema.activity):
                connection.execute(table.delete().where(table.c.job == result.job))
        for table, table_rows in rows.items():
            statement = str(table.insert().compile(connection))
            owned = ((result.job, *row) for row in table_rows)
            while batch := list(islice(owned, _ROWS_PER_INSERT)):
                connection.exec_driver_sql(statement, batch)
        connection.execute(schema.result.insert(), asdict(result))


def read_result(engine: Engine, job: str) -> JobRecord | None:
    row = _get(engine, schema.result, job)
    return JobRecord(**row) if row else None


def read_fingerprint(engine: Engine, job: str) -> str | None:
    with engine.connect() as connection:
        return connection.scalar(select(schema.result.c.fingerprint).where(schema.result.c.job == job))


def save_activity(engine: Engine, activity: Activity) -> None:
    _put(engine, schema.activity, asdict(activity))


def read_activity(engine: Engine, job: str) -> Activity | None:
    row = _get(engine, schema.activity, job)
    return Activity(**row) if row else None


def save_setting(engine: Engine, name: str, value: object) -> None:
    _put(engine, schema.setting, {"name": name, "value": value})


def read_setting(engine: Engine, name: str) -> Any:
    row = _get(engine, schema.setting, name)
    return row["value"] if row else None
