"""Scores that ship with Relata: recorded from our own runs, or published by others."""

import json
import tomllib
from typing import Any

from relata.resources.loaded import loaded

from relata import assets


@loaded(megabytes=2)
def recorded(name: str) -> dict[str, Any]:
    """A job's summary, as `benchmarks/record.py` saved it."""
    return json.loads((assets.FOLDER / "results" / f"{name}.json").read_bytes())


@loaded(megabytes=2)
def published(name: str) -> dict[str, Any]:
    return tomllib.loads((assets.FOLDER / "published.toml").read_text(encoding="utf-8"))[name]
