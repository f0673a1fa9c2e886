"""One vector for each row of a user's table, in order."""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from relata.core.errors import UserError, listed, quoted
from relata.core.io.exports import write_vectors, writing_whole
from relata.core.io.layouts import PAIRS, WORDS, WORDS_OR_PAIRS, Layout
from relata.core.io.tables import Table
from relata.core.lang import main_language
from relata.core.senses.space import SENSE_LABEL
from relata.inputs import Columns, Rows, as_table, changed_forms, files_among, forms_notes, table_facts
from relata.outputs import claim
from relata.pairs import pair_model_for
from relata.precompute.catalogue import prepare
from relata.resources.models.pairs import PairModel
from relata.resources.models.registry import AUTOEXTEND, answers_to, choose, entries, offered, sense_model
from relata.resources.models.senses import SenseModel
from relata.resources.models.words import WordModel
from relata.resources.workspace import Workspace
from relata.results import Result, Section

_FORMATS = (".npy", ".parquet", ".txt")


class Embeddings(np.ndarray, Result):  # type: ignore[misc]
    """An array with a row for each pair or word, of NaN where there is no vector. Parts of it are plain arrays."""

    table: Table
    model: str
    looked_up: dict[str, str]  # what was looked up for a word, where that differs
    out: Path | None
    out_notes: list[str]

    def __getitem__(self, key: Any) -> Any:
        return np.asarray(self)[key]

    def __array_wrap__(self, array: np.ndarray, context: Any = None, return_scalar: bool = False) -> Any:
        return np.asarray(array)[()] if return_scalar else np.asarray(array)

    @property
    def missing(self) -> list[int]:
        return np.flatnonzero(np.isnan(self[:, 0])).tolist()

    @property
    def notes(self) -> list[str]:  # type: ignore[override]
        notes, words = [*self.table.notes, *forms_notes(self.looked_up), *self.out_notes], self.table.words()
        if missing := self.missing:
            rows = listed(
                [f"row {self.table.lines[row]} ({' : '.join(words[row])[:60]})" for row in missing[:5]], "and"
            )
            notes.append(
                f"Rows with no vector, written as NaN: {len(missing):,}, such as {rows}. --json lists them all."
            )
        return notes

    def labels(self) -> pl.DataFrame:
        words = self.table.words()
        return pl.DataFrame(words, ["a", "b"] if len(words[0]) == 2 else ["word"], orient="row")

    def to_dict(self) -> dict[str, Any]:
        words = self.table.words()
        return {
            "model": self.model,
            "rows": len(self),
            "dimensions": self.shape[1],
            "missing": [
                {"index": row, "row": self.table.lines[row], "words": list(words[row])} for row in self.missing
            ],
            "looked_up": self.looked_up,
            "notes": self.table.notes + self.out_notes,
        } | table_facts(self.table)

    def to_frame(self) -> pl.DataFrame:
        return self.labels().with_columns(vector=pl.Series(np.asarray(self)))

    def sections(self) -> Iterator[Section]:
        kind = "pair" if "b" in self.table.columns else "word"
        made = f"{len(self):,} {kind} vectors of {self.shape[1]} dimensions from {self.model}"
        yield Section(f"Wrote {made} to {self.out}." if self.out else f"{made}.")


def _layout(workspace: Workspace, name: str | None) -> Layout:
    """`fused` names both a pair model and a word model, so there the table decides."""
    for_words = [*entries(WordModel), *entries(SenseModel)]
    reads_pairs = not name or any(
        answers_to(model, name) for model in [*entries(PairModel), *offered(workspace, PairModel)]
    )
    reads_words = not name or any(answers_to(model, name) for model in for_words)
    if not reads_pairs and not reads_words:
        names = dict.fromkeys(model.name for model in [*offered(workspace, PairModel), *for_words])
        raise UserError(f"There is no model {quoted(name or '')}. Choose {listed(list(names))}.")
    if reads_words:
        return WORDS_OR_PAIRS if reads_pairs else WORDS
    return PAIRS


def word_or_sense_model(workspace: Workspace, name: str | None, lang: str) -> WordModel | SenseModel:
    """By default a word model where the language has one."""
    word_models = offered(workspace, WordModel, lang)
    if answers_to(AUTOEXTEND, name) if name else not word_models:
        return sense_model(workspace, lang)
    if not word_models:
        raise UserError(f"{name} has no such words. For senses and other languages, choose --model autoextend.")
    return choose(workspace, WordModel, name, lang)


def embed_rows(
    workspace: Workspace,
    rows: Rows,
    out: Path | None,
    name: str | None,
    lang: str | None,
    header: bool | None,
    columns: Columns,
) -> Embeddings:
    out_notes = claim(workspace, out, _FORMATS, files_among(rows)) if out else []
    table = as_table(rows, _layout(workspace, name), header, columns)
    typed, has_pairs = table.words(), "b" in table.columns
    lang = lang or main_language(" ".join(row[0] for row in typed[:100]))
    if not name and not has_pairs and any(SENSE_LABEL.fullmatch(word) for (word,) in typed):
        name = AUTOEXTEND.name
    model = pair_model_for(workspace, "", "", name, lang) if has_pairs else word_or_sense_model(workspace, name, lang)
    prepare(workspace, model)
    found = cache(model.finder(workspace))
    terms = [tuple(map(found, row)) for row in typed]
    known = [position for position, row in enumerate(terms) if all(row)]
    items: list[Any] = [terms[position] if has_pairs else terms[position][0] for position in known]
    matrix = model.embed(workspace, items)
    if len(known) < len(terms):
        matrix, of_known = np.full((len(terms), matrix.shape[1]), np.nan, np.float32), matrix
        matrix[known] = of_known
    result = matrix.view(Embeddings)
    result.table, result.model, result.out = table, model.name, out
    result.looked_up, result.out_notes = changed_forms(chain.from_iterable(typed), found), out_notes
    if out:
        _write(out, result.labels(), matrix)
    return result


def _write(out: Path, labels: pl.DataFrame, matrix: np.ndarray) -> None:
    if out.suffix.lower() == ".npy":
        with writing_whole(out) as file:
            np.save(file, matrix)
    else:
        keys = labels.select(pl.concat_str(pl.all(), separator=":"))
        write_vectors(out, keys if out.suffix.lower() == ".txt" else labels, matrix)
