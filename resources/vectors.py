"""The built-in word vectors, each prepared once in the cache."""

from functools import partial
from pathlib import Path

from relata.core.errors import UserError
from relata.core.lang import ENGLISH, JAPANESE, language
from relata.core.progress import announce
from relata.core.senses.enrich import english_synsets, fixed_vectors
from relata.core.senses.graph import SenseGraph
from relata.core.senses.surface import Surface
from relata.core.senses.vocabulary import JapaneseVectors, with_dictionary
from relata.core.vectors import WordVectors
from relata.resources import sources
from relata.resources.cache import cached
from relata.resources.japanese import jmdict
from relata.resources.languages import load_pipeline
from relata.resources.loaded import loaded
from relata.resources.wordnets import english_wordnet, wordnet

load_vectors = loaded(megabytes=100)(WordVectors.load)


def save_spacy_vectors(folder: Path, target: Path) -> None:
    from relata.core.io.spacy_vectors import vectors_of
    from spacy.vocab import Vocab

    found = [keys.parent for pattern in ("vocab/key2row", "*/vocab/key2row") for keys in folder.glob(pattern)]
    if not found or not (vectors := vectors_of(Vocab().from_disk(found[0]))).words:
        raise UserError(f"{folder} is not a spaCy model with word vectors. Choose an md or lg model.")
    vectors.save(target)


def _prepare_english(target: Path) -> None:
    from relata.core.io.spacy_vectors import english_vectors_of

    nlp = load_pipeline("en_core_web_lg", "tok2vec", "tagger", "parser", "senter", "ner")
    announce("Preparing the vectors")
    english_vectors_of(nlp).save(target)


def _prepare_japanese(target: Path) -> None:
    save_spacy_vectors(sources.fetch("ja_core_news_md"), target)


def _prepare_japanese_pairs(target: Path) -> None:
    announce("Preparing the Japanese vectors")
    graph = SenseGraph.of(wordnet(JAPANESE.code))
    english = english_synsets(graph, english_wordnet(), built_in_surface(ENGLISH.code))
    surfaces = built_in_surface(JAPANESE.code), built_in_surface(ENGLISH.code)
    with_dictionary(fixed_vectors(graph, surfaces[0], english), jmdict(), *surfaces).save(target)


# Each is a folder in the cache, and what fills it.
_PUBLISHED = {ENGLISH.code: ("vectors-en-1", _prepare_english), JAPANESE.code: ("vectors-ja-1", _prepare_japanese)}
PAIR_VECTORS = _PUBLISHED | {JAPANESE.code: ("pair-vectors-ja-2", _prepare_japanese_pairs)}


@loaded(megabytes=200)
def _load_japanese(folder: Path) -> WordVectors:
    return JapaneseVectors.load(folder, published=partial(built_in_surface, JAPANESE.code))


_LOADERS = {ENGLISH.code: load_vectors, JAPANESE.code: _load_japanese}


def vectors_for_pairs(lang: str) -> WordVectors:
    """What the language's pair models read."""
    return _LOADERS[lang](cached(*PAIR_VECTORS[lang]))


def english_vectors() -> WordVectors:
    return vectors_for_pairs(ENGLISH.code)


def built_in_surface(lang: str) -> Surface:
    vectors = load_vectors(cached(*_PUBLISHED[lang]))
    return Surface(language(lang).with_lemmas(vectors.lemmas), vectors)
