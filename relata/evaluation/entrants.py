"""Someone else's model: a Python function, a word2vec file, or a table of predictions."""

import inspect
import os
import re
import runpy
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from xopen import xopen

from relata.core.errors import UserError, listed
from relata.core.io.cells import is_number
from relata.core.io.layouts import PREDICTIONS
from relata.core.io.tables import Table
from relata.core.io.word2vec import read_word2vec
from relata.core.progress import Progress
from relata.core.vectors import WordVectors, unit
from relata.inputs import Columns, Rows, as_table

Join = Callable[[np.ndarray, np.ndarray], Any]  # makes a pair's answer from its two words' vectors


def _offset(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return b - a


def _is_answer(answer: Any) -> bool:
    return bool(answer) if isinstance(answer, str) else answer is not None and bool(np.isfinite(answer).all())


@dataclass(frozen=True, eq=False)
class Entrant(ABC):
    name: str
    notes: list[str]

    @abstractmethod
    def _answer(self, questions: pl.DataFrame, join: Join, reads_words: bool) -> Sequence[Any]: ...

    def answers(self, questions: pl.DataFrame, kinds: Sequence[str], join: Join = _offset) -> list[Any]:
        """For each row a vector, a number or text, as `kinds` allows, or None."""
        given = self._answer(questions, join, reads_words=join is np.dot)
        found = [self._as_one_of(kinds, answer) if _is_answer(answer) else None for answer in given]
        shapes = {np.shape(answer) for answer in found if answer is not None}
        if not shapes:
            _, a, b = questions.row(0)
            raise UserError(f"{self.name} answers none of the questions, such as {a} : {b}. --questions lists them.")
        if len(shapes) > 1:
            raise UserError(f"{self.name} gives answers of different shapes. Give them all one length.")
        return found

    def _as_one_of(self, kinds: Sequence[str], answer: Any) -> Any:
        if isinstance(answer, str) and "numbers" in kinds and is_number(answer):
            answer = float(answer.replace(",", "."))
        kind = "text" if isinstance(answer, str) else {0: "numbers", 1: "vectors"}.get(np.ndim(answer), "matrices")
        if kind not in kinds:
            raise UserError(f"{self.name} gives {kind}, and this benchmark takes {listed(list(kinds))}.")
        return np.asarray(answer, np.float32) if kind == "vectors" else answer

    def similarities(self, questions: pl.DataFrame) -> pl.Series:
        """Its own numbers, or the cosines of its word vectors."""
        found = self.answers(questions, ["numbers"], np.dot)
        return pl.Series([None if score is None else float(score) for score in found], dtype=pl.Float64)


def _joined(vectors: Mapping[str, Any], questions: pl.DataFrame, join: Join) -> list[Any]:
    units = {word: unit(vector) for word, vector in vectors.items() if vector is not None}
    return [join(units[a], units[b]) if a in units and b in units else None for _, a, b in questions.iter_rows()]


@dataclass(frozen=True, eq=False)
class _Function(Entrant):
    """One of two arguments answers one question. One of a single argument answers a list of pairs, or of words."""

    function: Callable[..., Any]

    def _for_each(self, items: list[Any]) -> dict[Any, Any]:
        answers = self.function(items)
        if not hasattr(answers, "__len__") or len(answers) != len(items):
            raise UserError(f"{self.name} was given a list of {len(items):,}, and must return as many answers.")
        return dict(zip(items, answers, strict=True))

    def _answer(self, questions: pl.DataFrame, join: Join, reads_words: bool) -> Sequence[Any]:
        pairs = questions.select("a", "b").rows()
        distinct, parameters = list(dict.fromkeys(pairs)), inspect.signature(self.function).parameters.values()
        if sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters) == 2:
            found = {pair: self.function(*pair) for pair in Progress(distinct, desc=f"Asking {self.name}")}
        elif reads_words:
            return _joined(self._for_each(sorted({word for pair in pairs for word in pair})), questions, join)
        else:
            found = self._for_each(distinct)
        return [found[pair] for pair in pairs]


@dataclass(frozen=True, eq=False)
class _Vectors(Entrant):
    """Of words, or of pairs under keys such as mug:plastic."""

    vectors: WordVectors

    def _vector(self, text: str) -> np.ndarray | None:
        key = text.lower().replace(" ", "_")
        return self.vectors.raw([key])[0] if key in self.vectors else None

    def _answer(self, questions: pl.DataFrame, join: Join, reads_words: bool) -> Sequence[Any]:
        of_pairs = [self._vector(f"{a}:{b}") for _, a, b in questions.iter_rows()]
        words = {word: self._vector(word) for word in {*questions["a"], *questions["b"]}}
        return max(_joined(words, questions, join), of_pairs, key=lambda found: sum(map(_is_answer, found)))


@dataclass(frozen=True, eq=False)
class _Predictions(Entrant):
    predictions: dict[tuple[str, ...], str]  # by dataset, which may be empty, a and b

    def _answer(self, questions: pl.DataFrame, join: Join, reads_words: bool) -> Sequence[Any]:
        keys = (tuple(part.casefold() for part in row) for row in questions.iter_rows())
        return [self.predictions.get(key) or self.predictions.get(("", *key[1:])) for key in keys]


def _predictions(table: Table) -> _Predictions:
    rows = zip(*map(table.cells, ("dataset", "a", "b")), strict=True)
    keys = [tuple(part.casefold() for part in row) for row in rows]
    return _Predictions(table.name, table.notes, dict(zip(keys, table.cells("prediction"), strict=True)))


def _is_word2vec(path: Path) -> bool:
    """It opens with its two sizes, or with a word and several numbers."""
    with xopen(path, "rb", threads=0) as file:
        first, *rest = file.readline(1 << 20).decode("utf-8-sig", "replace").split() or [""]
    return all(map(is_number, rest)) and len(rest) >= (1 if first.isdigit() else 2)


def _function_in(script: Path, name: str) -> Callable[..., Any]:
    if not script.is_file() or not callable(function := runpy.run_path(str(script)).get(name)):
        raise UserError(f"There is no function {name} in {script}. Check both names.")
    return function


def as_model(
    model: Callable[..., Any] | Rows | None, header: bool | None = None, columns: Columns = None
) -> str | Entrant | None:
    """A name of ours stays as it is."""
    if isinstance(model, str) and (named := re.fullmatch(r"(.+\.py):(\w+)", model)):
        model = _function_in(Path(named[1]), named[2])
    if callable(model):
        return _Function(getattr(model, "__name__", type(model).__name__).strip("<>"), [], model)
    if model is None or (isinstance(model, str) and not Path(model).is_file()):
        return model
    if isinstance(model, str | os.PathLike) and Path(model).is_file() and _is_word2vec(Path(model)):
        vectors, notes = read_word2vec(Path(model))
        return _Vectors(Path(model).name, notes, vectors)
    return _predictions(as_table(model, PREDICTIONS, header, columns))
