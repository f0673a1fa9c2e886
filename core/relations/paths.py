"""The dependency paths that join given pairs in a corpus, as LexNET reads them (thesis §3.6.1)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import polars as pl
from relata.core.pairs.baselines import Pair
from relata.core.pairs.links import find_links, forest_of, links_between
from relata.core.pairs.wording import Describer
from relata.core.patterns import Kind, Pattern

Edge = tuple[str, str, str, str]  # lemma, part of speech, label, direction
DependencyPath = tuple[Edge, ...]

_RAREST_PATH = 2
_PATHS_PER_PAIR = 20


def edges_of(pattern: Pattern) -> DependencyPath:
    return tuple(
        (
            token.role if token.is_slot else token.lemma,
            token.pos,
            token.dep or "root",
            "-" if token.head < 0 else ">" if position < token.head else "<",
        )
        for position, token in enumerate(pattern.tokens)
        if token.role != "filler"
    )


def count_paths(
    blocks: Iterable[pl.DataFrame], vocabulary: Mapping[str, int], pairs: Sequence[Pair]
) -> dict[Pair, dict[DependencyPath, int]]:
    """Each pair's commonest paths, with X as its first word. A path met only once in all is dropped."""
    patterns: dict[int, Pattern] = {}
    found: Counter[tuple[int, int, int]] = Counter()
    for tokens in blocks:
        forest = forest_of(tokens, vocabulary)
        links = links_between(forest, find_links(forest), vocabulary, pairs)
        describer, paths = Describer(tokens, forest, links), np.flatnonzero(links.kind == Kind.PATH)
        keys = links.key[paths].tolist()
        patterns |= {
            key: describer.pattern(link)
            for key, link in dict(zip(keys, paths.tolist(), strict=True)).items()
            if key not in patterns
        }
        found.update(
            zip(forest.word[links.left[paths]].tolist(), forest.word[links.right[paths]].tolist(), keys, strict=True)
        )

    totals: Counter[int] = Counter()
    for (_, _, key), count in found.items():
        totals[key] += count
    edges = {key: (edges_of(p), edges_of(p.mirrored())) for key, p in patterns.items() if totals[key] >= _RAREST_PATH}
    by_rows: dict[tuple[int, int], Counter[DependencyPath]] = defaultdict(Counter)
    for (left, right, key), count in found.items():
        if key in edges:
            by_rows[left, right][edges[key][0]] += count
            by_rows[right, left][edges[key][1]] += count
    rows = {(a, b): (vocabulary.get(a, -1), vocabulary.get(b, -1)) for a, b in pairs}
    return {pair: dict(by_rows[ends].most_common(_PATHS_PER_PAIR)) for pair, ends in rows.items() if ends in by_rows}
