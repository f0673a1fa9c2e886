"""What goes wrong around Relata: a full disk, damaged files, a busy port, an old workspace, and strangers."""

import shutil
import socket
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import torch
from sqlalchemy import event
from sqlalchemy.exc import OperationalError
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage

from app.background import BackgroundBuild, Request
from app.server import access_for
from app.visitors import Turns, prepare_libraries
from core.errors import UserError, explained
from core.training import History
from core.weights import WEIGHTS_FILE, load_weights, save_weights
from db import schema
from db.jobs import Activity, save_activity
from db.senses import Decision, read_decisions, save_decision
from db.vectors import read_vectors, vector_rows
from precompute.jobs import Job, Output, build, finished_folder, folder_of
from precompute.models import write_card
from precompute.overview import overview, without_paths
from precompute.senses.placing import extension
from precompute.senses.resources import surface_of
from precompute.uploads import typed_corpus, uploaded_corpus
from precompute.workspace import Workspace
from tests.make_workspace import DECISIONS, WORKSPACES

DECISION = Decision("en", "owlet", "01503061-n", "under", True)


def writing(rows):
    output = lambda *_: Output(rows={schema.vector: vector_rows("space", ["label"] * rows, np.ones((rows, 300)))})  # noqa: E731
    return Job("job", "", output, version=rows)


def test_a_full_database_keeps_what_it_had_and_resumes(tmp_path):
    workspace = Workspace(tmp_path)
    save_decision(workspace.engine, DECISION)
    build(workspace, [writing(1)])
    workspace.engine.dispose()
    event.listen(workspace.engine, "connect", lambda connection, _: connection.execute("PRAGMA max_page_count = 100"))
    with pytest.raises(OperationalError) as failure:
        build(workspace, [writing(5000)])
    assert explained(failure.value).startswith("The disk is full")
    assert len(read_vectors(workspace.engine, "job", "space")[0]) == 1
    build(roomy := Workspace(tmp_path), [writing(5000)])
    assert len(read_vectors(roomy.engine, "job", "space")[0]) == 5000
    assert read_decisions(roomy.engine, "en") == [DECISION]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Only Linux has a device that is always full.")
@pytest.mark.parametrize(
    "write",
    [
        lambda file: np.save(file, np.ones(100_000)),
        lambda file: torch.save(torch.ones(100_000), file),
        lambda file: pl.DataFrame({"n": range(100_000)}).write_parquet(file),
    ],
)
def test_each_librarys_full_disk_is_recognised(write):
    with pytest.raises(Exception) as failure, Path("/dev/full").open("wb", buffering=0) as file:
        write(file)
    assert explained(failure.value).startswith("The disk is full")


@pytest.mark.parametrize("damage", [lambda data: data[:-100], lambda data: data[:-100] + bytes(100), lambda _: b""])
def test_damaged_weights_are_named_and_the_remedy_works(tmp_path, damage):
    def train(workspace, folder):
        save_weights(folder / WEIGHTS_FILE, {"w": torch.ones(100)}, {})
        return Output(write_card(workspace, folder, "model", History()))

    workspace, job = Workspace(tmp_path), Job("model", "", train)
    build(workspace, [job])
    weights = folder_of(workspace, job) / WEIGHTS_FILE
    weights.write_bytes(damage(weights.read_bytes()))
    with pytest.raises(UserError, match=r"weights\.safetensors is missing or damaged.*delete its folder"):
        load_weights(weights)
    shutil.rmtree(weights.parent)
    assert finished_folder(workspace, job.name) is None
    build(workspace, [job])
    assert load_weights(weights)[0]["w"].sum() == 100


def test_a_port_in_use_is_named(relata):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"port {port}: Address already in use" in relata.error("serve", "--port", port)


def test_only_localhost_is_trusted_unless_the_owner_says(monkeypatch):
    monkeypatch.delenv("RELATA_ACCESS", raising=False)
    assert [access_for(host) for host in ("localhost", "::1", "0.0.0.0", "")] == ["full", "full", "explore", "explore"]
    monkeypatch.setenv("RELATA_ACCESS", "Explore")
    assert access_for("localhost") == "explore"
    monkeypatch.setenv("RELATA_ACCESS", "yes")
    with pytest.raises(UserError, match="full or explore"):
        access_for("0.0.0.0")


def test_a_public_workspace_refuses_every_change_and_names_no_path(fresh, cache):
    save_activity(fresh.engine, Activity("corpus", "Failed", error=f"{fresh.home}/private.txt, line 3, is broken."))
    public = Workspace(is_public=True)
    with pytest.raises(OperationalError, match="readonly"):
        save_decision(public.engine, DECISION)
    for change in (
        lambda: BackgroundBuild(public).ask(Request("Training", ["job", "nlra"])),
        lambda: typed_corpus(public, str(fresh.home)),
        lambda: uploaded_corpus(public, [("a.txt", b"Owls hoot.")]),
    ):
        with pytest.raises(UserError, match="only its owner"):
            change()
    assert not BackgroundBuild(public).would_run(writing(1))
    assert str(fresh.home) in str(overview(fresh))
    shown = str(overview(public)) + without_paths(public, f"{fresh.home}/weights and {cache}/vectors")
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


def test_this_schema_has_a_committed_workspace():
    assert (WORKSPACES / f"{schema.REVISION}.zip").exists(), "Run: ./run test tests/make_workspace.py"


@pytest.mark.parametrize("archive", sorted(WORKSPACES.glob("*.zip")), ids=lambda path: path.stem)
def test_a_workspace_from_any_version_opens_whole(archive, fresh, relata):
    shutil.unpack_archive(archive, fresh.home)
    before, columns = table_rows(fresh.home / "relata.sqlite")
    assert all(before[table] for table in ("decision", "setting", "result", "vector", "projection", "rated_pair"))
    assert [made for lang in ("en", "ja") for made in read_decisions(fresh.engine, lang)] == DECISIONS
    assert table_rows(fresh.home / "relata.sqlite", columns)[0] == before
    assert all(finished_folder(fresh, row[0]) for row in before["result"])
    assert "鶴" in read_vectors(fresh.engine, "senses-ja", "word")[0]
    assert surface_of(fresh, "ja").vectors.dim == 8  # the user's own
    assert 'writtenForm="丹頂"' in extension(fresh, "ja").decode()
    assert {job["state"] for job in relata.json("status")["jobs"] if job["name"] == "senses-ja"} <= {
        "done",
        "out of date",
    }


def test_a_download_outlasts_other_visitors_clicks(monkeypatch):
    monkeypatch.setattr(MediaFileManager, "remove_orphaned_files", MediaFileManager.remove_orphaned_files)
    prepare_libraries()
    manager = MediaFileManager(storage := MemoryMediaFileStorage("/media"))
    address = manager.execute_deferred(manager.add_deferred(lambda: b"rows", "text/csv", "place", "file.csv"))
    for _ in range(5):
        manager.remove_orphaned_files()
    assert storage.get_file(address.rpartition("/")[2]).content == b"rows"


def test_pages_take_turns_but_a_long_one_holds_nobody_up():
    turns, inside, counts, two = Turns(most=2, seconds=3600), [], [], threading.Barrier(2, timeout=60)

    def run(number):
        with turns.taking_one():
            inside.append(number)
            two.wait()
            counts.append(len(inside))
            two.wait()
            inside.remove(number)

    with ThreadPoolExecutor(10) as pool:
        list(pool.map(run, range(10)))
    assert counts == [2] * 10
    brief = Turns(most=1, seconds=0.01)
    with brief.taking_one(), brief.taking_one():
        pass
