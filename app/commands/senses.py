"""neighbours and place."""

from pathlib import Path
from typing import Annotated

import typer
from relata.app.commands.common import AsJson, ColumnChoice, Header, Lang, Top, show

import relata

commands = typer.Typer()


@commands.command()
def neighbours(
    word: Annotated[str, typer.Argument(help="A word, or a lexeme's or synset's label.")],
    lang: Lang = None,
    kind: Annotated[list[str] | None, typer.Option(help="word, lexeme or synset. May be repeated.")] = None,
    pos: Annotated[list[str] | None, typer.Option(help="noun, verb, adjective or adverb. May be repeated.")] = None,
    model: Annotated[
        str | None,
        typer.Option(
            help="For words: fused (the default), cpae-pair, cpae or vectors. "
            "For senses: gloss (the default) or autoextend."
        ),
    ] = None,
    context: Annotated[str | None, typer.Option(help="A sentence: rank the word's own senses in it instead.")] = None,
    top: Top = 10,
    as_json: AsJson = False,
) -> None:
    """Show the nearest words, lexemes and synsets."""
    found = relata.load().neighbours(
        word, lang=lang, kind=kind or (), pos=pos or (), model=model, context=context, top=top
    )
    show(found, as_json)


@commands.command()
def place(
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORD]...")] = None,
    lang: Lang = None,
    gloss: Annotated[str, typer.Option(help="What the word means.")] = "",
    example: Annotated[list[str] | None, typer.Option(help="A sentence that uses it. May be repeated.")] = None,
    file: Annotated[
        Path | None, typer.Option(help="A table of words, each with an optional gloss and examples.")
    ] = None,
    header: Header = None,
    columns: ColumnChoice = None,
    top: Top = 10,
    as_json: AsJson = False,
) -> None:
    """Suggest the synsets that a new word might join, or sit under."""
    found = relata.load().place(
        *words or (), lang=lang, gloss=gloss, example=example or (), file=file, header=header, columns=columns, top=top
    )
    show(found, as_json)
