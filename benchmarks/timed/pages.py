"""The pages in Chromium, from a keystroke until the answer is there and the script has finished."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial

import numpy as np
import psutil
from playwright.sync_api import Page, sync_playwright
from relata.precompute.clusters import DOMAINS
from relata.resources.workspace import Workspace

import relata
from benchmarks.timed.clock import Row, median_ms, times_ms, words

_PORT = 8597
_URL = f"http://localhost:{_PORT}"
_EACH = 15
_IDLE = "document.querySelector('[data-test-script-state=notRunning]')"
_JAPANESE = "机 椅子 鳥 魚 花 車 電車 医者 学校 料理 音楽 雨 山 海 本".split()  # noqa: SIM905

# name: the page, the box to type in, and where the word then shows
_TYPED = {
    "Word, a new word": ("word", "A word or phrase, in English or Japanese", ".lead"),
    "Pairs, a new pair": ("pairs", "First word", ".lead"),
    "Pairs, in Japanese": ("pairs?a=犬&b=動物", "First word", ".phrase"),
    "Pairs, an analogy": ("pairs?view=Complete+an+analogy", "Find the partner of", ".listing"),
    "Pairs, filling a pattern": ("pairs?view=Fill+a+pattern", "One word", ".listing"),
    "Definitions, a new word": ("definitions", "Word", "[data-testid=stMain]"),
    "Similarity, a comparison": ("similarity", "First word", ".notice"),
}


def _open(page: Page, path: str) -> None:
    page.goto(f"{_URL}/{path}")
    page.wait_for_selector("[data-testid=stDownloadButton]", timeout=120_000)
    page.wait_for_function(_IDLE, timeout=120_000)


def _enter(page: Page, box: str, shows: str, word: str) -> None:
    field = page.get_by_role("textbox", name=box, exact=True)
    field.fill(word)
    field.press("Enter")
    shown = "document.querySelector(shows)?.textContent.includes(word)"
    page.wait_for_function(f"([word, shows]) => {_IDLE} && {shown}", arg=[word, shows])


def _domain_switches(page: Page) -> list[float]:
    """From the click on the open list until both maps' points have changed."""
    first_point = "[...document.querySelectorAll('.js-plotly-plot')].map(plot => plot.data?.[0].x[0]).filter(Boolean)"
    times = []
    for domain in [name for name in Workspace().summary_of(DOMAINS.name)["domains"] if name != "bird"]:
        before = page.evaluate(first_point)
        page.get_by_role("combobox", name="domain").click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(domain)
        option = page.get_by_role("option", name=domain, exact=True)
        option.hover()
        started = time.perf_counter()
        option.dispatch_event("click")
        changed = f"before => {_IDLE} && {first_point}.filter(x => !before.includes(x)).length == 2"
        page.wait_for_function(changed, arg=before)
        times.append(1000 * (time.perf_counter() - started))
    return times[1:]


def _tsne_ms() -> float:
    """scikit-learn with its defaults, on both embeddings of a domain."""
    from sklearn.manifold import TSNE

    lexicon = relata.load()
    embeddings = [
        [each.model.embed(lexicon.workspace, each.points["a", "b"].rows()) for each in lexicon.domain_maps(domain)]
        for domain in list(lexicon.workspace.summary_of(DOMAINS.name)["domains"])[:6]
    ]
    return median_ms(lambda both: [TSNE().fit_transform(matrix) for matrix in both], embeddings)


def _interactions(page: Page) -> Iterator[Row]:
    everything = []
    for name, (path, box, shows) in _TYPED.items():
        _open(page, path)
        everything += (
            times := times_ms(partial(_enter, page, box, shows), _JAPANESE if "犬" in path else words(_EACH))
        )
        yield Row(name, statistics.median(times), "ms")
    _open(page, "clusters")
    switch = statistics.median(times := _domain_switches(page))
    yield Row("Clusters, another domain", switch, "ms", "scikit-learn's t-SNE", _tsne_ms() / switch)
    yield Row(
        f"of these {len(everything + times)}, under 300 ms", 100 * np.mean(np.array(everything + times) < 300), "%"
    )


def rows() -> Iterator[Row]:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        started, environment = time.perf_counter(), os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}
        command = [sys.executable, "-m", "relata.app", "serve", "--port", str(_PORT)]
        with psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL) as server:
            try:
                while not any(connection.status == "LISTEN" for connection in server.net_connections()):
                    time.sleep(0.05)
                page.goto(f"{_URL}/pairs")
                page.wait_for_selector(".phrase")
                yield Row("from start to the first answer", time.perf_counter() - started, "s")
                while server.children():
                    time.sleep(0.2)
                yield from _interactions(page)
                for path in ("semeval", "relations", "senses", "senses?lang=English", "new_words"):
                    _open(page, path)
                yield Row("the app's memory after these pages", server.memory_info().rss / 1e9, "GB")
            finally:
                server.terminate()
