"""Rank correlation, F1, calibration and bootstrap intervals."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

_RESAMPLES = 1000
_LARGE = 10_000  # items, past which the interval is narrow and a fifth of the resamples will do


def spearman_with_first(rows: np.ndarray) -> list[float]:
    """Spearman's rho of the first row with each of the others. Constant scores rank nothing, and get 0."""
    from scipy.stats import rankdata  # slow to import, and most commands never need it

    ranks = rankdata(rows, axis=1) - (rows.shape[1] + 1) / 2
    squares = np.square(ranks).sum(axis=1).clip(min=1e-12)
    return (ranks[1:] @ ranks[0] / np.sqrt(squares[1:] * squares[0])).tolist()  # one root, so that 1 is exact


def spearman(x: Sequence[float] | np.ndarray, y: Sequence[float] | np.ndarray) -> float:
    return spearman_with_first(np.array([x, y], float))[0]


def weighted_f1(gold: np.ndarray, predicted: np.ndarray) -> float | None:
    """Each class's F1, weighted by its size. None for no pairs."""
    from sklearn.metrics import f1_score

    return float(f1_score(gold, predicted, average="weighted", zero_division=0)) if len(gold) else None


def bootstrap(statistics: Callable[[np.ndarray], Sequence[float]], size: int) -> list[dict[str, Any]]:
    """Each statistic with a seeded 95% interval. The function is given the positions of a resample."""
    rng = np.random.default_rng(0)
    resamples = _RESAMPLES if size <= _LARGE else _RESAMPLES // 5
    resampled = [statistics(rng.integers(size, size=size)) for _ in range(resamples)]
    intervals = np.percentile(resampled, [2.5, 97.5], axis=0).T.tolist()
    return [
        {"mean": float(mean), "interval": interval}
        for mean, interval in zip(statistics(np.arange(size)), intervals, strict=True)
    ]


def calibration_error(confidence: np.ndarray, is_right: np.ndarray, bins: int = 10) -> float:
    """The mean gap between confidence and accuracy, over bins of equal width."""
    gaps = np.bincount(np.minimum(confidence * bins, bins - 1).astype(int), confidence - is_right)
    return float(np.abs(gaps).sum() / len(confidence))
