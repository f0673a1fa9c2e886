"""The pairs that the namer learns from. Each is columns a, b and `target`: a relation, or only its family."""

from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np
import polars as pl
from relata.core.lookup import PairFinder
from relata.core.pairs.baselines import Pair
from relata.core.relations.evidence import WordnetEvidence
from relata.core.vectors import WordVectors
from relata.core.wordnet import Wordnet

# Those of ConceptNet's relations that mean one of ours, with the parts of speech that they then join.
_CONCEPTNET = {
    ("IsA", "nn"): "hypernym",
    ("AtLocation", "nn"): "place",
    ("UsedFor", "nv"): "purpose",
    ("CapableOf", "nv"): "action",
    ("HasProperty", "na"): "property",
    ("Causes", "nn"): "cause",
    ("MadeOf", "nn"): "material",
    ("PartOf", "nn"): "part",
}
_PHRASES = 3000
_COMMON_WORDS = 30_000


def _table(rows: Iterable[tuple[str, str, str]]) -> pl.DataFrame:
    return pl.DataFrame(list(rows), dict.fromkeys(("a", "b", "target"), pl.String), orient="row")


def as_looked_up(labelled: pl.DataFrame, finder: PairFinder) -> pl.DataFrame:
    """As a user's typing would be looked up. Both words are null where one has no vector."""
    return _table((*(finder.find(a, b) or (None, None)), relation) for a, b, relation in labelled.iter_rows())


def conceptnet_pairs(file: Path, vectors: WordVectors, evidence: WordnetEvidence) -> pl.DataFrame:
    rows = []
    for line in file.read_text(encoding="utf-8").splitlines():
        a, relation, b = line.split("\t")
        if a != b and all(term in evidence for term in (a, b)) and vectors.covers((a, b)):
            usual = "".join(evidence.senses(term)[0][0][-1] for term in (a, b))
            if target := _CONCEPTNET.get((relation, usual)):
                rows.append((b, a, target) if relation == "PartOf" else (a, b, target))
    return _table(rows)


def headed_phrases(wordnet: Wordnet, vectors: WordVectors, evidence: WordnetEvidence) -> pl.DataFrame:
    """Terms such as "polar bear" that WordNet puts below their own last word."""
    nouns = wordnet.senses.filter(pl.col("pos") == "n", pl.col("word").str.contains("^[a-z]+ [a-z]+$"))
    rows = set()
    for term, synset in nouns.select("word", "synset").iter_rows():
        first, head = term.split()
        is_common = all(vectors.rows.get(word, _COMMON_WORDS) < _COMMON_WORDS for word in (first, head))
        if is_common and any(sense in evidence.ancestors(synset) for sense, _ in evidence.senses(head)[:2]):
            rows.add((term, head, "kind"))
    listed = sorted(rows)
    return _table(listed[row] for row in np.random.default_rng(0).permutation(len(listed))[:_PHRASES])


def without(table: pl.DataFrame, pairs: Collection[Pair]) -> pl.DataFrame:
    """In either order."""
    is_kept = [(a, b) not in pairs and (b, a) not in pairs for a, b in table.select("a", "b").iter_rows()]
    return table.filter(pl.Series(is_kept, dtype=pl.Boolean))
