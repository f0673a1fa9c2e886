"""Rank correlation and bootstrap intervals."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl

_RESAMPLES = 1000


def spearman(x: Sequence[float] | np.ndarray, y: Sequence[float] | np.ndarray) -> float:
    """Spearman's rho. Constant scores rank nothing, and get 0."""
    x_ranks, y_ranks = (pl.Series(values).rank().to_numpy() - (len(values) + 1) / 2 for values in (x, y))
    scale = np.linalg.norm(x_ranks) * np.linalg.norm(y_ranks)
    return float(x_ranks @ y_ranks / scale) if scale else 0.0


def bootstrap(statistic: Callable[[np.ndarray], float], size: int) -> tuple[float, float]:
    """A seeded 95% interval for `statistic`, which is given the positions of a resample."""
    resamples = np.random.default_rng(0).integers(size, size=(_RESAMPLES, size))
    low, high = np.percentile([statistic(positions) for positions in resamples], [2.5, 97.5])
    return float(low), float(high)
