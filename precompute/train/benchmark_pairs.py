"""The pairs that no model may learn from WordNet or from a teacher, because a benchmark asks about them."""

from relata.core.lookup import find
from relata.core.pairs.baselines import Pair
from relata.core.relations.datasets import DATASETS, read_dataset
from relata.core.words.ratings import read_benchmarks
from relata.resources import sources
from relata.resources.datasets import google_analogies, semeval_relations
from relata.resources.vectors import english_vectors

SOURCES = ("semeval2012", "bless", "similarity", "relatedness", "relations-nouns", "relations-full")


def _listed() -> list[Pair]:
    pairs = [pair for r in semeval_relations() for pair in r.paradigms + r.pairs]
    bless = (sources.fetch("bless") / "BLESS.txt").read_text(encoding="utf-8").splitlines()
    pairs += [(a[:-2], b[:-2]) for a, _, _, b in (line.split("\t") for line in bless)]
    tables = [
        *read_benchmarks([sources.fetch("similarity"), sources.fetch("relatedness")]).values(),
        *(read_dataset(sources.fetch(split), name) for split in SOURCES[-2:] for name in DATASETS),
    ]
    return pairs + [pair for table in tables for pair in table.select("a", "b").rows()]


def benchmark_pairs() -> set[Pair]:
    """In both orders, as written and as looked up. Training stops if a benchmark cannot be had."""
    pairs = _listed()
    words = {word for pair in pairs for word in pair}
    forms = {word: {word.lower(), find(english_vectors(), word) or word.lower()} for word in words}
    found = {(x, y) for a, b in pairs for x in forms[a] for y in forms[b]}
    return found | {(b, a) for a, b in found}


def analogy_pairs() -> set[Pair]:
    return {pair for questions in google_analogies().values() for a, b, c, d in questions for pair in ((a, b), (c, d))}
