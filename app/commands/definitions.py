"""similarity and reverse."""

from typing import Annotated

import typer

from app.commands.common import AsJson, Top, print_json, print_notes, print_table

commands = typer.Typer()


@commands.command()
def similarity(a: str, b: str, as_json: AsJson = False) -> None:
    """Say how related and how similar two words are, with their cosine under each model and people's ratings."""
    from precompute.definitions.compare import compare
    from precompute.english import VECTORS
    from precompute.jobs import ensure
    from precompute.wordnets import WORDNET
    from precompute.workspace import Workspace

    workspace = Workspace()
    ensure(workspace, VECTORS, WORDNET)
    found = compare(workspace, a, b)
    if as_json:
        scores, percentiles = (dict(found.scores.select("model", name).rows()) for name in ("cosine", "percentile"))
        about: dict[str, object] = {
            "a": found.words[0],
            "b": found.words[1],
            "notes": found.notes,
            "verdict": found.verdict,
        }
        about |= {"halves": found.halves.to_dicts()}
        return print_json(about | {"scores": scores, "percentiles": percentiles, "ratings": found.ratings.to_dicts()})
    print_notes(found.notes)
    print_table("{} and {} are {}, by the two halves of fused".format(*found.words, found.verdict), found.halves)
    print_table("Under each model, with percentiles among random pairs", found.scores)
    if len(found.ratings):
        print_table("People's ratings, with percentiles within each benchmark", found.ratings)


@commands.command()
def reverse(
    definition: Annotated[list[str], typer.Argument(metavar="DEFINITION")], top: Top = 10, as_json: AsJson = False
) -> None:
    """Find the words that fit a definition."""
    from precompute.definitions.compare import reverse_dictionary
    from precompute.definitions.models import EMBEDDINGS
    from precompute.jobs import ensure
    from precompute.workspace import Workspace

    workspace = Workspace()
    ensure(workspace, EMBEDDINGS)
    items, notes = reverse_dictionary(workspace, " ".join(definition), top)
    if as_json:
        return print_json({"notes": notes, "items": items.to_dicts()})
    print_notes(notes)
    print_table("Words that fit", items)
