"""similarity, reverse and define."""

from typing import Annotated

import typer
from relata.app.commands.common import AsJson, Top, show

import relata

commands = typer.Typer()


@commands.command()
def similarity(a: str, b: str, as_json: AsJson = False) -> None:
    """Say how related and how similar two words are, with their cosine under each model and people's ratings."""
    show(relata.load().similarity(a, b), as_json)


@commands.command()
def reverse(
    definition: Annotated[list[str], typer.Argument(metavar="DEFINITION")], top: Top = 10, as_json: AsJson = False
) -> None:
    """Find the words that fit a definition."""
    show(relata.load().reverse(" ".join(definition), top=top), as_json)


@commands.command()
def define(
    word: str,
    context: Annotated[str, typer.Option(help="A sentence that uses the word, of 1,000 characters at most.")] = "",
    model: Annotated[
        str | None,
        typer.Option(
            help="Only this model, with all its candidates: define-flan, define-lstm, define-lstm-rel, "
            "define-context or define-context-rel."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Generate definitions of a word, in a sentence if one is given."""
    show(relata.load().define(word, context=context, model=model), as_json)
