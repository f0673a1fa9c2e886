"""classify."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from app.commands.common import AsJson, Header, print_json, print_notes, print_table

commands = typer.Typer()

_ROWS_ON_SCREEN = 50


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
    as_json: AsJson = False,
) -> None:
    """Label each pair in a file with what its second word is to its first."""
    from core.exports import TABLE_FORMATS, check_target, table_bytes, write_whole
    from core.tables import read_table_file
    from precompute.english import VECTORS
    from precompute.jobs import ensure
    from precompute.relations.labelling import label_table, own_classifier
    from precompute.relations.naming import general_classifier
    from precompute.workspace import Workspace

    if out:
        check_target(out, TABLE_FORMATS, inputs=[file, *filter(None, [train])])
    workspace, table = Workspace(), read_table_file(file, 2, header)
    examples = read_table_file(train, 2) if train else None
    ensure(workspace, VECTORS)
    classifier, notes = own_classifier(workspace, examples) if examples else (general_classifier(workspace), [])
    labelled = label_table(classifier, table)
    notes += table.notes + labelled.notes
    if out:
        write_whole(out, table_bytes(labelled.rows(), out.suffix, table.separator))
    if as_json:
        return print_json({"notes": notes, "items": labelled.results.to_dicts()})
    print_notes(notes)
    if out:
        print(f"Wrote {len(table.rows):,} rows to {out}.")
    elif sys.stdout.isatty():
        more = f"The first {_ROWS_ON_SCREEN} of {len(table.rows):,} pairs; --out writes them all"
        print_table(
            more if len(table.rows) > _ROWS_ON_SCREEN else "Labelled pairs", labelled.results.head(_ROWS_ON_SCREEN)
        )
    else:
        print(table_bytes(labelled.rows(), "", table.separator).decode("utf-8-sig"), end="")
