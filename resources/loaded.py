"""The one owner of what has been loaded into memory: vectors, wordnets, models and tables.

One rule lets things go: when their sizes add up to more than the budget, those unused for longest are dropped.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any

BUDGET_MEGABYTES = 1800  # flan-t5 with all that its page needs


class Loaded:
    def __init__(self, budget: float) -> None:
        self._budget = budget
        self._held: OrderedDict[Hashable, tuple[Any, float]] = OrderedDict()  # last used last
        self._loading: dict[Hashable, threading.Lock] = {}
        self._lock = threading.Lock()

    def get[Resource](self, key: Hashable, megabytes: float, load: Callable[[], Resource]) -> Resource:
        """Threads that ask for one thing at once wait for a single load of it."""
        with self._lock:
            loading = self._loading.setdefault(key, threading.Lock())
        with loading:
            with self._lock:
                if key in self._held:
                    self._held.move_to_end(key)
                    return self._held[key][0]
                self._shrink_to(self._budget - megabytes)  # first, so that the old and the new are never both held
            resource = load()
            with self._lock:
                self._shrink_to(self._budget - megabytes)  # loading it may have loaded others
                self._held[key] = resource, megabytes
            return resource

    def _shrink_to(self, megabytes: float) -> None:
        while self._held and sum(size for _, size in self._held.values()) > megabytes:
            key, _ = self._held.popitem(last=False)
            self._loading.pop(key, None)

    def clear(self) -> None:
        with self._lock:
            self._shrink_to(-1)


LOADED = Loaded(BUDGET_MEGABYTES)


def loaded[**Arguments, Resource](
    megabytes: float,
) -> Callable[[Callable[Arguments, Resource]], Callable[Arguments, Resource]]:
    """Marks a function that loads about so much. Its arguments must change whenever its result would."""

    def decorate(load: Callable[Arguments, Resource]) -> Callable[Arguments, Resource]:
        @wraps(load)
        def get(*args: Arguments.args, **options: Arguments.kwargs) -> Resource:
            return LOADED.get((load, args, *options.items()), megabytes, lambda: load(*args, **options))

        return get

    return decorate
