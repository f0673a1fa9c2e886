"""What the timers share."""

import statistics
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from relata.resources.vectors import vectors_for_pairs

RNG = np.random.default_rng()


class Row(NamedTuple):
    what: str
    value: float
    unit: str
    peer: str | None = None
    times_faster: float | None = None


def words(*shape: int, lang: str = "en") -> list[Any]:
    vectors = vectors_for_pairs(lang)
    common = [vectors.words[row] for row in vectors.headwords[:20_000] if vectors.words[row][0].isalpha()]
    return RNG.choice(common, shape, replace=shape[0] > 1000).tolist()


def seconds(action: Callable[..., object], *given: object) -> float:
    started = time.perf_counter()
    action(*given)
    return time.perf_counter() - started


def times_ms(action: Callable[[Any], object], inputs: Iterable[Any]) -> list[float]:
    """The first input only warms up."""
    return [1000 * seconds(action, given) for given in inputs][1:]


def median_ms(action: Callable[[Any], object], inputs: Iterable[Any]) -> float:
    return statistics.median(times_ms(action, inputs))
