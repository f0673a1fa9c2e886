"""export: vectors, patterns and placements in other tools' formats."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from precompute.export import Vectors
    from precompute.workspace import Workspace

commands = typer.Typer()
export = typer.Typer(help="Write vectors, patterns or placements in a standard format.", no_args_is_help=True)
commands.add_typer(export, name="export")

VectorFile = Annotated[
    Path, typer.Option(help="Ends in .txt for word2vec's text format, .tsv for the Embedding Projector, or .parquet.")
]
Limit = Annotated[int | None, typer.Option(min=1, help="Take only the first so many.")]
PairModel = Annotated[str | None, typer.Option(help="A pair model. nlra-ja gives Japanese.")]


def _write(out: Path, vectors: Callable[["Workspace"], "Vectors"]) -> None:
    from core.exports import VECTOR_FORMATS, check_target, write_vectors
    from precompute.workspace import Workspace

    check_target(out, VECTOR_FORMATS)
    labels, matrix = vectors(Workspace())
    files = " and ".join(map(str, write_vectors(out, labels, matrix)))
    print(f"Wrote {len(matrix):,} vectors of {matrix.shape[1]:,} dimensions to {files}.")


@export.command()
def pairs(out: VectorFile, model: PairModel = None, limit: Limit = None) -> None:
    """Vectors of the corpus's and the benchmarks' pairs. For your own, use embed."""
    from precompute.export import pair_vectors

    _write(out, lambda workspace: pair_vectors(workspace, model, limit))


@export.command()
def words(
    out: VectorFile, model: Annotated[str | None, typer.Option(help="A word model.")] = None, limit: Limit = None
) -> None:
    """Vectors of WordNet's English words, commonest first."""
    from precompute.definitions.models import DEFAULT_WORD_MODEL
    from precompute.export import word_vectors

    _write(out, lambda workspace: word_vectors(workspace, model or DEFAULT_WORD_MODEL, limit))


@export.command()
def senses(
    out: VectorFile,
    lang: str = "ja",
    kind: Annotated[list[str] | None, typer.Option(help="word, lexeme or synset. May be repeated.")] = None,
    limit: Limit = None,
) -> None:
    """AutoExtend's vectors of words, lexemes and synsets."""
    from precompute.export import sense_vectors

    _write(out, lambda workspace: sense_vectors(workspace, lang, kind or (), limit))


@export.command()
def pattern_vectors(out: VectorFile, model: PairModel = None, limit: Limit = None) -> None:
    """Vectors of the patterns that a model knows, commonest first."""
    from precompute.export import pattern_vectors as vectors

    _write(out, lambda workspace: vectors(workspace, model, limit))


@export.command()
def patterns(
    out: Annotated[Path, typer.Option(help="Ends in .csv, .tsv or .parquet.")],
    model: PairModel = None,
    top: Annotated[int, typer.Option(min=1, max=100, help="How many for each pair.")] = 10,
    limit: Limit = None,
) -> None:
    """The patterns predicted for the corpus's and the benchmarks' pairs."""
    from core.exports import RECORD_FORMATS, check_target, write_table
    from precompute.export import predicted_patterns
    from precompute.workspace import Workspace

    check_target(out, RECORD_FORMATS)
    write_table(out, table := predicted_patterns(Workspace(), model, top, limit))
    print(f"Wrote {len(table):,} patterns to {out}.")


@export.command()
def placements(out: Annotated[Path, typer.Option(help="The XML file to write.")], lang: str = "ja") -> None:
    """The accepted placements, as a WN-LMF lexicon extension that wn.add loads."""
    from core.exports import check_target, write_whole
    from precompute.senses.placing import extension
    from precompute.senses.resources import check_language
    from precompute.workspace import Workspace

    workspace = Workspace()
    check_language(workspace, lang)
    check_target(out, [".xml"])
    write_whole(out, extension(workspace, lang))
    print(f"Wrote {out}.")
