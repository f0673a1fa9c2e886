"""Runs one function over many shards, giving the results in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol

_MOST_LOCAL_WORKERS = 8  # each holds a shard, or a parser


class Mapper(Protocol):
    def __call__[Item, Result](self, work: Callable[[Item], Result], items: Iterable[Item], /) -> Iterator[Result]: ...


def local_workers() -> int:
    return min(int(os.environ.get("OMP_NUM_THREADS") or os.cpu_count() or 1), _MOST_LOCAL_WORKERS)


def in_flight[Item, Result](
    submit: Callable[[Item], Any], wait: Callable[[Any], Result], items: Iterable[Item], most: int
) -> Iterator[Result]:
    """Only `most` items are under way or waiting at a time, so memory does not grow with their number."""
    pending: deque[Any] = deque()
    for item in items:
        pending.append(submit(item))
        if len(pending) >= most:
            yield wait(pending.popleft())
    yield from map(wait, pending)


def on_threads[Item, Result](work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """For work in polars, numpy and numba, which let go of the interpreter."""
    with ThreadPoolExecutor(local_workers()) as pool:
        yield from in_flight(
            lambda item: pool.submit(work, item), lambda done: done.result(), items, local_workers() + 1
        )


def on_processes[Item, Result](work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    from joblib.externals.loky import ProcessPoolExecutor

    one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"), "1")
    # Workers left behind by a killed build end after the timeout.
    with ProcessPoolExecutor(local_workers(), timeout=10, env=one_thread) as pool:
        yield from in_flight(
            lambda item: pool.submit(work, item), lambda done: done.result(), items, 2 * local_workers()
        )
