"""evaluate."""

from pathlib import Path
from typing import Annotated

import typer
from relata.app.commands.common import AsJson, ColumnChoice, Header, show

import relata

commands = typer.Typer()


@commands.command(no_args_is_help=True)
def evaluate(
    benchmark: Annotated[
        str,
        typer.Argument(
            help="semeval, analogies, ablation, clusters, relations, similarity, jwsan, definitions, senses, "
            "glosses or reverse."
        ),
    ],
    model: Annotated[
        str | None,
        typer.Option(
            help="Only this model of ours. Or yours: a word2vec file, a table of predictions, or FILE.py:FUNCTION."
        ),
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option(
            help="For similarity, your own rated pairs: two words and a rating in each row. For another benchmark, its "
            "published file or a zip of its files, if it cannot be downloaded."
        ),
    ] = None,
    header: Header = None,
    columns: ColumnChoice = None,
    lang: Annotated[str | None, typer.Option(help="For senses: only this language.")] = None,
    split: Annotated[str | None, typer.Option(help="For relations: only nouns, full or lexical.")] = None,
    measure: Annotated[
        bool,
        typer.Option(
            "--measure", help="For relations: train on this workspace's corpus too, for some minutes a split."
        ),
    ] = False,
    questions: Annotated[
        Path | None, typer.Option(help="Score nothing, but write what a model is asked to this .csv, .tsv or .parquet.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Score our models, or yours, on a benchmark, beside the published figures."""
    options = {
        "file": file,
        "header": header,
        "columns": columns,
        "lang": lang,
        "split": split,
        "measure": measure or None,
    }
    if questions:
        show(relata.load().write_questions(benchmark, questions, **options), as_json)
    else:
        show(relata.load().evaluate(benchmark, model=model, **options), as_json)
