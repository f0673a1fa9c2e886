"""The benchmarks and training data, read from their sources."""

import gzip
from pathlib import Path

import polars as pl
from relata.core.definitions.dataset import build_data, read_hypernyms
from relata.core.definitions.dictionaries import read_gcide
from relata.core.definitions.examples import DefinitionData, Hypernyms
from relata.core.definitions.semcor import read_semcor, read_sense_index
from relata.core.lang import ENGLISH
from relata.core.lookup import find
from relata.core.pairs.baselines import Pair
from relata.core.pairs.semeval import RatedRelation, read_relations
from relata.core.progress import announce
from relata.core.relations.datasets import read_dataset, split_by_word
from relata.core.words.ratings import read_benchmarks
from relata.resources import sources
from relata.resources.loaded import loaded
from relata.resources.vectors import english_vectors
from relata.resources.wordnets import english_wordnet

from relata import assets


@loaded(megabytes=200)
def _data(noraset: Path, semcor: Path, gcide: Path | None) -> DefinitionData:
    announce("Reading the dictionaries")
    synsets = read_sense_index((semcor / "wordnet" / "index.sense").read_text(encoding="utf-8"))
    files = sorted((semcor / "semcor").glob("*/tagfiles/*.xml"))
    uses = (use for file in files for use in read_semcor(file.read_text(encoding="utf-8"), synsets))
    text = gzip.decompress((gcide / "gcide.dict.dz").read_bytes()).decode("latin-1") if gcide else ""
    return build_data(noraset, english_wordnet(), read_gcide(text), uses, english_vectors())


def definition_data(with_gcide: bool = True) -> DefinitionData:
    """Dev and test are the same without GCIDE, so scoring does not ask for it."""
    return _data(sources.fetch("noraset"), sources.fetch("semcor"), sources.fetch("gcide") if with_gcide else None)


@loaded(megabytes=20)
def _hypernyms(noraset: Path) -> dict[str, Hypernyms]:
    return read_hypernyms(noraset / "bag_of_hypernyms.txt", english_vectors())


def listed_hypernyms() -> dict[str, Hypernyms]:
    """WebIsA's, if its list has been fetched."""
    return _hypernyms(sources.fetch("noraset")) if sources.is_fetched("noraset") else {}


SEMEVAL_SOURCE, RATING_SOURCES = "semeval2012", ("similarity", "relatedness")
SPLIT_SOURCES = {"full": "relations-full", "nouns": "relations-nouns", "lexical": "relations-full"}

_semeval = loaded(megabytes=5)(read_relations)
_ratings = loaded(megabytes=2)(read_benchmarks)
_relation_dataset = loaded(megabytes=3)(read_dataset)


def semeval_relations() -> list[RatedRelation]:
    return _semeval(sources.fetch(SEMEVAL_SOURCE))


def rating_benchmarks() -> dict[str, pl.DataFrame]:
    """Those that have been fetched."""
    return _ratings(tuple(sources.fetch(name) for name in RATING_SOURCES if sources.is_fetched(name)))


def relation_dataset(split: str, name: str) -> pl.DataFrame:
    data = _relation_dataset(sources.fetch(SPLIT_SOURCES[split]), name)
    return split_by_word(data) if split == "lexical" else data


def looked_up(pair: Pair) -> Pair | None:
    """A benchmark's pair as a user typing it would get it, or None if a word has no vector."""
    a, b = (find(english_vectors(), word) for word in pair)
    return (a, b) if a and b else None


Analogy = tuple[str, ...]  # a, b, c and the answer


def google_analogies() -> dict[str, list[Analogy]]:
    """By their section of the file."""
    text = (sources.fetch("analogies") / "questions-words.txt").read_text(encoding="utf-8").lower()
    sections = (section.splitlines() for section in text.split(": ")[1:])
    return {name: [tuple(line.split()) for line in lines] for name, *lines in sections}


def labelled_pairs_file(part: str, lang: str = ENGLISH.code) -> Path:
    """Our model-labelled pairs: train, dev or test."""
    return assets.FOLDER / "pairs" / lang / f"{part}.tsv"


def model_labelled_pairs(part: str, lang: str = ENGLISH.code) -> pl.DataFrame:
    """Columns a, b and relation."""
    return pl.read_csv(labelled_pairs_file(part, lang), separator="\t", quote_char=None, glob=False)


def words_file(name: str) -> Path:
    """Our model-written lists of words."""
    return assets.FOLDER / "words" / name


def descriptions(part: str, lang: str = ENGLISH.code) -> list[tuple[str, list[str]]]:
    """Model-written, each with the words that it fits: train, dev or test."""
    table = pl.read_csv(words_file(f"descriptions-{lang}-{part}.tsv"), separator="\t", quote_char=None, glob=False)
    return [(text, words.split(",")) for text, words in table.iter_rows()]


def judged_items(lang: str) -> pl.DataFrame:
    """Model-judged related words: word, synset, relation, reversed, item, right, and held_out from training."""
    return pl.read_csv(words_file(f"judged-{lang}.tsv"), separator="\t", quote_char=None, glob=False)


def listed_pairs() -> pl.DataFrame:
    """Model-written lists of each common word's typical relations, as columns a, b and relation."""
    lists = pl.read_csv(words_file("related-en.tsv"), separator="\t", quote_char=None, glob=False)
    word, item = pl.col("word"), pl.col("items")
    ways = lists.with_columns(item.str.split(",")).explode("items")
    sides = {"a": (item, word), "b": (word, item)}
    return ways.select(*(pl.when("reversed").then(x).otherwise(y).alias(n) for n, (x, y) in sides.items()), "relation")
