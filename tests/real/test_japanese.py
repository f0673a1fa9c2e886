"""The Japanese models, on Japanese WordNet."""

from pathlib import Path

import polars as pl
import pytest
from relata.core.devices import choose_device
from relata.core.index import CosineIndex
from relata.core.senses.benchmarks import read_jwsan, score_jwsan
from relata.core.senses.enrich import english_synsets, enriched
from relata.core.senses.graph import SenseGraph
from relata.core.senses.sentence_encoder import encode_words
from relata.core.senses.space import SenseSpace
from relata.precompute.evaluate.jwsan import jwsan_ratings
from relata.resources import sources
from relata.resources.datasets import model_labelled_pairs
from relata.resources.models.registry import JAPANESE_CLASSIFIER, best_shipped
from relata.resources.recorded import recorded
from relata.resources.vectors import built_in_surface
from relata.resources.wordnets import english_wordnet, interlingual_ids, wordnet

from relata import assets, load
from tests.real.conftest import need

KINDS = [("りんご", "果物"), ("犬", "動物"), ("バラ", "花"), ("ピアノ", "楽器"), ("鉄", "金属"), ("机", "家具")]


def says_such_as(lexicon, pair):
    need("omw-ja", "ja_core_news_md")
    return "{}などの{}".format(*pair) in lexicon.pair(*pair, top=5).to_frame()["text"]


def test_the_pair_model_has_vectors_for_its_corpuss_pairs(lexicon):
    assert says_such_as(lexicon, KINDS[0])
    weights = best_shipped("ja").load(lexicon.workspace)
    assert all(map(weights.vectors.covers, weights.strongest_pairs()))


@pytest.mark.xfail(reason="Half of the six have such a phrase among their first five.")
def test_most_kinds_are_said_with_such_as(lexicon):
    assert sum(says_such_as(lexicon, pair) for pair in KINDS) >= 4


def test_everyday_words_are_known(lexicon):
    need("omw-ja", "jmdict")
    words = (assets.FOLDER / "words" / "everyday-ja.txt").read_text(encoding="utf-8").split()
    assert sum(bool(len(lexicon.define(word).glosses)) for word in words) >= 0.98 * len(words) == 490


def test_the_namer_scores_what_its_card_says(lexicon):
    need("omw-ja", "jmdict")
    test = model_labelled_pairs("test", "ja")
    named = lexicon.classify(test["a", "b"].rows()).items
    is_right = (named["relation"] == test["relation"]) & ~named["reversed"]
    expected = JAPANESE_CLASSIFIER.card(lexicon.workspace)["scores"]["labelled"]["test"]["relation"]
    assert is_right.sum() / len(test) == pytest.approx(expected, abs=0.02)


def test_the_word_model_scores_what_is_recorded(lexicon):
    need("jwsan", "omw-ja", "jmdict")
    name, rated = next(iter(jwsan_ratings().items()))
    found = {score.model: score.value for score in lexicon.evaluate("similarity", file=rated.rows()).scores}
    assert found["fused"] / 100 == pytest.approx(
        recorded("jwsan")["benchmarks"][name]["spearman"]["fused"]["mean"], abs=0.005
    )


def test_the_ili_of_dog_is_as_published():
    need("omw-en")
    assert interlingual_ids(english_wordnet())["i46360"] == "02084071-n"


def test_jwsan(lexicon):
    """On the part of the wordnet that is near the benchmark's words, since encoding all of it takes minutes."""
    rated, whole, surface = read_jwsan(need("jwsan", "minilm", "omw-ja")), wordnet("ja"), built_in_surface("ja")
    asked = {form for word in {*rated["a"], *rated["b"]} for form in surface.language.dictionary_forms(word)}
    synsets = whole.senses.filter(pl.col("word").is_in(asked))["synset"].unique()
    near = asked | set(whole.senses.filter(pl.col("synset").is_in(synsets.implode()))["word"].unique().sort()[::2])
    graph = SenseGraph.of(whole, without=set(whole.senses["word"]) - near)
    encoded = encode_words(sources.fetch("minilm"), graph.words, choose_device())
    vectors = enriched(graph, surface, english_synsets(graph, english_wordnet(), built_in_surface("en")), encoded)
    space = SenseSpace(graph, surface.language, list(map(surface.language.key, graph.words)), CosineIndex.of(vectors))
    found, expected = score_jwsan(space, sources.fetch("jwsan")), recorded("sense-scores-ja")["runs"]
    assert [run["mean"] for run in found[:2]] == pytest.approx([run["mean"] for run in expected[:2]], abs=0.03)


@pytest.fixture(scope="module")
def in_aozora(tmp_path_factory):
    need("omw-ja")
    lexicon = load(tmp_path_factory.mktemp("aozora"))
    lexicon.build("evidence", corpus=Path(__file__).parents[1] / "cases" / "ja-aozora.txt")
    [(phrase, count, _)] = lexicon.pair("鼠", "食べる").observed.patterns
    return phrase.text, count


def test_aozoras_ruby_is_not_parsed(in_aozora):
    assert in_aozora == ("ねずみを食べる", 5)


@pytest.mark.xfail(reason="It is written in the word's usual spelling, ねずみ.")
def test_an_observed_phrase_keeps_the_corpuss_spelling(in_aozora):
    assert in_aozora == ("鼠を食べる", 5)
