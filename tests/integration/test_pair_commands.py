import socket

import numpy as np
import polars as pl
import pytest
from relata.resources.corpora import GLOSS_CORPORA

from relata.lexicon import Lexicon


def texts(report):
    return [pattern["text"] for pattern in report["patterns"]]


def labels(report):
    return [item["label"] for item in report["items"]]


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("tulip", "flower", "tulip is a kind of flower"),
        ("fence", "wood", "made of wood"),
        ("cheap", "expensive", " or "),
    ],
)
def test_the_shipped_model_says_the_relation(built, relata, a, b, expected):
    report = relata.json("pair", a, b, "--top", "5")
    assert any(expected in text for text in texts(report))
    assert len(set(texts(report))) == 5
    assert not {a, b} & {word for pair in report["similar"] for word in (pair["a"], pair["b"])}


def test_japanese_pairs_work_out_of_the_box(built, relata):
    report = relata.json("pair", "ﾌｸﾛｳ", "鳥")
    assert (report["model"], report["a"], report["wordnet"]) == ("nlra-ja", "フクロウ", ["hypernym"])
    assert all("フクロウ" in text and "鳥" in text and " " not in text for text in texts(report))
    assert relata.json("pair", "包丁", "美味しかった")["b"] == "美味しい"


def test_observed_patterns_name_their_corpus(built, relata):
    observed = relata.json("pair", "owl", "bird")["observed"]
    assert (observed["corpus"], observed["patterns"][0]["text"]) == (GLOSS_CORPORA["en"], "owl is a bird")
    assert f"Observed in {GLOSS_CORPORA['en']}" in relata("pair", "owl", "bird")


def test_lra_has_a_vector_only_for_pairs_that_co_occur(built, relata):
    assert relata.json("pair", "owl", "bird", "--model", "lra")["similar"][0]["b"] == "tool"
    assert relata.json("pair", "owl", "hammer", "--model", "lra")["similar"] is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pair", "dog", "Dog"], "two different words"),
        (["pair", "dog", ""], "A word is missing"),
        (["pair", "dog", "cat", "--model", "best"], "no pair model"),
        (["pair", "dog", "cat", "--model", "nlra-3.5"], "relata build nlra-3.5"),
        (["pair", "dog", "cat", "--model", "own"], "relata build --corpus"),
        (["pair", "鳥", "動物", "--model", "fused"], "no Japanese words"),
        (["pair", "dog", "cat", "--lang", "fr"], "Choose en or ja"),
        (["analogy", "dog", "cat"], "one more word"),
        (["analogy", "dog", "--pattern", "X likes"], "one X and one Y"),
        (["build", "everything"], "no job"),
        (["build", "--corpus", "nowhere"], "no file or folder"),
        (["embed", "nowhere.csv", "--out", "a.npy"], "cannot be read"),
        (["embed", "nowhere.csv", "--out", "a.doc"], ".npy, .parquet or .txt"),
    ],
)
def test_a_mistake_gets_one_line(built, relata, arguments, message):
    error = relata.error(*arguments)
    assert message in error
    assert error.count("\n") == 1


def test_a_port_in_use_is_named(built, relata):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in relata.error("serve", "--port", str(taken.getsockname()[1]))


@pytest.mark.xfail(reason="With a wordnet that lacks the countries, the namer takes their capitals for their parts.")
def test_a_capital_is_found_without_the_wordnets_help(built, relata):
    assert "rome" in labels(relata.json("analogy", "france", "paris", "japan", "tokyo", "italy"))[:3]


def test_search_by_relation(built, relata):
    assert "kitten" in labels(relata.json("analogy", "dog", "puppy", "cat"))[:3]
    assert {"wood", "iron", "steel", "wire"} & set(
        labels(relata.json("analogy", "fence", "--pattern", "X is made of Y"))
    )
    assert "bird" in labels(relata.json("analogy", "sparrow", "--pattern", "a Y is one sort of X", "--slot", "y"))


@pytest.mark.parametrize(("model", "width"), [("nlra", 600), ("vecoff", 300), ("concat", 600), ("nlra+vecoff", 900)])
def test_embed_keeps_the_order_and_marks_unknown_words(built, relata, tmp_path, model, width):
    (tmp_path / "pairs.csv").write_text("word1;word2\nowl;bird\nzzzxqy;bird\nnull;nan\nOwls;bird\n")
    report = relata.json("embed", tmp_path / "pairs.csv", "--model", model, "--out", tmp_path / "out.npy")
    matrix = np.load(tmp_path / "out.npy")
    assert matrix.shape == (4, width)
    assert np.isnan(matrix).all(axis=1).tolist() == [False, True, False, False]
    assert matrix[0] == pytest.approx(matrix[3], abs=1e-5)
    assert report["missing"] == [{"index": 1, "row": 3, "words": ["zzzxqy", "bird"]}]


def test_embed_writes_each_format(built, relata, vectors, tmp_path):
    (tmp_path / "words.csv").write_text("ice cream\ngeese\nzzzxqy\n")
    for suffix in ("parquet", "txt"):
        relata("embed", tmp_path / "words.csv", "--model", "vectors", "--out", tmp_path / f"out.{suffix}")
    assert pl.read_parquet(tmp_path / "out.parquet").row(1) == ("geese", vectors.raw(["geese"])[0].tolist())
    lines = (tmp_path / "out.txt").read_text().splitlines()
    assert [line.split()[0] for line in lines] == ["3", "ice_cream", "geese", "zzzxqy"]
    assert [len(line.split()) for line in lines] == [2, 301, 301, 301]


def test_semeval_scores_every_model(built, relata):
    report = relata.json("evaluate", "semeval")
    measured = {row["model"]: row for row in report["measured"]}
    assert {"fused", "nlra", "nlra+vecoff", "vecoff", "concat", "lra"} <= measured.keys()
    assert measured["PMI"]["spearman"] == pytest.approx(1)  # the tiny baselines copy the ratings
    assert measured["nlra"]["spearman"] > 0.4
    assert measured["nlra"]["missing"] == 2
    assert "Published" in relata("evaluate", "semeval", "--model", "nlra")


def test_clusters_count_what_they_leave_out(built, relata):
    report = relata.json("evaluate", "clusters")
    assert (report["source"], report["unknown_pairs"]) == ("BLESS", 6)
    assert report["purity"]["nlra"] > 0.8


@pytest.mark.parametrize(("method", "relations"), [("UMAP", ["hypernym"]), ("t-SNE", ["hypernym", "event"])])
def test_a_pair_of_the_domain_is_placed_on_its_own_point(built, method, relations):
    _, clusters = Lexicon(built).domain_maps("bird", "fused", method, relations)
    assert set(clusters.points["relation"]) == set(relations)
    a, b, _, *point = clusters.points.row(0)
    assert clusters.place((a, b)) == pytest.approx(point, abs=0.1)


def test_without_benchmarks_wordnet_and_recorded_scores_stand_in(fresh, no_benchmarks, relata):
    assert set(relata.json("evaluate", "clusters")["domains"]) == {"bird", "tool"}
    report = relata.json("evaluate", "semeval")
    assert report["measured"] == []
    baselines = {row["model"]: (round(row["spearman"], 3), round(row["maxdiff"], 3)) for row in report["recorded"]}
    assert baselines["PMI"] == (0.112, 0.339)
