"""export."""

from pathlib import Path
from typing import Annotated

import typer
from relata.app.commands.common import AsJson, show

import relata

commands = typer.Typer()


@commands.command(no_args_is_help=True)
def export(
    what: Annotated[str, typer.Argument(help="pairs, words, senses, pattern-vectors, patterns or placements.")],
    out: Annotated[
        Path,
        typer.Option(
            help="For vectors, ends in .txt (word2vec), .tsv (the Embedding Projector) or .parquet. For patterns, in "
            ".csv, .tsv or .parquet. For placements, in .xml."
        ),
    ],
    model: Annotated[
        str | None, typer.Option(help="A word model for words, else a pair model. nlra-ja gives Japanese.")
    ] = None,
    lang: Annotated[str, typer.Option(help="Of senses or placements.")] = "ja",
    kind: Annotated[list[str] | None, typer.Option(help="Of senses: word, lexeme or synset. May be repeated.")] = None,
    top: Annotated[int, typer.Option(min=1, max=100, help="How many patterns for each pair.")] = 10,
    limit: Annotated[int | None, typer.Option(min=1, help="Take only the first so many.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write vectors, predicted patterns or accepted placements in a standard format."""
    show(relata.load().export(what, out=out, model=model, lang=lang, kind=kind or (), top=top, limit=limit), as_json)
