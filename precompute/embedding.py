"""`relata embed`: one vector for each row of a user's table, in order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
import polars as pl

from core.errors import UserError
from core.exports import check_target, writing_whole
from core.lookup import find
from core.senses.languages import guess_language
from core.tables import Table, read_table_file
from precompute.definitions.models import WORD_MODELS, embed_words
from precompute.definitions.training import CPAE_TRAINING
from precompute.english import english_vectors
from precompute.jobs import ensure
from precompute.pairs.describe import jobs_for
from precompute.pairs.models import check_model, embedder
from precompute.senses.jobs import sense_space, senses_job
from precompute.senses.resources import check_language
from precompute.wordnets import WORDNET
from precompute.workspace import Workspace

FORMATS = (".npy", ".parquet", ".txt")

_SENSES = "autoextend"


@dataclass(frozen=True)
class Embedded:
    table: Table
    dimensions: int
    missing: list[int]  # rows whose vector is NaN
    changed: dict[str, str]  # what was looked up for a word, where that differs


Finder = Callable[[str], str | None]
RowEmbedder = Callable[[list], np.ndarray]


def _prepared(workspace: Workspace, model: str, lang: str) -> tuple[Finder, RowEmbedder]:
    """How the model looks a word up, and how it embeds rows of words that it found."""
    if model == _SENSES:
        check_language(workspace, lang)
        ensure(workspace, senses_job(lang))
        space = sense_space(workspace, lang)
        return space.find_label, lambda rows: space.vectors([label for (label,) in rows])
    if lang != "en":
        raise UserError(f"{model} has only English words. For other languages, choose --model {_SENSES}.")
    ensure(workspace, *jobs_for(model), *([WORDNET] if model in CPAE_TRAINING else []))
    if model in WORD_MODELS:
        return partial(find, english_vectors(), lemmatise=False), lambda rows: embed_words(
            workspace, model, [word for (word,) in rows]
        )
    return partial(find, english_vectors()), embedder(workspace, model)


def embed_file(
    workspace: Workspace, file: Path, model: str, out: Path, lang: str | None = None, header: bool | None = None
) -> Embedded:
    check_target(out, FORMATS, [file])
    word_models = [*WORD_MODELS, _SENSES]
    if model not in word_models:
        check_model(workspace, model, also=word_models)
    table = read_table_file(file, 1 if model in word_models else 2, header)
    typed = table.words()
    guessed = guess_language(" ".join(row[0] for row in typed[:100])) if model == _SENSES else "en"
    finder, embed = _prepared(workspace, model, lang or guessed)
    found = cache(finder)
    terms = [tuple(map(found, row)) for row in typed]
    known = [position for position, row in enumerate(terms) if all(row)]
    matrix = embed([terms[position] for position in known])
    if len(known) < len(terms):
        matrix, of_known = np.full((len(terms), matrix.shape[1]), np.nan, np.float32), matrix
        matrix[known] = of_known
    _write(out, typed, matrix)
    changed = {word: term for row in typed for word in row if (term := found(word)) and term.lower() != word.lower()}
    return Embedded(table, matrix.shape[1], np.flatnonzero(np.isnan(matrix[:, 0])).tolist(), changed)


def _write(out: Path, words: list[tuple[str, ...]], matrix: np.ndarray) -> None:
    labels = pl.DataFrame(words, ["a", "b"] if len(words[0]) == 2 else ["word"], orient="row")
    with writing_whole(out) as file:
        match out.suffix.lower():
            case ".npy":
                np.save(file, matrix)
            case ".parquet":
                labels.with_columns(vector=pl.Series(matrix)).write_parquet(file)
            case _:
                file.write(b"%d %d\n" % matrix.shape)
                file.flush()
                keys = labels.select(key=pl.concat_str(pl.all(), separator=":").str.replace_all(r"\s+|^$", "_"))
                lines = keys.hstack(pl.DataFrame(matrix, orient="row"))
                lines.write_csv(file, include_header=False, separator=" ", quote_style="never", float_precision=6)
