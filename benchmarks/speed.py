"""Times features in process, through the command line and through the page, beside a peer where one exists.

    python -m benchmarks.speed

It needs a built workspace, Chromium on PATH, and the `bench` extra. Words are drawn at random.
"""

import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import polars as pl
import psutil
from playwright.sync_api import Page, sync_playwright

from app.commands.common import print_table
from precompute.english import english_vectors
from precompute.pairs.describe import analogy, describe_pair
from precompute.senses.jobs import sense_space
from precompute.workspace import Workspace

Row = tuple[str, float, str, str | None, float | None]  # what, value, unit, peer, how many times faster

_PORT = 8597
_RNG = np.random.default_rng()


def _words(*shape: int) -> list[Any]:
    vectors = english_vectors()
    return _RNG.choice(
        [vectors.words[row] for row in vectors.headwords[:20_000]], shape, replace=shape[0] > 1000
    ).tolist()


def _median_ms(action: Callable[[Any], object], inputs: Iterable[Any]) -> float:
    """The first input only warms up."""
    times = []
    for given in inputs:
        started = time.perf_counter()
        action(given)
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times[1:])


def _in_process() -> Iterator[Row]:
    from gensim.models import KeyedVectors

    workspace = Workspace()
    yield "patterns for a new pair", _median_ms(lambda p: describe_pair(workspace, *p), _words(31, 2)), "ms", None, None
    yield "an analogy", _median_ms(lambda w: analogy(workspace, [w[:2]], w[2]), _words(11, 3)), "ms", None, None

    space = sense_space(workspace, "ja")
    peer = KeyedVectors(space.matrix.shape[1])
    peer.add_vectors(list(map(str, range(len(space.matrix)))), space.matrix.astype(np.float32))
    rows, kinds = _RNG.integers(len(space.graph.words), size=101).tolist(), ("word", "lexeme", "synset")
    for row in rows:
        ours = [score for _, score in space.neighbours(space.item(row), 10, kinds)]
        np.testing.assert_allclose(ours, [score for _, score in peer.most_similar(str(row))], atol=1e-5)
    ours_ms = _median_ms(lambda row: space.neighbours(space.item(row), 10, kinds), rows)
    peer_ms = _median_ms(lambda row: peer.most_similar(str(row)), rows)
    yield f"exact top 10 of {len(space.matrix):,} senses", ours_ms, "ms", "gensim's most_similar", peer_ms / ours_ms


def _commands() -> Iterator[Row]:
    def run(arguments: list[Any]) -> None:
        subprocess.run([sys.executable, "-m", "app", *arguments], check=True, capture_output=True)

    with TemporaryDirectory() as folder:
        commands = {
            "--help": [["--help"]] * 4,
            "pair": [["pair", *pair] for pair in _words(4, 2)],
            "similarity": [["similarity", *pair] for pair in _words(3, 2)],
            "neighbours, Japanese": [["neighbours", word] for word in ("机", "泳ぐ")],
            "place, Japanese": [["place", word] for word in ("推し活", "サブスク")],
        }
        for size in (100, 100_000):
            file = Path(folder, f"{size}.csv")
            pl.DataFrame(_words(size, 2), ["word1", "word2"], orient="row").write_csv(file)
            commands[f"classify, {size:,} pairs"] = [["classify", file, "--out", Path(folder, "out.csv")]] * 2
        for name, runs in commands.items():
            yield f"relata {name}", _median_ms(run, runs) / 1000, "s", None, None


def _enter(page: Page, shows: str, word: str) -> None:
    """From typing until the script has finished and the word's result is on the page."""
    box = page.get_by_role("textbox", name="First word")
    box.fill(word)
    box.press("Enter")
    page.wait_for_function(
        "([word, shows]) => document.querySelector('[data-test-script-state=notRunning]')"
        " && document.querySelector(shows)?.textContent.includes(word)",
        arg=[word, shows],
    )


def _pages() -> Iterator[Row]:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        started, url = time.perf_counter(), f"http://localhost:{_PORT}"
        environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}
        command = [sys.executable, "-m", "app", "serve", "--port", str(_PORT)]
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
            try:
                server = psutil.Process(process.pid)
                while not any(connection.status == "LISTEN" for connection in server.net_connections()):
                    time.sleep(0.05)
                page.goto(url)
                page.wait_for_selector(".phrase")
                yield "from start to the first answer on the page", time.perf_counter() - started, "s", None, None
                while server.children():
                    time.sleep(0.2)
                for name, path, shows in (
                    ("Pairs page, a new pair", "", ".lead"),
                    ("Similarity page, a comparison", "similarity", ".notice"),
                ):
                    page.goto(f"{url}/{path}")
                    page.wait_for_selector(".listing")
                    yield (
                        name,
                        _median_ms(partial(_enter, page, shows), _words(21)),
                        "ms",
                        None,
                        None,
                    )
                for path in (
                    "clusters",
                    "semeval",
                    "relations",
                    "senses",
                    "senses?lang=English",
                    "senses?view=Place+new+words",
                ):
                    page.goto(f"{url}/{path}")
                    page.wait_for_selector("[data-testid=stDownloadButton]", timeout=60_000)
                    page.wait_for_selector("[data-test-script-state=notRunning]", timeout=60_000)
                yield "the app's memory after every page", server.memory_info().rss / 1e9, "GB", None, None
            finally:
                process.terminate()


if __name__ == "__main__":
    rows = [*_pages(), *_commands(), *_in_process()]
    print_table("Medians", pl.DataFrame(rows, ["what", "value", "unit", "peer", "times faster"], orient="row"))
