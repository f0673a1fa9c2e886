"""Pair embeddings made straight from word vectors, and the mix of NLRA with one of them."""

from collections.abc import Callable, Sequence

import numpy as np
from relata.core.vectors import WordVectors, unit

Pair = tuple[str, str]
Embedder = Callable[[Sequence[Pair]], np.ndarray]  # a row for each pair; NaN where it has none

VECOFF_SHARE = 0.25


def _sides(vectors: WordVectors, pairs: Sequence[Pair]) -> tuple[np.ndarray, np.ndarray]:
    return unit(vectors.raw(a for a, _ in pairs)), unit(vectors.raw(b for _, b in pairs))


def concat(vectors: WordVectors, pairs: Sequence[Pair]) -> np.ndarray:
    """[a; b]"""
    return np.hstack(_sides(vectors, pairs))


def vecoff(vectors: WordVectors, pairs: Sequence[Pair]) -> np.ndarray:
    """b - a (eq. 3.1)"""
    a, b = _sides(vectors, pairs)
    return b - a


def with_vecoff(nlra: Embedder, vectors: WordVectors, pairs: Sequence[Pair]) -> np.ndarray:
    """Joined so that a cosine is the weighted mean of the two models' cosines."""
    return np.hstack([(1 - VECOFF_SHARE) ** 0.5 * unit(nlra(pairs)), VECOFF_SHARE**0.5 * unit(vecoff(vectors, pairs))])
