"""Thirty browsers use one shared server at once, on loopback, while a job writes to its database.

    python -m benchmarks.crowd [--clients 30] [--rounds 3]

It works on a copy of a built workspace, and needs Chromium on PATH and the `bench` extra.
"""

import asyncio
import os
import random
import shutil
import socket
import statistics
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
import typer
from playwright.async_api import Error, Page, async_playwright, expect
from relata.db import schema
from relata.db.vectors import vector_rows
from relata.precompute.runner import Job, Output, build
from relata.resources.workspace import Workspace, default_home

_GROUPS = dict.fromkeys(("Word", "Pairs", "Clusters", "Similarity", "Definitions", "Senses"), "Explore")
_GROUPS |= {"SemEval": "Models", "Workspace": "Your words", "Label pairs": "Your words"}
_PAGES = ("Home", *list(_GROUPS)[:-1])
_WORDS = ("owl", "knife", "river", "piano", "doctor", "apple", "engine", "castle", "winter", "letter", "horse", "ship")
_PATIENCE_MS = 300_000
_ROWS_WRITTEN = 20_000


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    uploads: int = 0
    writes: int = 0


@contextmanager
def _serving(home: Path, log: Path) -> Iterator[tuple[str, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = {"RELATA_HOME": str(home), "RELATA_ACCESS": "explore", "STREAMLIT_SERVER_HEADLESS": "true"}
    command = [sys.executable, "-m", "relata.app", "serve", "--port", str(port)]
    with log.open("wb") as out, psutil.Popen(command, env=os.environ | settings, stdout=out, stderr=out) as server:
        try:
            while not any(connection.status == "LISTEN" for connection in server.net_connections()):
                time.sleep(0.2)
            yield f"http://localhost:{port}", server
        finally:
            server.terminate()


def _keep_writing(home: Path, tally: Tally, done: threading.Event) -> None:
    def run(*_: object) -> Output:
        rows = vector_rows("crowd", ["label"] * _ROWS_WRITTEN, np.ones((_ROWS_WRITTEN, 300)))
        return Output(rows={schema.vector: rows})

    workspace = Workspace(home)
    for version in count():
        build(workspace, [Job("crowd", "", run, version=version)])
        tally.writes += 1
        if done.wait(3):
            return


async def _ask_about_a_pair(page: Page, shows: str) -> None:
    word = random.choice(_WORDS)
    box = page.get_by_role("textbox", name="First word")
    await box.fill(word)
    await box.press("Enter")
    await expect(page.locator(shows).first).to_contain_text(word)


async def _label_a_file(page: Page, owner: str) -> None:
    """Every visitor's file has the same name, and must come back with that visitor's rows alone."""
    rows = "".join(f"{random.choice(_WORDS)},animal,{owner}\n" for _ in range(500))
    await page.get_by_text("Pairs to label").wait_for()
    await page.locator("input[type=file]").first.set_input_files(
        {"name": "pairs.csv", "mimeType": "text/csv", "buffer": f"word1,word2,owner\n{rows}".encode()}
    )
    async with page.expect_download() as download:
        await page.get_by_role("button", name="Download your file").click()
    lines = Path(await (await download.value).path()).read_text("utf-8-sig").splitlines()[1:]
    assert [line.split(",")[2] for line in lines] == [owner] * 500, "the download has another visitor's rows"


def _route(client: int, round_number: int) -> list[str]:
    """Three rounds take each client to every page, and each round takes some client to each."""
    names = [_PAGES[(client + 3 * round_number + step) % len(_PAGES)] for step in range(3)]
    names.insert(1 + client % 2, "Label pairs")
    return names


async def _tour(page: Page, names: list[str], owner: str, tally: Tally) -> None:
    for name in names:
        started = time.perf_counter()
        try:
            if name in _GROUPS:
                await page.get_by_role("navigation").get_by_text(_GROUPS[name]).click()
            await page.get_by_role("menuitem" if name in _GROUPS else "link", name=name, exact=True).click()
            await expect(page).to_have_title(f"{name} · Relata")
            await page.locator("[data-test-script-state=notRunning]").wait_for()
            tally.seconds.append(time.perf_counter() - started)
            if name in ("Pairs", "Similarity"):
                await _ask_about_a_pair(page, ".lead" if name == "Pairs" else "[data-testid=stMain]")
            elif name == "Label pairs":
                await _label_a_file(page, owner)
                tally.uploads += 1
            tally.errors += await page.locator("[data-testid=stException], .problem").all_inner_texts()
        except (Error, AssertionError) as error:
            tally.errors.append(f"{name}: {str(error).splitlines()[0]}")


async def _crowd(url: str, server: psutil.Process, clients: int, rounds: int, tally: Tally) -> None:
    expect.set_options(timeout=_PATIENCE_MS)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        pages = [await browser.new_page(reduced_motion="reduce") for _ in range(clients)]  # each has its own cookies
        for page in pages:
            page.set_default_timeout(_PATIENCE_MS)
        await asyncio.gather(*(page.goto(url) for page in pages))
        for page in pages:  # or drawing spinners takes the processor from the server
            await page.add_style_tag(content="* { animation: none !important; transition: none !important; }")
        for number in range(1, rounds + 1):
            tours = (_tour(page, _route(n, number), f"visitor-{n}-{number}", tally) for n, page in enumerate(pages))
            await asyncio.gather(*tours)
            memory = server.memory_info().rss / 1e9
            print(f"Round {number}: the server holds {memory:.2f} GB; {len(tally.errors)} errors so far", flush=True)


def main(clients: int = 30, rounds: int = 3) -> None:
    tally, done = Tally(), threading.Event()
    with TemporaryDirectory() as folder:
        home, log = shutil.copytree(default_home(), Path(folder, "home")), Path(folder, "server.log")
        writer = threading.Thread(target=_keep_writing, args=(home, tally, done))
        with _serving(home, log) as (url, server):
            writer.start()
            try:
                asyncio.run(_crowd(url, server, clients, rounds, tally))
            finally:
                done.set()
                writer.join()
        if "Traceback" in (logged := log.read_text(errors="replace")):
            tally.errors.append(f"The server logged:\n{logged[logged.index('Traceback') :][:5000]}")
    print(*tally.errors, sep="\n")
    print(
        f"{len(tally.seconds)} page views, a median of {statistics.median(tally.seconds):.1f} s each; {tally.uploads} "
        f"uploads came back to their owners; {tally.writes} job runs were saved; {len(tally.errors)} errors."
    )
    sys.exit(bool(tally.errors))


if __name__ == "__main__":
    typer.run(main)
