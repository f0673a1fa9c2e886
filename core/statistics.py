"""Rank correlation and bootstrap intervals."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

_RESAMPLES = 1000


def tie_groups(values: Sequence[float] | np.ndarray) -> np.ndarray:
    """For each value, how many distinct values are smaller."""
    return np.unique(values, return_inverse=True)[1]


def spearman_of_groups(x: np.ndarray, y: np.ndarray) -> float:
    """Spearman's rho from `tie_groups`, or any resample of them, without sorting again."""

    def centred_ranks(groups: np.ndarray) -> np.ndarray:
        sizes = np.bincount(groups)
        return (sizes.cumsum() - sizes / 2 - len(groups) / 2)[groups]

    x_ranks, y_ranks = centred_ranks(x), centred_ranks(y)
    scale = np.sqrt((x_ranks @ x_ranks) * (y_ranks @ y_ranks))
    return float(x_ranks @ y_ranks / scale) if scale else 0.0


def spearman(x: Sequence[float] | np.ndarray, y: Sequence[float] | np.ndarray) -> float:
    """Spearman's rho. Constant scores rank nothing, and get 0."""
    return spearman_of_groups(tie_groups(x), tie_groups(y))


def bootstrap(statistics: Callable[[np.ndarray], Sequence[float]], size: int) -> list[dict[str, Any]]:
    """Each statistic with a seeded 95% interval. The function is given the positions of a resample."""
    rng = np.random.default_rng(0)
    resampled = [statistics(rng.integers(size, size=size)) for _ in range(_RESAMPLES)]
    intervals = np.percentile(resampled, [2.5, 97.5], axis=0).T.tolist()
    return [
        {"mean": float(mean), "interval": interval}
        for mean, interval in zip(statistics(np.arange(size)), intervals, strict=True)
    ]


def calibration_error(confidence: np.ndarray, is_right: np.ndarray, bins: int = 10) -> float:
    """The mean gap between confidence and accuracy, over bins of equal width."""
    gaps = np.bincount(np.minimum(confidence * bins, bins - 1).astype(int), confidence - is_right)
    return float(np.abs(gaps).sum() / len(confidence))
