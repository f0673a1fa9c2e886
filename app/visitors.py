"""What the libraries need in order to serve many visitors at once."""

import ctypes
import math
import platform
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

_LONG_RUN_SECONDS = 1.0  # a shorter one has loaded no model and read no file
_DOWNLOAD_SECONDS = 30.0


def _seldom(action: Callable[[Any], None]) -> Callable[[Any], None]:
    """Calls that follow another within the time that a download may need to start do nothing."""
    last = -math.inf

    def throttled(owner: Any) -> None:
        nonlocal last
        if time.monotonic() - last >= _DOWNLOAD_SECONDS:
            last = time.monotonic()
            action(owner)

    return throttled


def prepare_libraries() -> None:
    import plotly.graph_objects as go
    from streamlit.runtime.media_file_manager import MediaFileManager

    # Plotly takes modules straight from sys.modules, even while another visitor's thread is importing them.
    for name in ("pandas", "PIL.Image"):
        import_module(name)
    go.Figure([go.Scatter(x=[0]), go.Bar(x=[0]), go.Heatmap(z=[[0]])]).to_json()
    # Streamlit sweeps after anyone's click, and two sweeps delete a download that has been made but not fetched.
    MediaFileManager.remove_orphaned_files = _seldom(MediaFileManager.remove_orphaned_files)  # type: ignore[assignment]


class Turns:
    """Lets a few pages run at a time. More would only share the interpreter, and each load the same model.

    A run stops counting after `seconds`, so that long ones cannot hold everyone else up.
    """

    def __init__(self, most: int = 3, seconds: float = 20.0) -> None:
        self._most, self._seconds = most, seconds
        self._starts: list[float] = []
        self._changed = threading.Condition()

    @contextmanager
    def taking_one(self) -> Iterator[None]:
        with self._changed:
            while sum(time.monotonic() - start < self._seconds for start in self._starts) >= self._most:
                self._changed.wait(self._seconds / 4)
            self._starts.append(started := time.monotonic())
        try:
            yield
        finally:
            with self._changed:
                self._starts.remove(started)
                self._changed.notify()


page_turns = Turns()


@contextmanager
def returning_memory() -> Iterator[None]:
    """glibc keeps what each page's thread has freed, so that many visitors would add up."""
    started = time.monotonic()
    try:
        yield
    finally:
        if time.monotonic() - started > _LONG_RUN_SECONDS and platform.libc_ver()[0] == "glibc":
            ctypes.CDLL(None).malloc_trim(0)
