"""Whether a model keeps a word's senses apart, as the wordnet's own links judge it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from relata.core.senses.gloss_vectors import contrasted, link_matrix
from relata.core.vectors import top_k
from scipy.sparse.csgraph import dijkstra

_NEIGHBOURS = 5
_WORDS, _MOST_SHARE = 300, 0.1
_FAR = 127  # stands for no path at all


@dataclass(frozen=True, eq=False)
class Separation:
    """Some words with several senses, and the number of links from each sense to every synset."""

    senses: list[np.ndarray]  # for each word, its synsets' rows
    steps: list[np.ndarray]  # for each word, (senses, synsets)

    @classmethod
    def of(cls, words: Sequence[np.ndarray], edges: np.ndarray, size: int, split: str) -> Self:
        """`words` has each word's rows among `size` synsets. The dev and test words are drawn at random, and differ."""
        ambiguous = [rows for rows in words if len(rows) > 1]
        drawn = np.random.default_rng(0).permutation(len(ambiguous))[("test", "dev").index(split) :: 2]
        senses = [ambiguous[number] for number in drawn[: min(_WORDS, 1 + int(_MOST_SHARE * len(ambiguous)))]]
        links = link_matrix(edges, size)
        steps = [dijkstra(links, indices=rows, unweighted=True).clip(max=_FAR).astype(np.int8) for rows in senses]
        return cls(senses, steps)

    def without_theirs(self, edges: np.ndarray) -> np.ndarray:
        """The edges that touch none of these senses."""
        return edges[~np.isin(edges, np.concatenate(self.senses)).any(axis=1)]

    def share(self, vectors: np.ndarray, contrast: float) -> float:
        """Of all the senses' nearest synsets, those that are fewer links from that sense than from the word's others.

        A tie fails, and so does another sense of the word. One with no path to any of them does not count.
        """
        outcomes, every = [], vectors[np.concatenate(self.senses)] @ vectors.T
        parts = np.split(every, np.cumsum(list(map(len, self.senses)))[:-1])
        for rows, steps, cosines in zip(self.senses, self.steps, parts, strict=True):
            for sense, row in enumerate(rows):
                (closeness := contrasted(cosines, sense, contrast))[row] = -np.inf
                nearest = steps[:, top_k(closeness, _NEIGHBOURS)]
                is_nearer = nearest[sense] < np.delete(nearest, sense, axis=0).min(axis=0)
                outcomes += is_nearer[nearest.min(axis=0) < _FAR].tolist()
        return float(np.mean(outcomes))
