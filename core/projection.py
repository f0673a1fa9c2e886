"""Seeded two-dimensional maps of vectors."""

import threading
from typing import Literal

import numpy as np
from relata.core.vectors import top_k, unit

Method = Literal["t-SNE", "UMAP"]

_FEWEST_POINTS = 8  # both methods fail on fewer
_COMPONENTS = 50
_umap_lock = threading.Lock()  # its compiled code is not safe across threads


def project(vectors: np.ndarray, method: Method) -> np.ndarray:
    from sklearn.decomposition import PCA

    if len(vectors) < 2:
        return np.zeros((len(vectors), 2))
    reduced = PCA(min(_COMPONENTS, *vectors.shape), random_state=0).fit_transform(unit(vectors))
    if len(vectors) < _FEWEST_POINTS:
        return reduced[:, :2]
    if method == "t-SNE":
        from sklearn.manifold import TSNE

        return TSNE(perplexity=min(30, (len(vectors) - 1) / 3), max_iter=500, random_state=0).fit_transform(reduced)
    with _umap_lock:
        from umap import UMAP

        return UMAP(
            n_neighbors=min(15, len(vectors) - 1), min_dist=0.4, random_state=0, n_jobs=1, compatibility_layout=True
        ).fit_transform(reduced)


def place(vector: np.ndarray, vectors: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Where a new vector belongs on a finished map: among its nearest neighbours, most of all the nearest."""
    cosines = unit(vectors) @ unit(vector)
    nearest = top_k(cosines, 5)
    return np.average(points[nearest], axis=0, weights=np.exp(50 * (cosines[nearest] - cosines.max())))
