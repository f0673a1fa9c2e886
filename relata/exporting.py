"""Each model's vectors with their labels, the predicted patterns and the placements, in other tools' formats."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from relata.core.errors import UserError, check_choice
from relata.core.io.exports import (
    RECORD_FORMATS,
    VECTOR_FORMATS,
    metadata_file,
    write_table,
    write_vectors,
    write_whole,
)
from relata.core.lang import ENGLISH
from relata.core.pairs.baselines import Pair
from relata.core.progress import Progress
from relata.core.senses.space import KINDS
from relata.decisions import Decisions
from relata.outputs import claim
from relata.pairs import pair_model_for
from relata.precompute.catalogue import prepare
from relata.precompute.headwords import word_space
from relata.precompute.stored_pairs import STORED_PAIRS, stored_pairs
from relata.resources.models.pairs import PairModel
from relata.resources.models.registry import choose, sense_model
from relata.resources.models.senses import SenseModel
from relata.resources.models.words import WordModel
from relata.resources.workspace import Workspace
from relata.results import Result, Section

Vectors = tuple[pl.DataFrame, np.ndarray]  # the table's first column names each row

_PAIRS_AT_ONCE = 2048
_FORMATS: dict[str, Sequence[str]] = dict.fromkeys(("pairs", "words", "senses", "pattern-vectors"), VECTOR_FORMATS)
_FORMATS |= {"patterns": RECORD_FORMATS, "placements": (".xml",)}


@dataclass(frozen=True, eq=False)
class Exported(Result):
    what: str  # such as "50 patterns"
    files: list[Path]
    items: pl.DataFrame  # without their vectors
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        return {"files": list(map(str, self.files)), "rows": len(self.items), "notes": self.notes}

    def to_frame(self) -> pl.DataFrame:
        return self.items

    def sections(self) -> Iterator[Section]:
        yield Section(f"Wrote {self.what} to {' and '.join(map(str, self.files))}.")


def _known(labels: pl.DataFrame, matrix: np.ndarray, most: int | None) -> Vectors:
    """Without the rows that the model has no vector for, which other tools would choke on."""
    rows = np.flatnonzero(np.isfinite(matrix).all(axis=1) & matrix.any(axis=1))[:most]
    if not len(rows):
        raise UserError("That model has no vectors here. Choose another --model.")
    return labels[rows], matrix[rows]


def _pairs_for(workspace: Workspace, model: PairModel, most: int | None) -> list[Pair]:
    """The stored pairs of the model's language, less those with a term that only the user's own model has."""
    job = STORED_PAIRS[model.lang].name
    prepare(workspace, model, job)
    pairs = stored_pairs(workspace, job)[0].select("a", "b").rows()
    return list(filter(model.load(workspace).vectors.covers, pairs))[:most]


def _pair_vectors(workspace: Workspace, model: PairModel, most: int | None) -> Vectors:
    pairs = _pairs_for(workspace, model, None if model.is_sparse else most)
    labels = pl.DataFrame([(f"{a}:{b}", a, b) for a, b in pairs], ["label", "a", "b"], orient="row")
    return _known(labels, model.embed(workspace, pairs), most)


def _sense_vectors(workspace: Workspace, model: SenseModel, kinds: Sequence[str], most: int | None) -> Vectors:
    wanted = [check_choice("kind", kind, KINDS) for kind in kinds or KINDS]
    prepare(workspace, model)
    space = model.load(workspace)
    items = [item for item in map(space.item, range(len(space.matrix))) if item.kind in wanted]
    glosses = space.graph.wordnet.glosses
    rows = [(item.label, item.kind, item.word, item.synset, glosses.get(item.synset, "")) for item in items]
    labels = pl.DataFrame(rows, ["label", "kind", "word", "synset", "gloss"], orient="row")
    return _known(labels, space.matrix[[item.row for item in items]], most)


def _predictor(workspace: Workspace, name: str | None) -> PairModel:
    model = pair_model_for(workspace, "", "", name, None)
    if not model.predicts_patterns:
        raise UserError(f"{model.name} predicts no patterns. Choose --model {model.predictor_name}.")
    return model


def _pattern_vectors(workspace: Workspace, model: PairModel, most: int | None) -> Vectors:
    """Commonest first. The same words may be joined by several paths."""
    prepare(workspace, model)
    trained = model.load(workspace).predictor
    order = trained.log_counts.argsort(descending=True, stable=True).tolist()
    rows = [(trained.patterns[row].template, " ".join(trained.patterns[row].symbols)) for row in order]
    labels = pl.DataFrame(rows, ["label", "path"], orient="row")
    return _known(labels, trained.pattern_vectors[order].cpu().numpy(), most)


def _predicted_patterns(workspace: Workspace, model: PairModel, top: int, most: int | None) -> pl.DataFrame:
    pairs, ranker, parts = _pairs_for(workspace, model, most), model.load(workspace).ranker, []
    for start in Progress(range(0, len(pairs), _PAIRS_AT_ONCE), desc="Predicting patterns"):
        batch = pairs[start : start + _PAIRS_AT_ONCE]
        rows = [
            (*pair, rank, found.pattern.template, " ".join(found.pattern.symbols), found.score)
            for pair, predictions in zip(batch, ranker.predict(batch, top), strict=True)
            for rank, found in enumerate(predictions, 1)
        ]
        parts.append(pl.DataFrame(rows, ["a", "b", "rank", "pattern", "path", "score"], orient="row"))
    return pl.concat(parts)


def export(
    workspace: Workspace,
    what: str,
    out: Path,
    name: str | None,
    lang: str,
    kinds: Sequence[str],
    top: int,
    most: int | None,
) -> Exported:
    what = check_choice("export", what, _FORMATS)
    notes = claim(workspace, out, _FORMATS[what])
    if _FORMATS[what] == VECTOR_FORMATS and out.suffix.lower() == ".tsv":
        notes += claim(workspace, metadata_file(out), VECTOR_FORMATS)
    match what:
        case "placements":
            decisions = Decisions(workspace, lang)
            write_whole(out, decisions.extension())
            sound = decisions.to_frame().filter("accepted", pl.col("synset").is_not_null())
            return Exported(f"the accepted placements, {len(sound):,} in all,", [out], sound, decisions.notes() + notes)
        case "patterns":
            write_table(out, table := _predicted_patterns(workspace, _predictor(workspace, name), top, most))
            return Exported(f"{len(table):,} patterns", [out], table, notes)
        case "pairs":
            labels, matrix = _pair_vectors(workspace, pair_model_for(workspace, "", "", name, None), most)
        case "words":
            words, matrix = word_space(workspace, choose(workspace, WordModel, name, ENGLISH.code))
            labels, matrix = _known(pl.DataFrame({"label": words}), matrix, most)
        case "senses":
            labels, matrix = _sense_vectors(workspace, sense_model(workspace, lang), kinds, most)
        case _:
            labels, matrix = _pattern_vectors(workspace, _predictor(workspace, name), most)
    files = write_vectors(out, labels, matrix)
    return Exported(f"{len(matrix):,} vectors of {matrix.shape[1]:,} dimensions", files, labels, notes)
