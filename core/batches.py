"""Training batches that waste little on padding."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np


def batches_by_length(lengths: np.ndarray, size: int, seed: int) -> Callable[[int], np.ndarray]:
    """Each step's rows: all of about one length, and in a new order every pass."""
    per_pass = -(-len(lengths) // size)

    @lru_cache(maxsize=1)
    def one_pass(number: int) -> list[np.ndarray]:
        rng = np.random.default_rng([seed, number])
        batches = np.array_split(np.argsort(lengths + rng.uniform(0, 4, len(lengths))), per_pass)
        return [batches[position] for position in rng.permutation(per_pass)]

    return lambda step: one_pass(step // per_pass)[step % per_pass]
