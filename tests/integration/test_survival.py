"""What goes wrong around Relata: a full disk, damaged files, a busy port, an old workspace, and strangers."""

import shutil
import socket
import sqlite3
from contextlib import closing

import numpy as np
import pytest
from relata.core.errors import UserError
from relata.db import schema
from relata.db.jobs import Activity, save_activity
from relata.db.senses import Decision, read_decisions, save_decision
from relata.db.vectors import read_vectors, vector_rows
from relata.precompute.runner import Job, Output
from relata.precompute.scheduler import Order
from relata.resources.brought import surface_of
from relata.resources.uploads import typed_corpus, uploaded_corpus
from relata.resources.workspace import Workspace
from sqlalchemy.exc import OperationalError

from relata.lexicon import Lexicon
from relata.status import Status, without_paths
from tests.make_workspace import DECISIONS, WORKSPACES

DECISION = Decision("en", "owlet", "01503061-n", "under", True)


BY_MODEL = ", ".join(f"json_extract(cosines, '$.\"{name}\"')" for name in ("vectors", "cpae", "cpae-pair", "fused"))


def writing(rows):
    output = lambda *_: Output(rows={schema.vector: vector_rows("space", ["label"] * rows, np.ones((rows, 300)))})  # noqa: E731
    return Job("job", "", output, version=rows)


def test_a_port_in_use_is_named(relata):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"port {port}: Address already in use" in relata.error("serve", "--port", port)


def test_a_public_workspace_refuses_every_change_and_names_no_path(fresh, cache):
    save_activity(fresh.engine, Activity("corpus", "Failed", error=f"{fresh.home}/private.txt, line 3, is broken."))
    public = Workspace(is_public=True)
    with pytest.raises(OperationalError, match="readonly"):
        save_decision(public.engine, DECISION)
    for change in (
        lambda: Lexicon(public).scheduler.ask(Order("Training", ["job", "nlra"])),
        lambda: typed_corpus(public, str(fresh.home)),
        lambda: uploaded_corpus(public, [("a.txt", b"Owls hoot.")]),
    ):
        with pytest.raises(UserError, match="only its owner"):
            change()
    assert not Lexicon(public).scheduler.would_run(writing(1))
    assert str(fresh.home) in str(Status(fresh).to_dict())
    shown = str(Status(public).to_dict()) + without_paths(public, f"{fresh.home}/weights and {cache}/vectors")
    assert str(fresh.home) not in shown and str(cache) not in shown


def test_uploads_stay_in_the_workspace_and_are_kept_once(fresh):
    files = [("../../a.txt", b"Owls hoot."), ("C:\\texts\\b.txt", b"Crows caw.")]
    folder = uploaded_corpus(fresh, files)
    assert folder.is_relative_to(fresh.home / "uploads") and folder == uploaded_corpus(fresh, files[::-1])
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == {
        "a.txt": b"Owls hoot.",
        "b.txt": b"Crows caw.",
    }
    for uploads, cause in (
        ([files[0]] * 2, "same name"),
        ([*files, ("c.pdf", b"%PDF")], "c.pdf"),
        (files * 101, "200"),
    ):
        with pytest.raises(UserError, match=cause):
            uploaded_corpus(fresh, uploads)


def table_rows(path, columns=None):
    """Every row of every table, and the columns that were read."""
    with closing(sqlite3.connect(path)) as connection:
        names = connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'alembic_version'")
        columns = columns or {
            name: ", ".join(f'"{column[1]}"' for column in connection.execute(f"PRAGMA table_info({name})"))
            for (name,) in names.fetchall()
        }
        return {name: set(connection.execute(f"SELECT {read} FROM {name}")) for name, read in columns.items()}, columns


def rounded(tables):
    """SQLite writes 15 digits of a number into JSON."""
    return {
        name: {tuple(round(c, 9) if isinstance(c, float) else c for c in row) for row in rows}
        for name, rows in tables.items()
    }


@pytest.mark.parametrize("archive", sorted(WORKSPACES.glob("*.zip")), ids=lambda path: path.stem)
def test_a_workspace_from_any_version_opens_whole(archive, fresh, relata):
    shutil.unpack_archive(archive, fresh.home)
    before, columns = table_rows(fresh.home / "relata.sqlite")
    assert all(before[table] for table in ("decision", "setting", "result", "vector", "projection", "rated_pair"))
    assert [made for lang in ("en", "ja") for made in read_decisions(fresh.engine, lang)] == DECISIONS
    columns["rated_pair"] = columns["rated_pair"].replace('"vectors", "cpae", "cpae_pair", "fused"', BY_MODEL)
    assert rounded(table_rows(fresh.home / "relata.sqlite", columns)[0]) == rounded(before)
    assert all(fresh.finished_folder(row[0]) for row in before["result"])
    assert "鶴" in read_vectors(fresh.engine, "senses-ja", "word")[0]
    assert surface_of(fresh, "ja").vectors.dim == 8  # the user's own
    assert 'writtenForm="丹頂"' in Lexicon(fresh).decisions("ja").extension().decode()
    states = {job["name"]: job["state"] for job in relata.json("status")["jobs"]}
    assert states["senses-ja"] == "done"
    assert {states[job] for job, *_ in before["result"]} <= {"done", "out of date"}
