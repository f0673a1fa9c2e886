"""`relata embed`: one vector for each row of a user's table, in order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
import polars as pl

from core.errors import UserError
from core.exports import check_target, write_vectors, writing_whole
from core.lookup import find
from core.senses.languages import main_language
from core.tables import Table, is_number, read_table_file
from precompute.definitions.models import WORD_MODELS, embed_words
from precompute.english import VECTORS, english_vectors
from precompute.jobs import ensure
from precompute.pairs.describe import pair_model_for
from precompute.pairs.models import check_model, embedder, trained_model
from precompute.pairs.similar import jobs_for
from precompute.senses.jobs import sense_space, senses_job
from precompute.senses.resources import check_language
from precompute.wordnets import WORDNET
from precompute.workspace import Workspace

FORMATS = (".npy", ".parquet", ".txt")

_SENSES, _FUSED, _FUSED_WORDS = "autoextend", "fused", "fused-words"


@dataclass(frozen=True)
class Embedded:
    table: Table
    model: str
    dimensions: int
    missing: list[int]  # rows whose vector is NaN
    changed: dict[str, str]  # what was looked up for a word, where that differs


Finder = Callable[[str], str | None]
RowEmbedder = Callable[[list], np.ndarray]


def _for_words(workspace: Workspace, model: str, lang: str) -> tuple[Finder, RowEmbedder]:
    """How the model looks a word up, and how it embeds rows of words that it found."""
    if model == _SENSES:
        check_language(workspace, lang)
        ensure(workspace, senses_job(lang))
        space = sense_space(workspace, lang)
        return space.find_label, lambda rows: space.vectors([label for (label,) in rows])
    if lang != "en":
        raise UserError(f"{model} has only English words. For other languages, choose --model {_SENSES}.")
    ensure(workspace, VECTORS, *([] if model == "vectors" else [WORDNET]))
    finder = partial(find, english_vectors(), lemmatise=False)
    return finder, lambda rows: embed_words(workspace, model, [word for (word,) in rows])


def _for_pairs(workspace: Workspace, model: str) -> tuple[Finder, RowEmbedder]:
    ensure(workspace, *jobs_for(workspace, model))
    return partial(find, trained_model(workspace, model).vectors), embedder(workspace, model)


def _read(file: Path, model: str | None, header: bool | None) -> Table:
    """`fused` names both a pair model and a word model, so there the file decides."""
    if model not in (None, _FUSED):
        return read_table_file(file, 1 if model in (*WORD_MODELS, _SENSES, _FUSED_WORDS) else 2, header)
    words = read_table_file(file, 1, header)
    has_second_word = any(
        cell and not is_number(cell) for c in words.other_columns for cell in words.column(c)[1:] or words.column(c)
    )
    return read_table_file(file, 2, header) if has_second_word else words


def embed_file(
    workspace: Workspace, file: Path, model: str | None, out: Path, lang: str | None = None, header: bool | None = None
) -> Embedded:
    check_target(out, FORMATS, [file])
    if model not in (None, *WORD_MODELS, _SENSES, _FUSED_WORDS):
        check_model(
            workspace, str(model), also=[_FUSED_WORDS, *(name for name in WORD_MODELS if name != _FUSED), _SENSES]
        )
    table = _read(file, model, header)
    typed = table.words()
    lang = lang or main_language(" ".join(row[0] for row in typed[:100]))
    if len(table.word_columns) == 2:
        finder, embed = _for_pairs(workspace, model := pair_model_for(workspace, "", model, lang))
    else:
        model = (_FUSED if lang == "en" else _SENSES) if model is None else model.removesuffix("-words")
        finder, embed = _for_words(workspace, model, lang)
    found = cache(finder)
    terms = [tuple(map(found, row)) for row in typed]
    known = [position for position, row in enumerate(terms) if all(row)]
    matrix = embed([terms[position] for position in known])
    if len(known) < len(terms):
        matrix, of_known = np.full((len(terms), matrix.shape[1]), np.nan, np.float32), matrix
        matrix[known] = of_known
    _write(out, typed, matrix)
    changed = {word: term for row in typed for word in row if (term := found(word)) and term.lower() != word.lower()}
    return Embedded(table, model, matrix.shape[1], np.flatnonzero(np.isnan(matrix[:, 0])).tolist(), changed)


def _write(out: Path, words: list[tuple[str, ...]], matrix: np.ndarray) -> None:
    labels = pl.DataFrame(words, ["a", "b"] if len(words[0]) == 2 else ["word"], orient="row")
    if out.suffix.lower() == ".npy":
        with writing_whole(out) as file:
            np.save(file, matrix)
    else:
        keys = labels.select(pl.concat_str(pl.all(), separator=":"))
        write_vectors(out, keys if out.suffix.lower() == ".txt" else labels, matrix)
