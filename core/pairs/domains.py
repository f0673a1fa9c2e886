"""Domains of related pairs, from BLESS or from WordNet, and how well an embedding clusters them."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from relata.core.pairs.baselines import Embedder
from relata.core.vectors import WordVectors, unit
from relata.core.wordnet import Wordnet

MAIN_RELATIONS = ("hypernym", "meronym", "co-hyponym")

_COLUMNS = dict.fromkeys(("domain", "a", "b", "relation"), pl.String)
_BLESS_RELATIONS = {
    "hyper": "hypernym",
    "mero": "meronym",
    "coord": "co-hyponym",
    "attri": "attribute",
    "event": "event",
    "random-n": "unrelated",
}
_WORDNET_DOMAINS = {
    "bird": "01503061-n",
    "building": "02913152-n",
    "clothing": "03051540-n",
    "fish": "02512053-n",
    "fruit": "07705931-n",
    "furniture": "03405725-n",
    "insect": "02159955-n",
    "mammal": "01861778-n",
    "musical instrument": "03800933-n",
    "reptile": "01661091-n",
    "tool": "04451818-n",
    "tree": "13104059-n",
    "vegetable": "07707451-n",
    "vehicle": "04524313-n",
    "weapon": "04565375-n",
}
_CONCEPTS = 14
_PER_RELATION = 10
_NEIGHBOURS = 5


def read_bless(folder: Path) -> pl.DataFrame:
    rows = (line.split("\t") for line in (folder / "BLESS.txt").read_text(encoding="utf-8").splitlines())
    kept = [
        (domain.replace("_", " "), a[:-2], b[:-2], _BLESS_RELATIONS[name])
        for a, domain, name, b in rows
        if name in _BLESS_RELATIONS
    ]
    return pl.DataFrame(kept, _COLUMNS, orient="row")


def wordnet_domains(wordnet: Wordnet, vectors: WordVectors) -> pl.DataFrame:
    """For each domain's commonest words, their hypernyms, inherited parts and fellow members."""
    first_senses = wordnet.senses.filter(pl.col("pos") == "n", pl.col("rank") == 0, pl.col("member") == 0)
    # Only a word's first sense is the one that its vector is likely to mean.
    word_of = {synset: word for word, synset in first_senses.select("word", "synset").iter_rows() if word in vectors}
    above = {synset: wordnet.ancestors(synset) for synset in sorted(word_of, key=lambda s: vectors.rows[word_of[s]])}
    parts = wordnet.related("mero_part", "mero_substance")

    def named(synsets: list[str]) -> Iterator[str]:
        return (word for synset in synsets for word in wordnet.members[synset][:1] if word in vectors)

    rows = []
    for domain, root in _WORDNET_DOMAINS.items():
        concepts = [synset for synset in above if root in above[synset]][:_CONCEPTS]
        for concept in concepts:
            lineage = [concept, *above[concept]]
            related = {
                "hypernym": named(lineage[1:-3]),  # the top few, such as "entity", say nothing
                "meronym": named([part for whole in lineage[:-4] for part in parts[whole]]),
                "co-hyponym": named(
                    [other for other in concepts if other not in lineage and concept not in above[other]]
                ),
            }
            for relation, words in related.items():
                rows += [(domain, word_of[concept], word, relation) for word in list(words)[:_PER_RELATION]]
    table = pl.DataFrame(rows, _COLUMNS, orient="row").filter(pl.col("a") != pl.col("b"))
    return table.unique(["domain", "a", "b"], keep="first", maintain_order=True)


def purity(pairs: pl.DataFrame, embeddings: np.ndarray) -> float | None:
    """The share of each pair's five nearest pairs that have its relation.

    Pairs with the same first or the same second word are skipped, since sharing a word is
    no sign of sharing a relation. None if that leaves no neighbours.
    """
    a, b, relation = (pairs[column].rank("dense").to_numpy() for column in ("a", "b", "relation"))
    cosines = unit(embeddings) @ unit(embeddings).T
    cosines[(a[:, None] == a) | (b[:, None] == b)] = -np.inf
    if not np.isfinite(cosines).any():
        return None
    count = min(_NEIGHBOURS, len(pairs))
    nearest = np.argpartition(cosines, -count, axis=1)[:, -count:]
    allowed = np.isfinite(np.take_along_axis(cosines, nearest, axis=1))
    return float((relation[nearest] == relation[:, None])[allowed].mean())


def purities(domains: pl.DataFrame, embed: Embedder) -> dict[str, float | None]:
    """Of each domain's pairs of the three main relations."""
    main = domains.filter(pl.col("relation").is_in(MAIN_RELATIONS)).sort("domain", maintain_order=True)
    groups = main.group_by("domain", maintain_order=True)
    return {domain: purity(pairs, embed(pairs.select("a", "b").rows())) for (domain,), pairs in groups}


def mean_purity(by_domain: dict[str, float | None]) -> float | None:
    known = [score for score in by_domain.values() if score is not None]
    return float(np.mean(known)) if known else None
