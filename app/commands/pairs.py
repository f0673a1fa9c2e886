"""pair, analogy, classify and embed."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from relata.app.commands.common import AsJson, ColumnChoice, Header, Lang, Top, print_notes, print_table, show

import relata

commands = typer.Typer()
_PAIR_MODELS = "fused, fused-lm, nlra, nlra+vecoff, vecoff, concat, lra, nlra-ja or own"
_DEFAULT = "Default: own once you have built a corpus, else fused, or nlra-ja for Japanese."
PairModelName = Annotated[str | None, typer.Option(help=f"{_PAIR_MODELS}. {_DEFAULT}")]
PairLang = Annotated[str | None, typer.Option("--lang", help="en or ja. Default: ja for Japanese script, else en.")]
_ROWS_ON_SCREEN = 50


@commands.command()
def pair(
    a: str,
    b: str,
    model: PairModelName = None,
    lang: PairLang = None,
    gloss: Annotated[str, typer.Option(help="For a word that has no vector: its definition, or a sentence.")] = "",
    top: Top = 10,
    as_json: AsJson = False,
) -> None:
    """Show how two words relate: the relation, its patterns, and similar pairs."""
    show(relata.load().pair(a, b, model=model, lang=lang, gloss=gloss, top=top), as_json)


@commands.command()
def analogy(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="A B [A B]... C", help="One or more example pairs, then the word to find a partner for."
        ),
    ],
    pattern: Annotated[
        str | None, typer.Option(help='Instead of examples, a pattern such as "X is made of Y". Give one word.')
    ] = None,
    slot: Annotated[str, typer.Option(help="With --pattern: which of X and Y the word is.")] = "X",
    model: PairModelName = None,
    lang: PairLang = None,
    top: Top = 10,
    as_json: AsJson = False,
) -> None:
    """A is to B as C is to what? Or: which words fill a pattern's other slot?"""
    show(relata.load().analogy(*words, pattern=pattern, slot=slot, model=model, lang=lang, top=top), as_json)


@commands.command()
def classify(
    file: Annotated[Path, typer.Argument(help="CSV, TSV or .xlsx with a pair in each row.")],
    train: Annotated[
        Path | None, typer.Option(help="Your own labelled pairs: two words and a label in each row.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="Ends in .csv, .tsv or .xlsx. Without it, a pipe gets the labelled file.")
    ] = None,
    header: Header = None,
    columns: ColumnChoice = None,
    train_columns: Annotated[str | None, typer.Option(help="The same for --train: a, b and label.")] = None,
    as_json: AsJson = False,
) -> None:
    """Label each pair in a file with what its second word is to its first."""
    labelled = relata.load().classify(
        file, train=train, out=out, header=header, columns=columns, train_columns=train_columns
    )
    if as_json:
        return show(labelled, as_json)
    print_notes(labelled.notes)
    rows = len(labelled.items)
    if out:
        print(f"Wrote {rows:,} rows to {out}.")
    elif sys.stdout.isatty():
        more = f"The first {_ROWS_ON_SCREEN} of {rows:,} pairs; --out writes them all"
        print_table(more if rows > _ROWS_ON_SCREEN else "Labelled pairs", labelled.items.head(_ROWS_ON_SCREEN))
    else:
        print(labelled.file_bytes("").decode("utf-8-sig"), end="")


@commands.command()
def embed(
    file: Annotated[
        Path, typer.Argument(help="CSV, TSV or .xlsx with a pair, or for a word model a word, in each row.")
    ],
    out: Annotated[Path, typer.Option(help="Ends in .npy, .parquet or .txt (word2vec).")],
    model: Annotated[
        str | None,
        typer.Option(
            help=(
                f"For pairs, {_PAIR_MODELS}. For words, fused-words, vectors, cpae, cpae-pair or autoextend. {_DEFAULT}"
            )
        ),
    ] = None,
    lang: Lang = None,
    header: Header = None,
    columns: ColumnChoice = None,
    as_json: AsJson = False,
) -> None:
    """Write one vector for each row of a file, in order. A row with an unknown word gets NaN."""
    show(relata.load().embed(file, out=out, model=model, lang=lang, header=header, columns=columns), as_json)
