"""The user's cache folder: downloads, and what is made from them, shared by every workspace."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("RELATA_CACHE") or user_cache_path("relata")).expanduser().absolute()


def is_cached(name: str) -> bool:
    return (cache_folder() / name).is_dir()


def cached(name: str, make: Callable[[Path], object], parent: Path | None = None) -> Path:
    """The folder `name`, which `make` fills the first time. It appears whole or not at all."""
    folder = (parent or cache_folder()) / name
    if not folder.is_dir():
        partial = folder.with_name(f"{folder.name}.partial")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if not folder.is_dir():
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir()
                try:
                    make(partial)
                    partial.rename(folder)
                finally:
                    shutil.rmtree(partial, ignore_errors=True)
    return folder


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
