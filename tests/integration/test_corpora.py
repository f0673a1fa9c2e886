"""A workspace's corpora: none is lost, and one becomes current only when it is whole."""

from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pytest
from relata.core.schedule import Schedule
from relata.precompute import corpus as parsing
from relata.precompute.train import own

from relata.lexicon import Lexicon
from tests import tiny

CASES = Path(__file__).parents[1] / "cases"


@pytest.fixture
def lexicon(fresh, monkeypatch):
    monkeypatch.setattr(own, "ADAPTATION", replace(own.ADAPTATION, schedule=Schedule(steps=2)))
    return Lexicon(fresh)


def state(lexicon):
    report = lexicon.pair("zorblet", "worm")
    return report.model.name, report.corpus, lexicon.status().corpus, report.observed.corpus, report.observed.sentences


def test_a_good_corpus_outlasts_failures_kills_and_other_corpora(lexicon, relata, monkeypatch):
    lexicon.build(corpus=CASES / "good-corpus.txt")
    good, runs = state(lexicon), set(lexicon.workspace.home.glob("jobs/*/*/"))
    assert good[:4] == ("own", *["good-corpus.txt"] * 3) and good[4] > 0

    assert "links two known words" in relata.error("build", "--corpus", CASES / "no-links.txt")
    assert (state(lexicon), set(lexicon.workspace.home.glob("jobs/*/*/"))) == (good, runs)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(own, "adapt", Mock(side_effect=KeyboardInterrupt))
        lexicon.build(corpus=CASES / "fauna.txt")
    assert state(lexicon) == good
    assert {job["state"] for job in lexicon.status().jobs} <= {"done", "not run", "on request"}

    notes = lexicon.build(corpus=CASES / "fauna.txt").notes
    assert "also keeps good-corpus.txt" in notes[1]
    assert state(lexicon)[1:4] == ("fauna.txt",) * 3
    monkeypatch.setattr(parsing, "_parsed", lambda *_: pytest.fail("parsed again"))
    assert relata.json("corpora", "--use", "GOOD-corpus.txt")["current"] == "good-corpus.txt"
    lexicon.build("own", "evidence")
    assert state(lexicon) == good

    assert [row["name"] for row in relata.json("corpora", "--delete", "fauna.txt")["items"]] == ["good-corpus.txt"]
    assert set(lexicon.workspace.home.glob("jobs/own/*/")) <= runs
    lexicon.corpora(delete="good-corpus.txt")
    assert (lexicon.pair("owl", "bird").model.name, list(lexicon.workspace.home.glob("jobs/own/*/"))) == ("fused", [])


def test_a_namesake_replaces_nothing_and_an_edit_updates(lexicon, tmp_path):
    for folder in ("a", "b"):
        (tmp_path / folder).mkdir()
        lexicon.build("evidence", corpus=tiny.write_corpus(tmp_path / folder / "texts.conllu"))
    (tmp_path / "b" / "texts.conllu").write_text(tiny.conllu("Owls/owl/NOUN/2/nsubj hoot/VERB/0/root"))
    lexicon.build("vectors")
    assert lexicon.corpora().items["name", "sentences"].rows() == [("texts.conllu", 127), ("texts.conllu (2)", 1)]
    assert lexicon.pair("owl", "hoot").observed.sentences == 1


def test_escaped_japanese_is_japanese_and_skipped_files_are_counted(lexicon):
    lexicon.build("corpus", corpus=CASES / "ja-escaped.jsonl")
    assert lexicon.corpora().items["lang"].to_list() == ["ja"]
    assert "2, such as report.docx and talk.2024" in lexicon.build("corpus", corpus=CASES / "mixed-folder").notes[-1]


@pytest.mark.parametrize(
    ("a", "b"), [("mitochondria", "organelle"), ("data", "disk"), ("leaves", "chlorophyll"), ("amino acid", "protein")]
)
def test_what_the_text_links_is_found_in_any_form(lexicon, tmp_path, a, b):
    text = "Mitochondria are organelles. The data fill the disk. Leaves contain chlorophyll. Amino acids form proteins."
    (tmp_path / "cells.txt").write_text(text)
    lexicon.build("evidence", corpus=tmp_path / "cells.txt")
    [(_, count, [sentence])] = lexicon.pair(a, b).observed.patterns
    assert (count, b in sentence) == (1, True)


def test_a_first_corpuss_training_shows_while_it_runs(lexicon, monkeypatch):
    running = []

    def look(*_, **__):
        running.extend(job["name"] for job in lexicon.status().jobs if job["state"] == "running")
        raise KeyboardInterrupt

    monkeypatch.setattr(own, "adapt", look)
    with pytest.raises(KeyboardInterrupt):
        lexicon.build(corpus=CASES / "good-corpus.txt")
    assert running == ["own"]
    assert "own" not in lexicon.status().to_frame()["name"]
