"""spaCy's Japanese parser, and the vectors that Japanese pair models read."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from core.progress import announce
from core.vectors import WordVectors
from precompute.cache import cached
from precompute.english import VECTORS, load_pipeline
from precompute.jobs import Job, Output
from precompute.wordnets import JAPANESE_WORDNET, WORDNET, wordnet

if TYPE_CHECKING:
    from spacy.language import Language

_VECTORS = "pair-vectors-ja-1"


def japanese_parser() -> "Language":
    from spacy.lang.ja import JapaneseTokenizer

    nlp = load_pipeline("ja_core_news_md", "ner")
    nlp.tokenizer = JapaneseTokenizer(nlp.vocab, split_mode="C")  # keeps 哺乳類 whole, as a dictionary does
    return nlp


def japanese_vectors() -> WordVectors:
    return _load(cached(_VECTORS, _prepare))


_load = cache(WordVectors.load)


def _prepare(target: Path) -> None:
    from core.senses.enrich import english_synsets, pair_vectors
    from core.senses.graph import SenseGraph
    from precompute.senses.resources import built_in_surface

    announce("Preparing the Japanese vectors")
    graph = SenseGraph.of(wordnet("ja"))
    english = english_synsets(graph, wordnet("en"), built_in_surface("en"))
    pair_vectors(graph, built_in_surface("ja"), english, "ja").save(target)


JAPANESE_VECTORS = Job(
    "vectors-ja",
    "Japanese word vectors",
    lambda *_: Output({"words": len(japanese_vectors().words)}),
    (VECTORS, WORDNET, JAPANESE_WORDNET),
    cached=(_VECTORS,),
)
