"""A workspace that the released commit makes here, with a corpus, its model and a decision, opens whole."""

import io
import json
import shutil
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from relata import load

ROOT, RELEASE = Path(__file__).parents[2], "8f5160d"
OLD = """
import json, sys
from pathlib import Path
from db.senses import Decision, save_decision
from precompute.catalogue import corpus_jobs
from precompute.corpus import use_corpus
from precompute.jobs import build
from precompute.pairs.describe import describe_pair
from precompute.workspace import Workspace

workspace = Workspace(Path(sys.argv[1]), minutes=0.01)
use_corpus(workspace, [Path(sys.argv[2])])
build(workspace, corpus_jobs(workspace))
save_decision(workspace.engine, Decision("en", "owlet", "01621127-n", "under", True, "a young owl"))
print(json.dumps([(p.phrase.text, p.score) for p in describe_pair(workspace, "zorblet", "worm", "own").phrases]))
"""


def test_it_keeps_its_decisions_its_corpus_and_its_model(lexicon, tmp_path):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("This checkout has no history.")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tree:
        tree.extractall(tmp_path / "old", filter="data")
    corpus = shutil.copy(ROOT / "tests" / "cases" / "good-corpus.txt", tmp_path)
    command = [sys.executable, "-c", OLD, tmp_path / "home", corpus]
    before = json.loads(subprocess.run(command, cwd=tmp_path / "old", stdout=subprocess.PIPE, check=True).stdout)
    Path(corpus).unlink()
    shutil.copytree(tmp_path / "home", tmp_path / "left")

    upgraded = load(tmp_path / "home")
    report = upgraded.pair("zorblet", "worm")
    assert report.to_frame()["text", "score"].rows() == [(text, pytest.approx(score)) for text, score in before]
    assert (report.observed.corpus, report.observed.sentences > 0) == ("good-corpus.txt", True)
    states = {job["name"]: job["state"] for job in upgraded.status().jobs}
    assert [states[job] for job in ("corpus", "own-triples", "own", "pairs")] == ["done"] * 4
    assert b"a young owl" in upgraded.decisions("en").extension()

    with closing(sqlite3.connect(tmp_path / "left" / "relata.sqlite")) as connection, connection:
        connection.execute("UPDATE setting SET value = 'null' WHERE name = 'corpus'")  # as --default-corpus did
    left = load(tmp_path / "left")
    assert left.corpora().items["name", "has_model", "current"].rows() == [("good-corpus.txt", True, False)]
    assert left.pair("zorblet", "worm", model="own").patterns[0].phrase.text == before[0][0]
