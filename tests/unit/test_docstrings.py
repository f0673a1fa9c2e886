"""The examples in docstrings that need no model. The library's own are run with the manual's."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FILES = [*sorted((ROOT / "core").rglob("*.py")), ROOT / "relata" / "scores.py"]
MODULES = [
    ".".join(["relata", *file.relative_to(ROOT).with_suffix("").parts]).replace("relata.relata", "relata")
    for file in FILES
    if ">>>" in file.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_examples(name):
    failed, attempted = doctest.testmod(import_module(name))
    assert (failed, attempted > 0) == (0, True)
