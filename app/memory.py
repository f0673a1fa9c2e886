"""Gives back to the system the memory that a page needed only for a moment."""

import ctypes
import platform
import time
from collections.abc import Iterator
from contextlib import contextmanager

_LONG_RUN_SECONDS = 1.0  # a shorter one has loaded no model and read no file


@contextmanager
def returning_memory() -> Iterator[None]:
    """glibc keeps what each page's thread has freed, so that many visitors would add up."""
    started = time.monotonic()
    try:
        yield
    finally:
        if time.monotonic() - started > _LONG_RUN_SECONDS and platform.libc_ver()[0] == "glibc":
            ctypes.CDLL(None).malloc_trim(0)
