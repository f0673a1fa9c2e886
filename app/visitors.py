"""What the libraries need in order to serve many visitors at once."""

import ctypes
import math
import platform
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


@contextmanager
def returning_memory() -> Iterator[None]:
    """glibc keeps what each page's thread has freed, so that many visitors would add up."""
    started = time.monotonic()
    try:
        yield
    finally:
        if time.monotonic() - started > _LONG_RUN_SECONDS and platform.libc_ver()[0] == "glibc":
            ctypes.CDLL(None).malloc_trim(0)
