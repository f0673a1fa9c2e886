"""explore, similarity, reverse and define."""

from typing import Annotated

import typer
from relata.app.commands.common import AsJson, Lang, Top, show

import relata

commands = typer.Typer()


@commands.command()
def explore(
    word: str,
    lang: Lang = None,
    sense: Annotated[str | None, typer.Option(help="Its number or its synset. Default: the commonest.")] = None,
    top: Annotated[int, typer.Option(min=1, max=1000, help="How many words to show for each relation.")] = 8,
    as_json: AsJson = False,
) -> None:
    """Show a word's senses, and the words that relate to one of them."""
    show(relata.load().explore(word, lang=lang, sense=sense, top=top), as_json)


@commands.command()
def similarity(a: str, b: str, as_json: AsJson = False) -> None:
    """Say how related and how similar two words are, with their cosine under each model and people's ratings."""
    show(relata.load().similarity(a, b), as_json)


@commands.command()
def reverse(
    definition: Annotated[list[str], typer.Argument(metavar="DEFINITION")],
    model: Annotated[str | None, typer.Option(help="gloss, the default, or cpae.")] = None,
    top: Top = 10,
    as_json: AsJson = False,
) -> None:
    """Find the words that fit a description, in English or Japanese."""
    show(relata.load().reverse(" ".join(definition), model=model, top=top), as_json)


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
