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
from relata.resources import sources
from relata.resources.models.registry import best_shipped
from relata.resources.recorded import recorded
from relata.resources.vectors import built_in_surface
from relata.resources.wordnets import english_wordnet, wordnet

from relata import load
from tests.real.conftest import need

KINDS = [("りんご", "果物"), ("犬", "動物"), ("バラ", "花"), ("ピアノ", "楽器"), ("鉄", "金属"), ("机", "家具")]


def says_such_as(lexicon, pair):
    need("omw-ja", "ja_core_news_md")
    return "{}などの{}".format(*pair) in lexicon.pair(*pair, top=5).to_frame()["text"]


def test_the_pair_model_has_vectors_for_its_corpuss_pairs(lexicon):
    assert says_such_as(lexicon, KINDS[0])
    weights = best_shipped("ja").load(lexicon.workspace)
    assert all(map(weights.vectors.covers, weights.strongest_pairs()))


@pytest.mark.xfail(reason="Only one of the six has such a phrase among its first five.")
def test_most_kinds_are_said_with_such_as(lexicon):
    assert sum(says_such_as(lexicon, pair) for pair in KINDS) >= 4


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


def test_aozoras_ruby_is_not_parsed(tmp_path):
    need("omw-ja")
    lexicon = load(tmp_path)
    lexicon.build("evidence", corpus=Path(__file__).parents[1] / "cases" / "ja-aozora.txt")
    [(phrase, count, _)] = lexicon.pair("鼠", "食べる").observed.patterns
    assert (phrase.text, count) == ("鼠を食べる", 5)
