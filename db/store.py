"""Opens the SQLite file, and brings its schema up to date."""

import shutil
from pathlib import Path
from typing import Any

from filelock import FileLock
from relata.core.errors import UserError, is_disk_full
from relata.db.schema import REVISION
from sqlalchemy import URL, Engine, create_engine, event, inspect, text
from sqlalchemy.exc import DatabaseError

_WAIT_FOR_WRITER_SECONDS = 300
_LEAST_FREE_BYTES = 1 << 20


def open_store(path: Path, read_only: bool = False) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _WAIT_FOR_WRITER_SECONDS},
        max_overflow=-1,  # a connection for every visitor who reads at once
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # Without this the driver commits each CREATE by itself, and a killed migration is left half done.
        connection.isolation_level = None
        connection.execute("PRAGMA journal_mode = WAL")  # pages read while a job writes
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA journal_size_limit = 16000000")

    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    try:
        with FileLock(path.with_suffix(".lock")):
            if _revision(engine) != REVISION:
                _migrate(engine, path)
    except DatabaseError as error:
        # SQLite calls it an I/O error when there is no room for its shared memory.
        is_full = is_disk_full(error) or shutil.disk_usage(path.parent).free < _LEAST_FREE_BYTES
        remedy = "The disk is full. Free some space" if is_full else "Restore it"
        raise UserError(
            f"{path} cannot be opened ({error.orig}). {remedy}, or set RELATA_HOME to another folder."
        ) from None
    if read_only:
        engine.dispose()
        event.listen(engine, "connect", lambda connection, _: connection.execute("PRAGMA query_only = ON"))
    return engine


def _revision(engine: Engine) -> str | None:
    with engine.connect() as connection:
        if not inspect(connection).has_table("alembic_version"):
            return None
        return connection.scalar(text("SELECT version_num FROM alembic_version"))


def _migrate(engine: Engine, path: Path) -> None:
    from alembic import command, config, util

    settings = config.Config()
    settings.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    with engine.begin() as connection:
        settings.attributes["connection"] = connection
        try:
            command.upgrade(settings, "head")
        except util.CommandError:
            raise UserError(f"{path} was made by a newer Relata. Upgrade Relata to open it.") from None
