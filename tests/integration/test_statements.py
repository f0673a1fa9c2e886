"""A corpus keeps its statements, whenever it was built."""

import shutil

import pytest
from relata.precompute import corpus as parsing
from relata.precompute.corpus_builds import build_corpus, describe_corpus, switch_to
from relata.precompute.runner import is_current
from relata.resources.loaded import LOADED
from relata.resources.statements import Statement, stated
from relata.resources.workspace import GLOSSES

TEXT = """The zorblet is a small bird that lives in the marsh. A zorblet eats worms in the morning.
Zorblets eat worms and seeds. The zorblet is a kind of worm. The drosk is also called the marsh wolf."""


def build(workspace, path, text):
    path.write_text(text)
    build_corpus(workspace, describe_corpus(workspace, [path], None, "en"), [], lambda _: None)


def test_statements_come_with_a_corpus_and_to_one_built_without_them(fresh, tmp_path, monkeypatch):
    pairs = [("zorblet", "worm"), ("Bird", "zorblet"), ("marsh wolf", "drosk"), ("zorblet", "drosk")]
    assert stated(fresh, pairs, "en") == {}
    build(fresh, tmp_path / "fauna.txt", TEXT)
    [kept] = fresh.folder_of("corpus").glob("statements-*/")
    expected = {
        pairs[0]: [
            Statement("food", False, 2, "Zorblets eat worms and seeds."),
            Statement("kind", False, 1, "The zorblet is a kind of worm."),
        ],
        pairs[1]: [Statement("kind", True, 1, "The zorblet is a small bird that lives in the marsh.")],
        pairs[2]: [Statement("synonym", False, 1, "The drosk is also called the marsh wolf.")],
    }
    assert (stated(fresh, pairs, "en"), stated(fresh, [], "en")) == (expected, {})

    shutil.rmtree(kept)
    LOADED.clear()
    monkeypatch.setattr(parsing, "_parsed", lambda *_: pytest.fail("parsed again"))
    assert stated(fresh, pairs, "en") == expected
    assert kept.is_dir() and is_current(fresh, parsing.CORPUS)

    switch_to(fresh, GLOSSES)
    assert stated(fresh, pairs, "en") == {}


def test_a_corpus_may_state_nothing(fresh, tmp_path):
    build(fresh, tmp_path / "quiet.txt", "Owls hoot at night.")
    assert stated(fresh, [("owl", "night")], "en") == {}
