import numpy as np
import polars as pl
import pytest
from relata.resources.models.pairs import PairModel
from relata.resources.models.registry import choose
from relata.resources.models.words import WordModel

from tests.gensim_peer import loaded_by_gensim


def cosine(x, y):
    return x @ y / np.linalg.norm(x) / np.linalg.norm(y)


def test_gensim_loads_pair_vectors_that_match_the_model(relata, built, tmp_path):
    relata("export", "pairs", "--model", "nlra", "--limit", "50", "--out", tmp_path / "pairs.txt")
    loaded = loaded_by_gensim(tmp_path / "pairs.txt")
    pairs = [tuple(key.replace("_", " ").split(":")) for key in loaded]
    assert len(pairs) == 50
    np.testing.assert_allclose(list(loaded.values()), choose(built, PairModel, "nlra").embed(built, pairs), atol=1e-5)


def test_japanese_pairs_are_exported_with_their_own_model(relata, built, tmp_path):
    relata("export", "pairs", "--model", "nlra-ja", "--limit", "5", "--out", tmp_path / "pairs.parquet")
    table = pl.read_parquet(tmp_path / "pairs.parquet")
    assert not "".join(table["label"]).isascii()
    np.testing.assert_allclose(
        table["vector"].to_numpy(), choose(built, PairModel, "nlra-ja").embed(built, table["a", "b"].rows()), atol=1e-5
    )


def test_word_vectors_come_as_parquet(relata, built, tmp_path):
    relata("export", "words", "--model", "cpae", "--out", tmp_path / "words.parquet")
    owl = pl.read_parquet(tmp_path / "words.parquet").filter(label="owl")["vector"].to_numpy()[0]
    assert cosine(owl, choose(built, WordModel, "cpae").embed(built, ["owl"])[0]) > 0.999


def test_senses_come_as_the_projectors_two_files(relata, built, tmp_path):
    relata("export", "senses", "--kind", "synset", "--kind", "lexeme", "--out", tmp_path / "senses.tsv")
    matrix = np.loadtxt(tmp_path / "senses.tsv", delimiter="\t")
    header, *rows = (line.split("\t") for line in (tmp_path / "senses.metadata.tsv").read_text("utf-8").splitlines())
    assert header == ["label", "kind", "word", "synset", "gloss"]
    assert ["鶴-00000300-n", "lexeme", "鶴", "00000300-n", "首の長い鳥"] in rows
    labels = [row[0] for row in rows]
    nearest = relata.json("neighbours", "鶴-00000300-n", "--model", "autoextend", "--top", "3")["items"][-1]
    exported = cosine(matrix[labels.index("鶴-00000300-n")], matrix[labels.index(nearest["label"])])
    assert (len(matrix), exported) == (len(rows), pytest.approx(nearest["score"], abs=1e-3))


def test_patterns_are_those_of_the_pair_command(relata, built, tmp_path):
    relata("export", "patterns", "--top", "3", "--limit", "2", "--out", tmp_path / "patterns.csv")
    table = pl.read_csv(tmp_path / "patterns.csv")
    assert table["rank"].to_list() == [1, 2, 3] * 2
    shown = relata.json("pair", table["a"][0], table["b"][0], "--top", "3")["patterns"]
    assert table["score"][:3].to_list() == pytest.approx([pattern["score"] for pattern in shown], abs=1e-4)
    relata("export", "pattern-vectors", "--limit", "300", "--out", tmp_path / "patterns.txt")
    loaded = loaded_by_gensim(tmp_path / "patterns.txt")
    assert len(loaded) == 300
    assert "X_and_Y" in loaded


def test_a_slip_is_refused_and_writes_nothing(relata, built, tmp_path):
    assert ".txt, .tsv or .parquet" in relata.error("export", "pairs", "--out", tmp_path / "pairs.bin")
    assert "no patterns" in relata.error("export", "patterns", "--model", "vecoff", "--out", tmp_path / "patterns.csv")
    assert "lexeme" in relata.error("export", "senses", "--kind", "sense", "--out", tmp_path / "senses.txt")
    assert list(tmp_path.iterdir()) == []
