"""The stored pairs that relate most as a given pair does."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
import torch

from relata.core.pairs.baselines import Pair
from relata.core.unfit import is_unfit
from relata.core.vectors import top_k, unit
from relata.precompute.catalogue import prepare
from relata.precompute.stored_pairs import stored_pairs
from relata.resources.loaded import loaded
from relata.resources.models.pairs import PairModel
from relata.resources.models.registry import choose, default_pair_model
from relata.resources.workspace import Workspace

_UNFIT_SPARE = 60


@loaded(megabytes=100)
def _space(workspace: Workspace, model: PairModel, *_versions: Path) -> tuple[pl.DataFrame, torch.Tensor]:
    """Unit vectors, kept in float16."""
    entries, matrix = stored_pairs(workspace, model.pairs_job)
    if not model.is_sparse and model != default_pair_model(workspace, model.lang):  # or the job stored its vectors
        vectors = model.load(workspace).vectors
        entries = entries.filter(pl.Series([vectors.covers(pair) for pair in entries.select("a", "b").iter_rows()]))
        parts = entries.select("a", "b").iter_slices(4096)
        matrix = np.concatenate([unit(model.embed(workspace, part.rows())).astype(np.float16) for part in parts])
    return entries, torch.from_numpy(matrix)


def similar_pairs(workspace: Workspace, pair: Pair, model: PairModel, top: int) -> pl.DataFrame | None:
    """The nearest pairs that share no word with this one, or None if the model has no vector for it."""
    prepare(workspace, model, model.pairs_job)
    if model.shortlist:
        return _reread(workspace, pair, model, top)
    queries = unit(model.embed(workspace, [pair, pair[::-1]]))
    if np.isnan(queries).any():
        return None
    plain = replace(model, described=None)
    entries, matrix = _space(workspace, plain, workspace.folder_of(model.pairs_job), model.folder(workspace))
    # Matching the reversed query is matching the reversed pair, so one order of each is enough.
    halves = torch.from_numpy(queries).half()
    forward, backward = (matrix.mv(query).float().numpy() for query in halves) if len(entries) else np.zeros((2, 0))
    shares_a_word = (entries["a"].is_in(pair) | entries["b"].is_in(pair)).to_numpy()
    scores = np.where(shares_a_word, -np.inf, np.maximum(forward, backward))
    best = top_k(scores, 2 * top + _UNFIT_SPARE)
    best = best[[not any(map(is_unfit, words)) for words in entries[best].select("a", "b").iter_rows()]]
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


def _reread(workspace: Workspace, pair: Pair, model: PairModel, top: int) -> pl.DataFrame | None:
    quick = replace(choose(workspace, PairModel, model.predictor_name), described=model.described)
    if (shortlist := similar_pairs(workspace, pair, quick, max(top, model.shortlist))) is None:
        return None
    query, *others = model.embed(workspace, [pair, *shortlist.select("a", "b").rows()])
    scores = pl.Series([float(query @ other) for other in others], dtype=pl.Float64)
    return shortlist.with_columns(score=scores).sort("score", descending=True).head(top)
