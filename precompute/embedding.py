"""`relata embed`: one vector for each row of a user's table, in order."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from core.exports import check_target, writing_whole
from core.lookup import find
from core.tables import Table, read_table_file
from precompute.definitions.models import WORD_MODELS, embed_words
from precompute.definitions.training import CPAE_TRAINING
from precompute.english import VECTORS, english_vectors
from precompute.jobs import ensure
from precompute.pairs.describe import jobs_for
from precompute.pairs.models import check_model, embedder
from precompute.wordnets import WORDNET
from precompute.workspace import Workspace

FORMATS = (".npy", ".parquet", ".txt")


@dataclass(frozen=True)
class Embedded:
    table: Table
    dimensions: int
    missing: list[int]  # rows whose vector is NaN
    changed: dict[str, str]  # what was looked up for a word, where that differs


def embed_file(workspace: Workspace, file: Path, model: str, out: Path, header: bool | None = None) -> Embedded:
    check_target(out, FORMATS, [file])
    is_pair_model = model not in WORD_MODELS
    if is_pair_model:
        check_model(workspace, model, also=list(WORD_MODELS))
    table = read_table_file(file, 1 + is_pair_model, header)
    ensure(workspace, VECTORS, *jobs_for(model), *([WORDNET] if model in CPAE_TRAINING else []))
    vectors = english_vectors()

    def embed(rows: list) -> np.ndarray:
        return (
            embedder(workspace, model)(rows) if is_pair_model else embed_words(workspace, model, [w for (w,) in rows])
        )

    found = cache(lambda word: find(vectors, word, lemmatise=is_pair_model))
    typed = table.words()
    terms = [tuple(map(found, row)) for row in typed]
    known = [position for position, row in enumerate(terms) if all(row)]
    matrix = embed([terms[position] for position in known])
    if len(known) < len(terms):
        matrix, partial = np.full((len(terms), matrix.shape[1]), np.nan, np.float32), matrix
        matrix[known] = partial
    _write(out, typed, matrix)
    changed = {word: term for row in typed for word in row if (term := found(word)) and term != word.lower()}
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
