"""neighbours and place."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.commands.common import AsJson, Header, Lang, Top, print_json, print_notes, print_table
from core.errors import UserError

if TYPE_CHECKING:
    import polars as pl

commands = typer.Typer()


def _readable(items: "pl.DataFrame") -> "pl.DataFrame":
    return items.select(name for name in ("score", "relation", "label", "words", "gloss") if name in items.columns)


@commands.command()
def neighbours(
    word: Annotated[str, typer.Argument(help="A word, or a lexeme's or synset's label.")],
    lang: Lang = None,
    kind: Annotated[list[str] | None, typer.Option(help="word, lexeme or synset. May be repeated.")] = None,
    pos: Annotated[list[str] | None, typer.Option(help="noun, verb, adjective or adverb. May be repeated.")] = None,
    model: Annotated[
        str | None, typer.Option(help="fused (the default for English words), cpae-pair, cpae, vectors or autoextend.")
    ] = None,
    context: Annotated[str | None, typer.Option(help="A sentence: rank the word's own senses in it instead.")] = None,
    top: Top = 10,
    as_json: AsJson = False,
) -> None:
    """Show the nearest words, lexemes and synsets."""
    import polars as pl

    from core.senses.languages import guess_language
    from core.senses.space import SENSE_LABEL
    from precompute.definitions.compare import look_up_word, nearest_words
    from precompute.definitions.models import DEFAULT_WORD_MODEL, EMBEDDINGS, check_word_model
    from precompute.jobs import ensure
    from precompute.senses.explore import sense_neighbours, senses_in_context
    from precompute.senses.jobs import senses_job
    from precompute.senses.resources import check_language
    from precompute.workspace import Workspace

    workspace, lang = Workspace(), lang or guess_language(word)
    check_language(workspace, lang)
    wants_senses = (
        lang != "en" or pos or context is not None or set(kind or []) - {"word"} or SENSE_LABEL.fullmatch(word)
    )
    model = model or ("autoextend" if wants_senses else DEFAULT_WORD_MODEL)
    if model == "autoextend":
        ensure(workspace, senses_job(lang))
        found = (
            sense_neighbours(workspace, lang, word, kind or (), pos or (), top)
            if context is None
            else senses_in_context(workspace, lang, word, context)
        )
        label, notes, items = found.item.label, found.notes, found.items.head(top)
    else:
        check_word_model(model, also="autoextend")
        if wants_senses:
            raise UserError(
                f"{model} has only English words. For senses and other languages, choose --model autoextend."
            )
        ensure(workspace, EMBEDDINGS)
        term = look_up_word(word)
        label, notes = term.text, list(term.notes)
        items = nearest_words(workspace, label, model, top).with_columns(kind=pl.lit("word"), synset=None)
    if as_json:
        return print_json({"query": label, "lang": lang, "model": model, "notes": notes, "items": items.to_dicts()})
    print_notes(notes)
    print_table(
        f"Nearest to {label} under {model}" if context is None else f"Senses of {label} in that sentence",
        _readable(items),
    )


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
    top: Top = 10,
    as_json: AsJson = False,
) -> None:
    """Suggest the synsets that a new word might join, or sit under."""
    from core.senses.languages import guess_language
    from core.tables import read_table_file
    from precompute.jobs import ensure
    from precompute.senses.jobs import placing_job
    from precompute.senses.placing import new_word, new_words, place_words
    from precompute.senses.resources import check_language
    from precompute.workspace import Workspace

    if bool(words) == bool(file) or ((gloss or example) and len(words or []) != 1):
        raise UserError("Give words or --file. --gloss and --example describe one word; a file can describe each.")
    queries = [new_word(word, gloss, " ".join(example or [])) for word in words or []]
    if file:
        table = read_table_file(file, 1, header)
        queries = new_words(table)
        print_notes(table.notes)
    workspace, lang = Workspace(), lang or guess_language(" ".join(query.word for query in queries))
    check_language(workspace, lang)
    ensure(workspace, placing_job(lang))
    placements = place_words(workspace, lang, queries, top)
    if as_json:
        about = [{"word": p.new.word, "listed": p.is_listed, "good_match": p.is_good} for p in placements]
        items = [{"word": p.new.word} | item for p in placements for item in p.items.to_dicts()]
        return print_json({"lang": lang, "words": about, "items": items})
    for placement in placements:
        print_table(" ".join([f"{placement.new.word}:", *placement.notes]), _readable(placement.items))
