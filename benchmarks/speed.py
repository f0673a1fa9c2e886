"""Times every feature in process, through the command line and through the page, beside a peer where one exists.

    python -m benchmarks.speed [PART…] [--corpus FOLDER]

It needs a built workspace, Chromium on PATH, and the `bench` extra. Words are drawn at random.
"""

from functools import partial
from pathlib import Path
from typing import Annotated

import polars as pl
import typer
from relata.app.commands.common import print_table

from benchmarks.timed import commands, corpus, in_process, pages


def main(
    parts: Annotated[list[str] | None, typer.Argument(help="pages, commands, in-process or corpus.")] = None,
    folder: Annotated[Path | None, typer.Option("--corpus", help="CoNLL-U files, for the corpus part.")] = None,
) -> None:
    timers = {"pages": pages.rows, "commands": commands.rows, "in-process": in_process.rows}
    for name, rows in (timers | ({"corpus": partial(corpus.rows, folder)} if folder else {})).items():
        if name in (parts or [name]):
            print_table(name, pl.DataFrame([row._asdict() for row in rows()]))


if __name__ == "__main__":
    typer.run(main)
