"""Scores that ship with Relata: recorded from our own runs, or published by others."""

import json
import tomllib
from functools import cache
from typing import Any

import assets


@cache
def recorded(name: str) -> dict[str, Any]:
    """A job's summary, as `benchmarks/record.py` saved it."""
    return json.loads((assets.FOLDER / "results" / f"{name}.json").read_bytes())


@cache
def published(name: str) -> dict[str, Any]:
    return tomllib.loads((assets.FOLDER / "published.toml").read_text(encoding="utf-8"))[name]
