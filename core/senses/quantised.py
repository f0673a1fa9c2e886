"""Product quantisation (Jégou et al. 2011): a vector as one byte for each few dimensions."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numba import njit
from relata.core.progress import Progress

_CENTROIDS = 256
_SAMPLE = 30_000


@njit(cache=True, nogil=True)
def _sums(codes: np.ndarray, tables: np.ndarray) -> np.ndarray:
    totals = np.zeros(codes.shape[1], np.float32)
    for part in range(len(codes)):
        for row in range(codes.shape[1]):
            totals[row] += tables[part, codes[part, row]]
    return totals


@dataclass(frozen=True, eq=False)
class Quantised:
    codes: np.ndarray  # (parts, rows)
    centroids: np.ndarray  # (parts, centroids, dim / parts)
    rotation: np.ndarray  # (dim, dim)

    @classmethod
    def of(cls, vectors: np.ndarray, parts: int) -> Self:
        from sklearn.cluster import KMeans

        sample = vectors[np.random.default_rng(0).permutation(len(vectors))[:_SAMPLE]]
        # The principal directions are dealt out in turn, so that every part has as much to encode.
        dealt = np.arange(vectors.shape[1]).reshape(-1, parts)
        dealt[1::2] = dealt[1::2, ::-1]
        rotation = np.linalg.eigh(np.cov(sample.T))[1][:, dealt.T.ravel()].astype(np.float32)
        clusters = KMeans(min(_CENTROIDS, len(sample)), init="random", n_init=1, max_iter=15, random_state=0)
        pieces = Progress(np.split(sample @ rotation, parts, axis=1), desc="Compressing vectors")
        centroids = np.array([clusters.fit(piece).cluster_centers_ for piece in pieces])
        return cls(np.empty((parts, 0), np.uint8), centroids, rotation).holding(vectors)

    def holding(self, vectors: np.ndarray) -> Self:
        """Other vectors, with the same centroids."""
        from sklearn.metrics import pairwise_distances_argmin

        pieces = np.split(vectors @ self.rotation, len(self.centroids), axis=1)
        return replace(
            self, codes=np.array(list(map(pairwise_distances_argmin, pieces, self.centroids, strict=True)), np.uint8)
        )

    def __getitem__(self, rows: np.ndarray) -> np.ndarray:
        parts = self.centroids[np.arange(len(self.codes)), self.codes[:, rows].T]  # (rows, parts, dim / parts)
        return parts.reshape(len(rows), len(self.rotation)) @ self.rotation.T

    def __matmul__(self, query: np.ndarray) -> np.ndarray:
        """Every row's product with one vector, without unpacking any."""
        pieces = (query @ self.rotation).reshape(len(self.codes), -1)
        return _sums(self.codes, np.einsum("pcd,pd->pc", self.centroids, pieces).astype(np.float32))

    def lengths(self) -> np.ndarray:
        return np.sqrt(_sums(self.codes, np.square(self.centroids).sum(axis=2, dtype=np.float32)))
