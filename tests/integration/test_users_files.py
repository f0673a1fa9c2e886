"""Users' tables through the commands, and what --out may replace."""

import shutil
from pathlib import Path

import pytest
from relata.core.io.layouts import LABELLED_PAIRS
from relata.core.io.tables import read_table_file

from relata.lexicon import Lexicon

CASES = Path(__file__).parents[1] / "cases"
TABLES = CASES / "tables"


def test_the_rating_is_the_column_that_says_so_unless_another_is_chosen(built, relata):
    def scored(*options):
        found = relata.json(
            "evaluate",
            "similarity",
            "--file",
            TABLES / "rating-before-words-and-rater-count.csv",
            "--model",
            "vectors",
            *options,
        )
        return found["columns"]["rating"], found["scores"][0]["spearman"] > 0

    assert (scored(), scored("--columns", "rating=raters")) == ((1, True), (4, False))


def test_ratings_with_no_known_word_are_an_error(built, relata, tmp_path):
    (tmp_path / "ratings.csv").write_text("犬,猫,7\n車,机,1\n", encoding="utf-8")
    assert relata.json("evaluate", "similarity", "--file", tmp_path / "ratings.csv")["rows"]
    (tmp_path / "ratings.csv").write_text("개,고양이,7\n차,책상,1\n", encoding="utf-8")
    assert "nothing can be ranked" in relata.error("evaluate", "similarity", "--file", tmp_path / "ratings.csv")


@pytest.mark.parametrize(
    ("name", "rows", "skipped", "problems"),
    [("ditto.tsv", 4, ["the header"], None), ("blank-partner-first.csv", 4, [], 2)],
)
def test_classify_returns_every_row(built, relata, name, rows, skipped, problems):
    found = relata.json("classify", TABLES / name)
    assert (len(found["items"]), found["columns"]) == (rows, {"a": 1, "b": 2})
    assert [row["reason"] for row in found["skipped"]] == skipped
    assert problems in (None, sum(bool(item["problem"]) for item in found["items"]))


def test_classify_says_what_it_changed_and_takes_japanese(built, relata):
    assert "aid for AIDS" in " ".join(relata.json("classify", TABLES / "acronyms.csv")["notes"])
    assert [item["label"] for item in relata.json("classify", TABLES / "ja-pairs.csv")["items"]] == ["hypernym"] * 2
    assert Lexicon(built).classify([("犬", "猫"), ("dog", "cat")]).items["problem"].to_list() == [None] * 2


@pytest.mark.parametrize(("name", "omitted"), [("dups.csv", 3), ("unknown.csv", 7), ("labelfirst.csv", 0)])
def test_a_map_accounts_for_every_row(built, name, omitted):
    table = read_table_file(TABLES / name, LABELLED_PAIRS)
    [first, _], left_out = Lexicon(built).own_maps(table, "fused")
    assert (len(left_out), len(first.points)) == (omitted, len(table.rows) - omitted)


def test_a_gloss_is_used_under_any_heading(built, relata):
    meaning, gloss = (
        relata.json("place", "--file", TABLES / f"gloss-under-{name}.csv") for name in ("meaning", "gloss")
    )
    assert (
        meaning["items"]
        == gloss["items"]
        != relata.json("place", "--file", TABLES / "gloss-under-gloss.csv", "--columns", "gloss=")["items"]
    )


def test_out_spares_what_is_read_only_or_read(fresh, relata, tmp_path):
    corpus, vectors = (
        Path(shutil.copyfile(CASES / name, tmp_path / f"{name}.txt")) for name in ("fauna.txt", "fr-a.vec")
    )
    own_lexicon, locked, words = (
        Path(shutil.copyfile(CASES / "lex-v1.xml", tmp_path / "mine.xml")),
        tmp_path / "locked.txt",
        tmp_path / "words.txt",
    )
    relata("build", "corpus", "--corpus", corpus)
    relata("build", "vectors", "--lang", "fr", "--lexicon", CASES / "lex-v1.xml", "--vectors", vectors)
    Lexicon(fresh).decisions("fr").decide("chiot", "mini-fr-1-n", "under", True)
    vectors.touch()
    words.write_text("owl\n")
    locked.touch(0o444)
    (tmp_path / "link.txt").symlink_to(corpus)
    before = {file: file.read_bytes() for file in (corpus, vectors, own_lexicon, locked, words)}
    for out, reason in (
        (corpus, "reads"),
        (tmp_path / "link.txt", "reads"),
        (vectors, "reads"),
        (locked, "read-only"),
        (words, "input"),
    ):
        assert reason in relata.error("embed", words, "--model", "vectors", "--out", out)
    assert "whole lexicon" in relata.error("export", "placements", "--lang", "fr", "--out", own_lexicon)
    assert {file: file.read_bytes() for file in before} == before


def test_out_keeps_a_files_mode_and_says_that_it_replaced_it(built, relata, tmp_path):
    files = [tmp_path / name for name in ("words.tsv", "words.metadata.tsv")]
    for file in files:
        file.touch(0o600)
    assert relata.json("export", "words", "--out", files[0])["notes"] == [f"Replaced {file}." for file in files]
    assert [(file.stat().st_mode & 0o777, file.stat().st_size > 0) for file in files] == [(0o600, True)] * 2
