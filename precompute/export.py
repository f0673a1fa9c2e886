"""`relata export`: each model's vectors with their labels, and the patterns predicted for the stored pairs."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from core.errors import UserError, check_choice
from core.pairs.baselines import Pair
from core.progress import Progress
from core.senses.space import KINDS
from precompute.definitions.models import EMBEDDINGS, check_word_model, word_space
from precompute.jobs import ensure
from precompute.pairs.library import LIBRARIES, library_pairs
from precompute.pairs.models import LRA_MODEL, default_model, embedder, pattern_model, trained_model
from precompute.pairs.similar import jobs_for
from precompute.senses.jobs import sense_space, senses_job
from precompute.senses.resources import check_language
from precompute.workspace import Workspace

Vectors = tuple[pl.DataFrame, np.ndarray]  # the table's first column names each row

_PAIRS_AT_ONCE = 2048


def _known(labels: pl.DataFrame, matrix: np.ndarray, most: int | None) -> Vectors:
    """Without the rows that the model has no vector for, which other tools would choke on."""
    rows = np.flatnonzero(np.isfinite(matrix).all(axis=1) & matrix.any(axis=1))[:most]
    if not len(rows):
        raise UserError("That model has no vectors here. Choose another --model.")
    return labels[rows], matrix[rows]


def _pairs_for(workspace: Workspace, model: str, most: int | None) -> list[Pair]:
    """The stored pairs of the model's language, less those with a term that only the user's own model has."""
    trained = trained_model(workspace, model)
    ensure(workspace, LIBRARIES[trained.lang], *jobs_for(workspace, model))
    pairs = library_pairs(workspace, trained.lang)
    return list(filter(trained.vectors.covers, pairs))[:most]


def pair_vectors(workspace: Workspace, model: str | None = None, most: int | None = None) -> Vectors:
    model = model or default_model(workspace)
    pairs = _pairs_for(workspace, model, None if model == LRA_MODEL else most)  # LRA knows few of them
    labels = pl.DataFrame([(f"{a}:{b}", a, b) for a, b in pairs], ["label", "a", "b"], orient="row")
    return _known(labels, embedder(workspace, model)(pairs), most)


def word_vectors(workspace: Workspace, model: str, most: int | None = None) -> Vectors:
    check_word_model(model)
    ensure(workspace, EMBEDDINGS)
    words, matrix = word_space(workspace, model)
    return _known(pl.DataFrame({"label": words}), matrix, most)


def sense_vectors(workspace: Workspace, lang: str, kinds: Sequence[str] = (), most: int | None = None) -> Vectors:
    check_language(workspace, lang)
    wanted = [check_choice("kind", kind, KINDS) for kind in kinds or KINDS]
    ensure(workspace, senses_job(lang))
    space = sense_space(workspace, lang)
    items = [item for item in map(space.item, range(len(space.matrix))) if item.kind in wanted]
    glosses = space.graph.wordnet.glosses
    rows = [(item.label, item.kind, item.word, item.synset, glosses.get(item.synset, "")) for item in items]
    labels = pl.DataFrame(rows, ["label", "kind", "word", "synset", "gloss"], orient="row")
    return _known(labels, space.matrix[[item.row for item in items]], most)


def _predictor(workspace: Workspace, model: str | None) -> str:
    model = model or default_model(workspace)
    if pattern_model(model) != model:
        raise UserError(f"{model} predicts no patterns. Choose --model {pattern_model(model)}.")
    return model


def pattern_vectors(workspace: Workspace, model: str | None, most: int | None = None) -> Vectors:
    """Commonest first. The same words may be joined by several paths."""
    trained = trained_model(workspace, _predictor(workspace, model)).model
    order = trained.log_counts.argsort(descending=True, stable=True).tolist()
    rows = [(trained.patterns[row].template, " ".join(trained.patterns[row].symbols)) for row in order]
    labels = pl.DataFrame(rows, ["label", "path"], orient="row")
    return _known(labels, trained.pattern_vectors[order].cpu().numpy(), most)


def predicted_patterns(workspace: Workspace, model: str | None, top: int, most: int | None = None) -> pl.DataFrame:
    model = _predictor(workspace, model)
    pairs, ranker, parts = _pairs_for(workspace, model, most), trained_model(workspace, model).ranker, []
    for start in Progress(range(0, len(pairs), _PAIRS_AT_ONCE), desc="Predicting patterns"):
        batch = pairs[start : start + _PAIRS_AT_ONCE]
        rows = [
            (*pair, rank, found.pattern.template, " ".join(found.pattern.symbols), found.score)
            for pair, predictions in zip(batch, ranker.predict(batch, top), strict=True)
            for rank, found in enumerate(predictions, 1)
        ]
        parts.append(pl.DataFrame(rows, ["a", "b", "rank", "pattern", "path", "score"], orient="row"))
    return pl.concat(parts)
