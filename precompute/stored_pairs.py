"""The pairs that a new pair is compared with: the benchmarks', and the corpus's strongest."""

from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from relata.core.lang import language_name
from relata.core.pairs.baselines import Pair
from relata.core.pairs.domains import read_bless
from relata.db import schema
from relata.db.vectors import read_vectors, vector_rows
from relata.precompute.fetching import VECTOR_JOBS
from relata.precompute.runner import Job, Output
from relata.resources import sources
from relata.resources.datasets import looked_up, semeval_relations
from relata.resources.languages import BUILT_IN
from relata.resources.models.registry import best_shipped, default_pair_model
from relata.resources.workspace import Workspace

PAIR_SPACE = "pairs"


def _benchmark_origins() -> dict[Pair, str]:
    named = []
    if sources.is_fetched("bless"):
        bless = read_bless(sources.fetch("bless")).filter(pl.col("relation") != "unrelated")
        named += [((a, b), f"BLESS: {relation}") for _, a, b, relation in bless.iter_rows()]
    if sources.is_fetched("semeval2012"):
        for relation in semeval_relations():
            rated = zip(relation.pairs, relation.ratings, strict=True)
            named += [(pair, f"SemEval: {relation.name}" if rating > 0 else "SemEval") for pair, rating in rated]
    return {pair: origin for raw, origin in named if (pair := looked_up(raw)) and pair[0] != pair[1]}


def _embed(lang: str, workspace: Workspace, _: Path) -> Output:
    model, shipped = default_pair_model(workspace, lang), best_shipped(lang)
    weights = model.load(workspace)
    origins = dict.fromkeys(shipped.load(workspace).strongest_pairs(), "corpus")
    if BUILT_IN[lang].pair_benchmarks:
        origins |= _benchmark_origins()
    if model != shipped:
        origins |= dict.fromkeys(weights.strongest_pairs(), "your corpus")
    # Another copy of a wordnet may lack some words.
    origins = {pair: origin for pair, origin in origins.items() if weights.vectors.covers(pair)}
    labels = ["\t".join((*pair, origin)) for pair, origin in origins.items()]
    rows = vector_rows(PAIR_SPACE, labels, model.embed(workspace, list(origins)))
    return Output({"pairs": len(origins)}, {schema.vector: rows})


def _job(lang: str) -> Job:
    return Job(
        BUILT_IN[lang].job("pairs"),
        f"{language_name(lang)} pair vectors",
        partial(_embed, lang),
        (VECTOR_JOBS[lang],),
        lambda workspace: default_pair_model(workspace, lang).identity(workspace),
        optional=BUILT_IN[lang].pair_benchmarks,
    )


STORED_PAIRS = {lang: _job(lang) for lang in BUILT_IN}


def stored_pairs(workspace: Workspace, job: str) -> tuple[pl.DataFrame, np.ndarray]:
    """Columns a, b and origin, with the vectors that the job stored for them."""
    labels, matrix = read_vectors(workspace.engine, job, PAIR_SPACE)
    fields = pl.Series(labels, dtype=pl.String).str.splitn("\t", 3).struct.rename_fields(["a", "b", "origin"])
    return fields.struct.unnest(), matrix
