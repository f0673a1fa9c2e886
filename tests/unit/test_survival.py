"""What goes wrong around Relata: a full disk, damaged files, a busy port, an old workspace, and strangers."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import torch
from relata.app.server import access_for
from relata.app.visitors import Turns, prepare_libraries
from relata.core.errors import UserError, explained
from relata.core.schedule import History
from relata.core.weights import WEIGHTS_FILE, load_weights, save_weights
from relata.db import schema
from relata.db.senses import Decision, read_decisions, save_decision
from relata.db.vectors import read_vectors, vector_rows
from relata.precompute.new_cards import write_card
from relata.precompute.runner import Job, Output, build
from relata.resources.workspace import Workspace
from sqlalchemy import event
from sqlalchemy.exc import OperationalError
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage

from tests.make_workspace import WORKSPACES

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
    weights = workspace.folder_of(job.name) / WEIGHTS_FILE
    weights.write_bytes(damage(weights.read_bytes()))
    with pytest.raises(UserError, match=r"weights\.safetensors is missing or damaged.*delete its folder"):
        load_weights(weights)
    shutil.rmtree(weights.parent)
    assert workspace.finished_folder(job.name) is None
    build(workspace, [job])
    assert load_weights(weights)[0]["w"].sum() == 100


def test_only_localhost_is_trusted_unless_the_owner_says(monkeypatch):
    monkeypatch.delenv("RELATA_ACCESS", raising=False)
    assert [access_for(host) for host in ("localhost", "::1", "0.0.0.0", "")] == ["full", "full", "explore", "explore"]
    monkeypatch.setenv("RELATA_ACCESS", "Explore")
    assert access_for("localhost") == "explore"
    monkeypatch.setenv("RELATA_ACCESS", "yes")
    with pytest.raises(UserError, match="full or explore"):
        access_for("0.0.0.0")


def test_this_schema_has_a_committed_workspace():
    assert (WORKSPACES / f"{schema.REVISION}.zip").exists(), "Run: ./run test tests/make_workspace.py"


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
