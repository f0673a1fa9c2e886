"""The patterns that really join a pair in some sentences, with those sentences as evidence."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
from relata.core.pairs.baselines import Pair
from relata.core.pairs.links import find_links, forest_of, links_between
from relata.core.pairs.phrases import gist
from relata.core.pairs.wording import Describer, usual_wording
from relata.core.patterns import Kind, Pattern

_SENTENCES_SHOWN = 3


@dataclass(frozen=True)
class Observation:
    pattern: Pattern
    count: int
    sentences: list[str]


def observe(tokens: pl.DataFrame, vocabulary: Mapping[str, int], pair: Pair) -> list[Observation]:
    """Dependency paths, commonest first. Where the two words have none, the words between them."""
    forest = forest_of(tokens, vocabulary)
    links = links_between(forest, find_links(forest), vocabulary, [pair])
    describer = Describer(tokens, forest, links)
    groups: dict[Hashable, list[tuple[int, Pattern]]] = defaultdict(list)
    # A pair of tokens has its path first, if it has one.
    _, firsts = np.unique(np.stack([links.left, links.right]), axis=1, return_index=True)
    for link in firsts.tolist():
        pattern = describer.pattern(link)
        if forest.word[links.left[link]] != vocabulary[pair[0]]:
            pattern = pattern.mirrored()
        groups[gist(pattern)].append((link, pattern))

    spaced = (tokens["form"] + tokens["space"].replace_strict({True: " ", False: ""}, return_dtype=pl.String)).to_list()
    observations = []
    for found in groups.values():
        sentences = np.unique(np.searchsorted(forest.starts, [links.left[link] for link, _ in found], "right"))
        texts = {"".join(spaced[forest.starts[s - 1] : forest.starts[s]]).strip() for s in sentences}
        wording = usual_wording([(pattern, describer.is_plain(link)) for link, pattern in found])
        observations.append(
            Observation(wording, len(found), sorted(texts, key=lambda t: (len(t), t))[:_SENTENCES_SHOWN])
        )
    return sorted(observations, key=lambda o: (-o.count, o.pattern.kind == Kind.SEQUENCE, len(o.pattern.tokens)))
