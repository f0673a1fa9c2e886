"""One verdict on a pair, wherever it is asked for."""

import json
from pathlib import Path

import pytest
from relata.core.relations.evidence import WordnetEvidence
from relata.precompute.train.benchmark_pairs import analogy_pairs, benchmark_pairs
from relata.precompute.train.classifier import labelled_pairs, lessons
from relata.resources.cards import SHIPPED
from relata.resources.models.registry import CLASSIFIER
from relata.resources.wordnets import english_wordnet
from relata.resources.workspace import Workspace

from relata import UserError
from relata.lexicon import Lexicon


@pytest.fixture
def lexicon(built):
    return Lexicon(built)


def test_every_interface_agrees(lexicon):
    pairs = [("owl", "bird"), ("beak", "owl"), ("spade", "dig"), ("summer", "winter"), ("hapy", "sad")]
    for (a, b), item in zip(pairs, lexicon.classify(pairs).items.to_dicts(), strict=True):
        report = lexicon.pair(a, b)
        best = report.relation
        assert (item["relation"], item["reversed"], item["label"]) == (
            best.name,
            best.reversed,
            report.relations[0].label,
        )
        assert item["probability"] == pytest.approx(best.probability, abs=1e-4)
        assert lexicon.similarity(a, b).relation == best


def test_the_json_has_the_source_and_the_evidence(built, relata):
    relation = relata.json("pair", "beak", "owl")["relation"]
    assert [relation[key] for key in ("name", "reversed", "source")] == ["part", True, "recorded"]
    assert relation["sentence"] == "a beak is part of an owl"
    assert relation["evidence"][0]["text"].startswith("WordNet records")


def test_a_likely_mistake_gets_a_suggestion_and_no_confident_verdict(lexicon):
    report = lexicon.pair("hapy", "sad")
    assert report.suggestions[0] == "happy"
    assert report.relation.probability < 0.5
    assert [lexicon.pair(word, "phone").suggestions for word in ("iphone", "wifi", "emoji")] == [[], [], []]


@pytest.mark.parametrize(
    ("typed", "looked_up"),
    [
        (("a dog", "an animal"), ("dog", "animal")),
        (("to buy", "To sell"), ("buy", "sell")),
        (("a priori", "the reason"), ("a priori", "reason")),
        (("dog", "Dogs"), ("dog", "dogs")),
        (("walk", "walked"), ("walk", "walked")),
        (("deepfake", "video"), ("deep fake", "video")),
    ],
)
def test_words_as_people_type_them(lexicon, typed, looked_up):
    report = lexicon.pair(*typed)
    assert (report.a, report.b) == looked_up


def test_a_mistake_is_not_split_into_words(lexicon):
    with pytest.raises(UserError, match="Did you mean"):
        lexicon.pair("carpenterr", "wood")


def test_the_verdict_follows_the_users_corpus(fresh):
    lexicon = Lexicon(fresh)
    lexicon.build(corpus=Path(__file__).parents[1] / "cases" / "good-corpus.txt", minutes=0.02)
    relation = lexicon.pair("zorblet", "worm").relation
    assert (relation.source, "zorblet" in relation.evidence[0].text) == ("corpus", True)
    assert lexicon.classify([("zorblet", "worm")]).items["relation"].to_list() == [relation.name]
    assert lexicon.similarity("zorblet", "worm").relation == relation
    assert lexicon.define("zorblet", model="lstm").definitions
    assert lexicon.embed(["zorblet"]).missing == []
    assert len(lexicon.neighbours("zorblet").items) == 10
    own = lexicon.classify([("zorblet", "worm")], train=[("zorblet", "worm", "eats"), ("owl", "bird", "is")])
    assert own.items["label"].to_list() == ["eats"]


def test_an_examples_own_answer_can_complete_an_analogy(lexicon):
    assert lexicon.analogy("apple", "fruit", "banana").items["label"][0] == "fruit"


def test_nothing_that_is_scored_is_trained_on(built, vectors):
    labelled = labelled_pairs()
    taught = lessons(labelled, WordnetEvidence(english_wordnet(), vectors.lemmas), built.device)
    scored = (
        benchmark_pairs() | analogy_pairs() | {*labelled["dev"]["a", "b"].rows(), *labelled["test"]["a", "b"].rows()}
    )
    assert {("owl", "bird"), ("king", "queen")} <= scored
    assert scored.isdisjoint([*taught["a", "b"].rows(), *taught["b", "a"].rows()])


def test_a_classifier_trained_by_an_earlier_release_gives_way(fresh, tmp_path, monkeypatch):
    (tmp_path / "card.json").write_text(json.dumps({"model": "classifier"}))
    monkeypatch.setattr(Workspace, "finished_folder", lambda *_: tmp_path)
    assert CLASSIFIER.folder(fresh) == SHIPPED / "classifier"


def test_unlabelled_pairs_are_mapped_by_their_predicted_relation(lexicon):
    pairs = [("tulip", "flower"), ("bicycle", "pedal"), ("honest", "dishonest"), ("zzzxqy", "owl")]
    (clusters, _), left_out = lexicon.own_maps(pairs, "fused")
    assert (clusters.points["relation"].to_list(), len(left_out)) == (["kind", "part", "opposite"], 1)


def test_analogies_are_scored_beside_a_baseline(built, relata, monkeypatch):
    monkeypatch.setattr("relata.evaluation.analogies._OF_EACH_KIND", 2)
    monkeypatch.setattr(
        "relata.evaluation.analogies.labelled_analogies", lambda _: {"young": [("dog", "puppy", "cat", "kitten")]}
    )
    rows = relata.json("evaluate", "analogies")["rows"]
    assert [(row["model"], row["value"]) for row in rows[2:]] == [("fused", 0.5), ("3CosAdd", 0.5)]


def test_a_new_word_gets_a_vector_from_its_description(lexicon):
    report = lexicon.pair("zzzxqy", "bird", gloss="a small owl that nests in barns")
    assert (report.relation.label, len(report.similar)) == ("hypernym", 10)
    assert "from the text that you gave" in report.notes[0]
    habit = lexicon.pair("habit", "zzzxqy", gloss="the habit of reading bad news for hours").relation
    assert (habit.name, habit.reversed) == ("kind", True)
    assert "not needed" in lexicon.pair("owl", "bird", gloss="a tool").notes[0]
    with pytest.raises(UserError, match="No vector"):
        lexicon.pair("zzzxqy", "bird")
    with pytest.raises(UserError, match="Write more"):
        lexicon.pair("zzzxqy", "bird", gloss="of the")
