"""What each job last produced, what it is doing now, and the workspace's settings."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Any

from relata.db import schema
from sqlalchemy import ColumnElement, Connection, Engine, Table, literal, select, text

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


def _delete(connection: Connection, job: str) -> None:
    for table in schema.metadata.tables.values():
        if table.info.get("results") or table in (schema.result, schema.activity):
            connection.execute(table.delete().where(table.c.job == job))


def delete_result(engine: Engine, job: str) -> None:
    with engine.begin() as connection:
        _delete(connection, job)


def _in_any_slot(table: Table, job: str) -> ColumnElement[bool]:
    return (table.c.job == job) | table.c.job.startswith(f"{job}@")


def read_fingerprints(engine: Engine, job: str) -> dict[str, str]:
    """For each corpus that the job has run or been tried on, by its key. A run that did not finish has none."""
    tried = select(schema.activity.c.job, literal("")).where(_in_any_slot(schema.activity, job))
    finished = select(schema.result.c.job, schema.result.c.fingerprint).where(_in_any_slot(schema.result, job))
    with engine.connect() as connection:
        return {key: fingerprint for query in (tried, finished) for key, fingerprint in connection.execute(query)}


def read_latest_activity(engine: Engine, job: str) -> Activity | None:
    """On whichever corpus."""
    query = select(schema.activity).where(_in_any_slot(schema.activity, job)).order_by(text("rowid DESC"))
    with engine.connect() as connection:
        row = connection.execute(query).first()
    return Activity(*row) if row else None


def save_result(engine: Engine, result: JobRecord, rows: Rows) -> None:
    """Replace everything that the job wrote before, in one transaction."""
    with engine.begin() as connection:
        _delete(connection, result.job)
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
