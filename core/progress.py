"""Progress bars that also reach a listener, such as a job's record or a page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from tqdm import tqdm

Listener = Callable[[str, float | None], None]

_listener: ContextVar[Listener | None] = ContextVar("progress_listener", default=None)


@contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    """Send the step and the fraction done of every bar opened in this block to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def announce(step: str, fraction: float | None = None) -> None:
    if listener := _listener.get():
        listener(step, fraction)


class Progress(tqdm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, mininterval=0.5, leave=False, delay=0.5, **options)

    def display(self, msg: str | None = None, pos: int | None = None) -> None:
        announce(self.desc, min(self.n / self.total, 1.0) if self.total else None)
        super().display(msg, pos)
