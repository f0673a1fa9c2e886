"""The library's pairs that relate most as a given pair does."""

from functools import lru_cache

import numpy as np
import polars as pl
import torch

from core.pairs.baselines import Pair
from core.vectors import top_k, unit
from precompute.jobs import Job, folder_of
from precompute.languages import PAIR_LANGUAGES
from precompute.pairs.library import LIBRARIES, stored_library
from precompute.pairs.lra import LRA
from precompute.pairs.models import LIVE, LRA_MODEL, ROBERTA, default_model, embedder, pattern_model, trained_model
from precompute.workspace import Workspace

REREAD = 16  # pairs that `fused` shortlists for RoBERTa, which is too slow to read the whole library


def jobs_for(workspace: Workspace, model: str) -> list[Job]:
    """What must have run before `model` can embed a pair."""
    vectors = PAIR_LANGUAGES[trained_model(workspace, model).lang].vectors_job
    return [{LRA_MODEL: LRA, LIVE: ROBERTA}.get(model, vectors)]


def library_job(workspace: Workspace, model: str) -> Job:
    return LRA if model == LRA_MODEL else LIBRARIES[trained_model(workspace, model).lang]


@lru_cache(maxsize=3)
def _space(workspace: Workspace, model: str, *_versions: object) -> tuple[pl.DataFrame, torch.Tensor]:
    """Unit vectors, kept in float16."""
    entries, matrix = stored_library(workspace, library_job(workspace, model))
    trained = trained_model(workspace, model)
    if model not in (LRA_MODEL, default_model(workspace, trained.lang)):
        known = [trained.vectors.covers(pair) for pair in entries.select("a", "b").iter_rows()]
        entries, embed = entries.filter(pl.Series(known)), embedder(workspace, model)
        parts = entries.select("a", "b").iter_slices(4096)
        matrix = np.concatenate([unit(embed(part.rows())).astype(np.float16) for part in parts])
    return entries, torch.from_numpy(matrix)


def similar_pairs(workspace: Workspace, pair: Pair, model: str, top: int) -> pl.DataFrame | None:
    """The nearest pairs that share no word with this one, or None if the model has no vector for it."""
    if model == LIVE:
        return _reread(workspace, pair, top)
    queries = unit(embedder(workspace, model)([pair, pair[::-1]]))
    if np.isnan(queries).any():
        return None
    versions = folder_of(workspace, library_job(workspace, model)), trained_model(workspace, model).folder
    entries, matrix = _space(workspace, model, *versions)
    # Matching the reversed query is matching the reversed pair, so one order of each is enough.
    halves = torch.from_numpy(queries).half()
    forward, backward = (matrix.mv(query).float().numpy() for query in halves) if len(entries) else np.zeros((2, 0))
    shares_a_word = (entries["a"].is_in(pair) | entries["b"].is_in(pair)).to_numpy()
    scores = np.where(shares_a_word, -np.inf, np.maximum(forward, backward))
    best = top_k(scores, 2 * top)
    turned = pl.Series(backward[best] > forward[best])
    nearest = entries[best].select(
        a=pl.when(turned).then("b").otherwise("a"),
        b=pl.when(turned).then("a").otherwise("b"),
        score=pl.Series(scores[best], dtype=pl.Float64),
        origin=pl.when(turned & pl.col("origin").str.contains(":"))
        .then(pl.col("origin") + ", reversed")
        .otherwise("origin"),
    )
    return nearest.filter(pl.concat_list("a", "b").list.sort().list.join("\t").is_first_distinct()).head(top)


def _reread(workspace: Workspace, pair: Pair, top: int) -> pl.DataFrame | None:
    if (shortlist := similar_pairs(workspace, pair, pattern_model(LIVE), max(top, REREAD))) is None:
        return None
    query, *others = embedder(workspace, LIVE)([pair, *shortlist.select("a", "b").rows()])
    scores = pl.Series([float(query @ other) for other in others], dtype=pl.Float64)
    return shortlist.with_columns(score=scores).sort("score", descending=True).head(top)
