from dataclasses import replace

import numpy as np
import pytest
import torch
from relata.core.io.layouts import PAIRS
from relata.core.io.tables import read_table_file
from relata.core.relations.datasets import read_dataset
from relata.core.relations.drawing import draw_pairs
from relata.core.relations.experiment import Experiment
from relata.core.relations.labels import inverse
from relata.core.relations.lexicon import RecordedRelations
from relata.core.relations.lexnet import LEXNETS, PathEncoder
from relata.core.relations.names import READINGS, SWAPPED
from relata.core.relations.paths import count_paths
from relata.precompute.train import classifier as training
from relata.resources import sources
from relata.resources.models.pair_weights import shipped_nlra
from relata.resources.models.registry import CLASSIFIER
from relata.resources.wordnets import wordnet

from tests import tiny

IS_A = (("X", "NOUN", "nsubj", ">"), ("be", "AUX", "root", "-"), ("Y", "NOUN", "attr", "<"))
HAS = (("X", "NOUN", "nsubj", ">"), ("have", "VERB", "root", "-"), ("Y", "NOUN", "dobj", "<"))


def experiment(workspace, paths):
    data = read_dataset(sources.fetch("relations-nouns"), "BLESS")
    return Experiment(
        data, {word: word for word in (*data["a"], *data["b"])}, paths, shipped_nlra(workspace.device).predictor
    )


def test_paths_are_the_thesiss_in_both_orders(vectors):
    sentence = tiny.SENTENCES["hypernym"].format(a="dog", b="mammal")
    once = tiny.SENTENCES["meronym"].format(a="dog", b="tail")
    pairs = [("dog", "mammal"), ("mammal", "dog"), ("dog", "tail"), ("dog", "cat")]
    found = count_paths([tiny.tokens(sentence, once), tiny.tokens(sentence)], vectors.rows, pairs)
    mirrored = (("Y", *IS_A[0][1:]), IS_A[1], ("X", *IS_A[2][1:]))
    assert found == {("dog", "mammal"): {IS_A: 2}, ("mammal", "dog"): {mirrored: 2}}


def test_paths_are_encoded_once_and_averaged_by_frequency(built):
    pairs = read_dataset(sources.fetch("relations-nouns"), "BLESS").select("a", "b").rows()
    batch = experiment(built, {pairs[0]: {IS_A: 3, HAS: 1}, pairs[1]: {IS_A: 5}, pairs[2]: {HAS: 1}}).path_batch(
        np.arange(5)
    )
    assert batch.weights.tolist() == [[0.75, 0.25, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 1]]
    assert batch.lengths.tolist() == [3, 3, 1]  # the last is the dummy path
    mixed, is_a, has, *_ = PathEncoder([9] * 4, dropout=0)(batch)
    torch.testing.assert_close(mixed, 0.75 * is_a + 0.25 * has)


@pytest.mark.parametrize("name", LEXNETS)
def test_each_model_learns_and_never_reads_test_labels(built, name):
    honest, scrambled = experiment(built, {}), experiment(built, {})
    scrambled.labels[scrambled.rows["test"]] = 0
    predicted = honest.logits(LEXNETS[name], seed=0)
    assert honest.scores(predicted)["f1"] > 0.7
    assert (scrambled.logits(LEXNETS[name], seed=0) == predicted).all()


@pytest.mark.parametrize(
    ("a", "b", "labels"),
    [
        ("owl", "animal", ["hypernym"]),
        ("animal", "owl", ["hyponym"]),
        ("owl", "beak", ["meronym"]),
        ("beak", "owl", ["holonym"]),
        ("owl", "crow", ["co-hyponym"]),
        ("bird", "fowl", ["synonym"]),
        ("hot", "cold", ["antonym"]),
        ("owl", "hammer", []),
    ],
)
def test_what_wordnet_records(cache, a, b, labels):
    assert RecordedRelations(wordnet("en")).between(a, b) == labels


def test_drawn_pairs_have_one_label_that_wordnet_agrees_with(built, vectors):
    drawn = draw_pairs(wordnet("en"), vectors, [("knife", "cut"), ("owl", "bird")], shipped_nlra(built.device).ranker)
    recorded = RecordedRelations(wordnet("en"))
    assert drawn.filter(label="other").rows() == [("knife", "cut", "other")]
    assert len({frozenset(pair) for pair in drawn.select("a", "b").rows()}) == len(drawn)
    for a, b, label in drawn.iter_rows():
        assert label in (recorded.between(a, b) or ["other", "unrelated"])


def test_swapping_the_words_swaps_the_labels_exactly(built):
    pairs = [(a, b) for _, a, b, _ in tiny.related_pairs()]
    classifier = CLASSIFIER.load(built)
    forward, backward = classifier.probabilities(pairs), classifier.probabilities([(b, a) for a, b in pairs])
    assert (forward == backward[:, SWAPPED]).all()
    assert [READINGS[column].label for column in SWAPPED] == [inverse(reading.label) for reading in READINGS]
    assert forward.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize(
    ("a", "b", "label"),
    [
        ("tulip", "flower", "hypernym"),
        ("bicycle", "pedal", "meronym"),
        ("honest", "dishonest", "antonym"),
        ("bake", "oven", "other"),
        ("tulip", "invoice", "unrelated"),
    ],
)
def test_pair_leads_with_the_relation(built, relata, a, b, label):
    assert relata.json("pair", a, b)["relations"][0]["label"] == label


def test_pair_shows_wordnets_record_apart(built, relata):
    assert relata.json("pair", "owl", "beak")["wordnet"] == ["meronym"]
    assert "WordNet does not list tulip" in relata("pair", "tulip", "bird")


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_classify_keeps_columns_and_order_and_marks_unknown_words(built, relata, tmp_path, suffix):
    (tmp_path / "in.csv").write_text(
        'id;word1;note;word2\n007;tulip;"a; b";flower\n2;zzzxqy;NA;bird\n3;flower;;Tulips\n'
    )
    relata("classify", tmp_path / "in.csv", "--out", tmp_path / f"out.{suffix}")
    out = read_table_file(tmp_path / f"out.{suffix}", PAIRS)
    assert out.header == ["id", "word1", "note", "word2", "predicted", "probability", "problem", "relation", "reversed"]
    assert [row[:5] for row in out.rows] == [
        ["007", "tulip", "a; b", "flower", "hypernym"],
        ["2", "zzzxqy", "NA", "bird", ""],
        ["3", "flower", "", "Tulips", "hyponym"],
    ]
    assert [row[6] for row in out.rows] == ["", 'no vector for "zzzxqy"', ""]
    assert "overwrite the input" in relata.error("classify", tmp_path / "in.csv", "--out", tmp_path / "in.csv")


def test_classify_trains_on_a_users_labels(built, relata, tmp_path):
    names = {"hypernym": "is-a", "meronym": "Has", "co-hyponym": "like"}
    rows = [f"{a},{b},{names[relation]}" for _, a, b, relation in tiny.related_pairs()]
    (tmp_path / "train.csv").write_text("\n".join([*rows, "owl,claw,HAS", "owl,zzzxqy,like"]))
    (tmp_path / "in.csv").write_text("falcon,animal\nfalcon,beak\nfalcon,owl\nowl,owl\n")
    report = relata.json("classify", tmp_path / "in.csv", "--train", tmp_path / "train.csv")
    assert [item["label"] for item in report["items"]] == ["is-a", "Has", "like", None]
    assert "with 3 labels" in report["notes"][0]
    assert "row 1: there is no label" in relata.error("classify", tmp_path / "in.csv", "--train", tmp_path / "in.csv")


def test_the_family_is_measured_on_a_workspaces_own_corpus(fresh, brief_lexnet, relata, tmp_path):
    relata("build", "corpus", "--corpus", tiny.write_corpus(tmp_path / "tiny.conllu"))
    recorded, measured = relata.json(
        "evaluate", "relations", "--split", "nouns", "--measure", "--model", "lexnet_pair"
    )["runs"]
    assert ("Wikipedia" in recorded["corpus"], measured["corpus"]) == (True, "tiny.conllu")
    assert [row["published_f1"] for row in measured["scores"]] == [0.970, 0.941, 0.846, 0.576]
    assert measured["coverage"][0]["with a path"] == sum("goose" not in pair for pair in tiny.related_pairs())


def test_the_general_classifier_retrains(fresh, relata, monkeypatch):
    some = {part: table[::8] for part, table in training.labelled_pairs().items()}
    monkeypatch.setattr(training, "labelled_pairs", lambda: some)
    monkeypatch.setattr(training, "RECIPE", replace(training.RECIPE, steps=120))
    relata("build", "classifier")
    assert CLASSIFIER.card(fresh)["steps"] == 120
    assert relata.json("pair", "owl", "bird")["relations"][0]["label"] == "hypernym"
