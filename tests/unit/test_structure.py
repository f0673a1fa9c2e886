"""What holds the project's shape: its packages, the registry, the owner of memory, and hashes that are not stale."""

import re
import subprocess
import sys
import time
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from relata.core.weights import WEIGHTS_FILE, checksum, read_card
from relata.resources.cards import SHIPPED, shipped_hashes
from relata.resources.loaded import Loaded
from relata.resources.models.registry import MODELS
from relata.resources.recorded import recorded

from benchmarks.record import BUILT_ON, weights_behind

ROOT = Path(__file__).parents[2]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
SOURCE = {
    file: ".".join([package, *file.parent.relative_to(ROOT / folder).parts])
    for package, folder in SETTINGS["package-dir"].items()
    for file in (ROOT / folder).rglob("*.py")
}
CARDS = {card.parent.name: read_card(card.parent) for card in SHIPPED.glob("*/card.json")}


def files_with(pattern):
    return {file.relative_to(ROOT).as_posix() for file in SOURCE if re.search(pattern, file.read_text("utf-8"))}


def test_an_install_has_every_package():
    assert set(SOURCE.values()) == set(SETTINGS["packages"])
    assert {f"!{folder}" for folder in SETTINGS["package-dir"].values()} <= set(
        (ROOT / ".dockerignore").read_text().split()
    )


def test_importing_relata_imports_no_torch():
    check = "import sys, relata; sys.exit('torch' in sys.modules or 'polars' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0


def test_nothing_asks_which_language_it_has():
    assert files_with(r'[=!]= ("(en|ja)"|(ENGLISH|JAPANESE)\b)|endswith\("-ja"') == set()


def test_only_the_server_keeps_anything_apart_from_the_owner_of_memory():
    assert files_with(r"(?m)^(@|\w+ = )(lru_)?cache\b") == {"app/server.py"}


def test_what_was_unused_for_longest_goes_first():
    held, loads = Loaded(budget=10), []
    for name in "abacab":
        held.get(name, 5, lambda name=name: loads.append(name))
    assert loads == list("abcb")


def test_threads_share_one_load():
    held, loads = Loaded(budget=10), []

    def load():
        time.sleep(0.05)
        loads.append(object())
        return loads[-1]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: held.get("model", 1, load), range(4))) == loads * 4


def test_every_shipped_model_is_in_the_registry():
    assert {model.weights for model in MODELS if model.ships and model.weights} == CARDS.keys()


@pytest.mark.parametrize("name", CARDS)
def test_a_card_holds_the_hashes_of_todays_weights(name):
    card = CARDS[name]
    assert card["sha256"] == checksum(SHIPPED / name / WEIGHTS_FILE)
    assert card["built_on"] == shipped_hashes(*card["built_on"]), f"Train {name} again."
    assert ("nlra" in card["built_on"]) == (not name.startswith(("nlra", "gloss")))


@pytest.mark.parametrize("name", [file.stem for file in sorted((ROOT / "assets" / "results").glob("*.json"))])
def test_a_recorded_score_holds_the_hashes_of_todays_weights(name):
    scores = recorded(name)
    for run in scores.get("runs", [scores]):
        expected = weights_behind(run) if "runs" in scores else BUILT_ON[name]
        assert run["built_on"] == shipped_hashes(*expected), f"Record {name} again."
