"""Options that several commands take, and the two ways that they print."""

import json
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    import polars as pl

    from relata.results import Result

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")]
Top = Annotated[int, typer.Option(min=1, max=1000, help="How many results to show.")]
Lang = Annotated[
    str | None, typer.Option(help="ja, en, or a language that you added. Default: ja for Japanese script, else en.")
]
ColumnChoice = Annotated[
    str | None,
    typer.Option(help="Which column is which, by heading or number, if the guess is wrong: a=word1,b=3 or just 1,3."),
]
Header = Annotated[
    bool | None,
    typer.Option(
        "--header/--no-header", help="Whether the file has a header row, if the guess is wrong.", show_default=False
    ),
]


def show(result: Result, as_json: bool) -> None:
    if as_json:
        return print_json(result.to_dict())
    sections = list(result.sections())  # first, so that a mistake is the only line
    print_notes(result.notes)
    for title, table in sections:
        if table is None:
            print(title)
        else:
            print_table(title, table)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=1, allow_nan=False))


def print_notes(notes: Iterable[str]) -> None:
    """To standard error, so that they never mix with a result that is piped on."""
    for note in notes:
        print(note, file=sys.stderr)


def print_table(title: str, table: pl.DataFrame) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    from relata.results import cell_text

    columns = (
        Column(name, justify="right" if kind.is_numeric() else "left", overflow="fold")
        for name, kind in table.schema.items()
    )
    shown = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in table.iter_rows():
        shown.add_row(*map(cell_text, row))
    console = Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 200)
    console.print(title, style="bold")
    console.print(shown, "")
