from dataclasses import replace

import numpy as np
import pytest
from relata.core.weights import read_card
from relata.core.wordnet import Wordnet
from relata.core.words.fused_trainer import train_fused_words
from relata.precompute.train import fused_words as fused
from relata.precompute.train.benchmark_pairs import benchmark_pairs
from relata.resources.dictionary import dictionary
from relata.resources.models.registry import FUSED_WORDS, choose
from relata.resources.models.words import WordModel

from relata.lexicon import Lexicon


def test_training_sees_no_benchmark_pair_and_records_its_ablation(fresh, relata, monkeypatch):
    taught = []

    def recording(inputs, links, *rest):
        words = dictionary().headwords
        taught.append({(words[a], words[b]) for a, b in links.select("a", "b").rows()})
        return train_fused_words(inputs, links, *rest)

    monkeypatch.setattr(fused, "train_fused_words", recording)
    relata("build", "fused-words", "--minutes", "0.01")
    assert len(taught) == 2
    for pairs in taught:
        assert ("owl", "fowl") in pairs  # from the same link in WordNet as owl and bird, which a benchmark rates
        assert ("owl", "bird") in benchmark_pairs()
        assert not pairs & benchmark_pairs()
        assert ("hot", "cold") not in pairs  # the only antonyms, so held out
    folder = FUSED_WORDS.folder(fresh)
    assert fresh.home in folder.parents
    steps = read_card(folder)["scores"]["ablation"]["SimLex-999"]["spearman"]
    assert list(steps) == ["vectors only", "+ definitions", "+ synonyms", "+ antonyms"]
    assert relata.json("similarity", "owl", "owl")["scores"]["fused"] == pytest.approx(1, abs=1e-5)


def test_a_word_is_embedded_from_its_own_vector_and_glosses_alone(built, monkeypatch):
    together, whole = choose(built, WordModel, "fused").embed(built, ["hot", "cold", "teapot"]), dictionary()
    alone = replace(whole, glosses={"hot": whole.glosses["hot"]})
    monkeypatch.setattr("relata.resources.models.words.dictionary", lambda: alone)
    monkeypatch.setattr(Wordnet, "__getattribute__", lambda _, name: pytest.fail(f"WordNet's {name} was read"))
    assert choose(built, WordModel, "fused").embed(built, ["hot", "teapot"]) == pytest.approx(
        together[[0, 2]], abs=1e-4
    )
    assert np.linalg.norm(together, axis=1) == pytest.approx(1, abs=1e-5)


def test_fused_tells_opposites_from_synonyms_where_vectors_do_not(built, relata):
    opposites, synonyms = relata.json("similarity", "happy", "sad"), relata.json("similarity", "sad", "unhappy")
    assert opposites["scores"]["vectors"] == pytest.approx(synonyms["scores"]["vectors"], abs=0.01)
    assert opposites["scores"]["fused"] < synonyms["scores"]["fused"] - 0.3
    assert opposites["halves"][1]["cosine"] < 0 < opposites["halves"][0]["cosine"]
    assert relata.json("similarity", "good", "bad")["verdict"] == "related, but not similar"


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("hot", "cold", "related, but not similar"),
        ("happy", "sad", "related, but not similar"),
        ("buy", "purchase", "related and similar"),
    ],
)
def test_the_verdict_on_opposites_and_synonyms(built, relata, a, b, expected):
    assert relata.json("similarity", a, b)["verdict"] == expected


def test_wordnets_opposites_are_never_called_similar(built, monkeypatch):
    monkeypatch.setattr("relata.words.verdict", lambda *_: "related and similar")
    verdicts = [
        Lexicon(built).similarity(*pair).verdict for pair in (("hot", "cold"), ("cold", "hot"), ("bird", "fowl"))
    ]
    assert verdicts == ["related, but not similar"] * 2 + ["related and similar"]


def test_fused_is_the_default_for_neighbours(built, relata):
    assert relata.json("neighbours", "owl") == relata.json("neighbours", "owl", "--model", "fused")
