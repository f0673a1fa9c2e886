"""spaCy's English vectors and parser."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from core.progress import announce
from core.vectors import WordVectors
from precompute import sources
from precompute.cache import cached
from precompute.jobs import Job, Output

if TYPE_CHECKING:
    from spacy.language import Language

_VECTORS = "vectors-en-1"


def load_pipeline(source: str, *exclude: str) -> "Language":
    import spacy

    return spacy.load(sources.fetch(source) / sources.manifest()[source].keep[0], exclude=exclude)


def english_parser() -> "Language":
    return load_pipeline("en_core_web_sm", "ner")


def english_vectors() -> WordVectors:
    return _load(cached(_VECTORS, _prepare))


_load = cache(WordVectors.load)


def _prepare(target: Path) -> None:
    from core.spacy_vectors import english_vectors_of

    nlp = load_pipeline("en_core_web_lg", "tok2vec", "tagger", "parser", "senter", "ner")
    announce("Preparing the vectors")
    english_vectors_of(nlp).save(target)


VECTORS = Job(
    "vectors", "English word vectors", lambda *_: Output({"words": len(english_vectors().words)}), cached=(_VECTORS,)
)
