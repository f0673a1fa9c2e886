import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from relata.core.errors import UserError
from relata.db import schema
from relata.db.jobs import read_result
from relata.db.vectors import read_vectors, vector_rows
from relata.precompute.runner import Job, Output, build, job_status
from relata.resources.workspace import Workspace


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)


def recording(name, runs, needs=(), inputs=lambda _: None):
    return Job(name, name, lambda *_: runs.append(name) or Output(), needs, inputs)


def test_a_changed_input_reruns_just_what_depends_on_it(workspace):
    runs, seed = [], [0]
    first = recording("first", runs, inputs=lambda _: seed[0])
    jobs = [recording("second", runs, (first,)), recording("apart", runs)]
    build(workspace, jobs)
    build(workspace, jobs)
    assert runs == ["first", "second", "apart"]
    seed[0] = 1
    assert job_status(workspace, jobs[0]).state == "out of date"
    build(workspace, jobs)
    assert runs[3:] == ["first", "second"]
    assert read_result(workspace.engine, "first").provenance["inputs"] == 1


def test_a_failure_holds_up_only_what_needs_it(workspace):
    def fail(*_):
        raise UserError("no luck")

    runs, broken = [], Job("broken", "", fail)
    with pytest.raises(UserError, match="no luck"):
        build(workspace, [recording("after", runs, (broken,)), recording("apart", runs)])
    assert runs == ["apart"]
    assert job_status(workspace, broken).state == "failed"


def test_two_builds_at_once_run_a_job_once(tmp_path):
    runs = []
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: build(Workspace(tmp_path), [recording("job", runs)]), range(4)))
    assert runs == ["job"]


KILLED_WHILE_SAVING = """
import os, pathlib, sys
from relata.db import schema
from relata.precompute.runner import Job, Output, build
from relata.resources.workspace import Workspace

def rows():
    yield from (("space", n, "new", b"..") for n in range(20_000))
    os.kill(os.getpid(), 9)

def run(_, folder):
    (folder / "half-way").touch()
    return Output(rows={schema.vector: rows()})

build(Workspace(pathlib.Path(sys.argv[1])), [Job("job", "", run, version=2)])
"""


def test_a_killed_job_leaves_the_old_results_and_its_own_files(workspace):
    def writing(label, version):
        return Job(
            "job",
            "",
            lambda *_: Output(rows={schema.vector: vector_rows("space", [label], np.ones((1, 2)))}),
            version=version,
        )

    build(workspace, [writing("old", 1)])
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_SAVING, workspace.home], check=False)
    assert killed.returncode == -signal.SIGKILL
    assert read_vectors(workspace.engine, "job", "space")[0] == ["old"]
    assert job_status(workspace, writing("new", 2)).state == "stopped"
    build(workspace, [writing("new", 2)])
    labels, matrix = read_vectors(workspace.engine, "job", "space")
    assert (labels, matrix.tolist()) == (["new"], [[1, 1]])
    assert (workspace.folder_of(writing("new", 2).name) / "half-way").exists()


def test_the_migrations_give_the_schema(workspace):
    with workspace.engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == schema.REVISION
        assert compare_metadata(context, schema.metadata) == []


def test_a_newer_or_damaged_workspace_is_refused(workspace):
    workspace.engine.dispose()
    with sqlite3.connect(workspace.home / "relata.sqlite") as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    connection.close()
    with pytest.raises(UserError, match="newer Relata"):
        Workspace(workspace.home).engine.connect()
    (workspace.home / "other").mkdir()
    (workspace.home / "other" / "relata.sqlite").write_text("not a database " * 100)
    with pytest.raises(UserError, match="cannot be opened"):
        Workspace(workspace.home / "other").engine.connect()
