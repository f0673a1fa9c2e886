"""Scores the Japanese word models on JWSAN-1400, and finds what cosines synonyms get."""

from pathlib import Path

import numpy as np
import polars as pl
from relata.core.lang import JAPANESE
from relata.core.lookup import PairFinder
from relata.core.relations.lessons import as_looked_up
from relata.core.senses.benchmarks import read_jwsan
from relata.precompute.evaluate.similarity import correlations_of, with_cosines
from relata.precompute.fetching import VECTOR_JOBS
from relata.precompute.runner import Job, Output
from relata.resources import sources
from relata.resources.datasets import model_labelled_pairs
from relata.resources.models.registry import JAPANESE_FUSED_WORDS
from relata.resources.workspace import Workspace

SOURCE = "jwsan"


def jwsan_ratings() -> dict[str, pl.DataFrame]:
    table = read_jwsan(sources.fetch(SOURCE))
    return {f"JWSAN-1400 {rating}": table.select("a", "b", human=rating) for rating in ("similarity", "association")}


def _synonyms(workspace: Workspace) -> dict[str, float]:
    _, similar = JAPANESE_FUSED_WORDS.halves
    labelled = model_labelled_pairs("train", JAPANESE.code).filter(relation="synonym")
    pairs = as_looked_up(labelled, PairFinder(similar.vectors(workspace))).drop_nulls()
    cosines = (similar.embed(workspace, pairs["a"].to_list()) * similar.embed(workspace, pairs["b"].to_list())).sum(1)
    return {"pairs": len(pairs), "lowest_tenth": float(np.quantile(cosines, 0.1)), "median": float(np.median(cosines))}


def _evaluate(workspace: Workspace, _: Path) -> Output:
    scored = {name: with_cosines(workspace, table, JAPANESE.code) for name, table in jwsan_ratings().items()}
    scores = {name: correlations_of(table) for name, table in scored.items()}
    return Output({"benchmarks": scores, "held_out": {"synonym": _synonyms(workspace)}})


JWSAN = Job(
    SOURCE, "Japanese similarity scores", _evaluate, (VECTOR_JOBS[JAPANESE.code],), JAPANESE_FUSED_WORDS.identity
)
