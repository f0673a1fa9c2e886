"""Scores the word models on rated pairs: the benchmarks, or a user's file."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from core.definitions.benchmarks import TABLE_BENCHMARKS, correlations, cosines, read_benchmarks
from core.lookup import find
from core.progress import Progress
from db import schema
from db.definitions import read_rated_pairs
from precompute import sources
from precompute.definitions.models import WORD_MODELS, embeddings, fused_scores, model_identities
from precompute.english import VECTORS, english_vectors
from precompute.jobs import Job, Output
from precompute.recorded import published
from precompute.wordnets import WORDNET
from precompute.workspace import Workspace

SOURCES = ("similarity", "relatedness")
DIFFERENCE = "cpae-pair − cpae"

Scores = dict[str, Any]  # pairs, and for each model its correlation, interval and unknown pairs


@lru_cache(maxsize=1)
def _read(*folders: Path) -> dict[str, pl.DataFrame]:
    return read_benchmarks(list(folders))


def benchmarks() -> dict[str, pl.DataFrame]:
    """Those that have been fetched."""
    return _read(*(sources.fetch(name) for name in SOURCES if sources.is_fetched(name)))


def with_cosines(workspace: Workspace, rated: pl.DataFrame) -> pl.DataFrame:
    """A column for each model, null where it does not know one of the words."""
    words = sorted({*rated["a"], *rated["b"]})
    terms = {word: term for word in words if (term := find(english_vectors(), word, lemmatise=False))}
    spaces = zip(WORD_MODELS, embeddings(workspace, WORD_MODELS, list(terms.values())), strict=True)
    return rated.with_columns(
        cosines(rated, dict(zip(terms, matrix, strict=True))).alias(model) for model, matrix in spaces
    )


def unknown_pairs(scored: pl.DataFrame) -> pl.DataFrame:
    """The rows of `with_cosines` that some model could not score."""
    return scored.filter(pl.any_horizontal(pl.col(list(WORD_MODELS)).is_null()))


def scores_of(table: pl.DataFrame) -> Scores:
    found = correlations(table, list(WORD_MODELS), {DIFFERENCE: ("cpae-pair", "cpae")})
    unknown = {model: table[model].null_count() for model in WORD_MODELS}
    return {"pairs": len(table), "unknown": unknown, "spearman": found}


def _evaluate(workspace: Workspace, _: Path) -> Output:
    if not benchmarks():
        return Output({"benchmarks": {}})
    named = [
        table.with_row_index("position").with_columns(benchmark=pl.lit(name)) for name, table in benchmarks().items()
    ]
    scored = with_cosines(workspace, pl.concat(named))
    scores = {name: scores_of(scored.filter(benchmark=name)) for name in Progress(benchmarks(), desc="Resampling")}
    rows = scored.select("benchmark", "position", "a", "b", "human", *WORD_MODELS).iter_rows()
    return Output({"benchmarks": scores}, {schema.rated_pair: rows})


SIMILARITY = Job("similarity", "Similarity scores", _evaluate, (VECTORS, WORDNET), model_identities, optional=SOURCES)


def benchmark_pairs(workspace: Workspace, name: str) -> pl.DataFrame:
    return read_rated_pairs(workspace.engine, SIMILARITY.name, name).rename({"cpae_pair": "cpae-pair"})


def by_disagreement(table: pl.DataFrame) -> pl.DataFrame:
    """Table 4.4, with first the pairs whose ranks under the two CPAEs differ most."""
    rank = {model: 100 * pl.col(model).rank() / pl.col(model).count() for model in ("cpae", "cpae-pair")}
    table = table.with_columns(disagreement=(rank["cpae-pair"] - rank["cpae"]).round().cast(pl.Int32))
    return table.sort(pl.col("disagreement").abs(), descending=True, nulls_last=True, maintain_order=True)


def overview(scores: dict[str, Scores]) -> pl.DataFrame:
    """A row for each benchmark and model, with Spearman × 100 as the thesis prints it."""
    figures = published("similarity")
    rows = [
        {
            "benchmark": name,
            "model": model,
            "spearman": 100 * found["mean"],
            "spearman_low": 100 * found["interval"][0],
            "spearman_high": 100 * found["interval"][1],
            "published": figures.get(model, {}).get(name),
            "pairs": benchmark["pairs"],
            "unknown": benchmark["unknown"].get(model),
        }
        for name, benchmark in scores.items()
        for model, found in benchmark["spearman"].items()
    ]
    return pl.DataFrame(rows, schema_overrides={"published": pl.Float64})


def ablation(workspace: Workspace) -> pl.DataFrame:
    """Spearman × 100 as `fused` gains each ingredient, as its training recorded it."""
    rows = [
        (name, step, *(100 * rho for rho in (found["mean"], *found["interval"])))
        for name, benchmark in fused_scores(workspace)["ablation"].items()
        for step, found in benchmark["spearman"].items()
    ]
    return pl.DataFrame(rows, ["benchmark", "ingredients", "spearman", "spearman_low", "spearman_high"], orient="row")


def readable_overview(scores: dict[str, Scores]) -> pl.DataFrame:
    """Table 4.3 on its side, with intervals, coverage and the mean of its eight benchmarks."""
    figures = published("similarity")

    def row(name: str) -> dict[str, object]:
        found, pairs = scores[name]["spearman"], scores[name]["pairs"]
        cells = {
            model: "{:.1f} ({:.1f} to {:.1f})".format(*100 * np.array([f["mean"], *f["interval"]]))
            for model, f in found.items()
        }
        thesis = {f"published {model}": figures[model].get(name) for model in ("cpae", "cpae-pair")}
        return {
            "benchmark": name,
            **cells,
            **thesis,
            "unknown pairs": f"{max(scores[name]['unknown'].values())} of {pairs:,}",
        }

    rows = [row(name) for name in scores if name in TABLE_BENCHMARKS]
    if len(rows) == len(TABLE_BENCHMARKS):
        means = {
            model: f"{100 * np.mean([scores[n]['spearman'][model]['mean'] for n in TABLE_BENCHMARKS]):.1f}"
            for model in (*WORD_MODELS, DIFFERENCE)
        }
        thesis = {
            f"published {m}": float(np.mean([figures[m][n] for n in TABLE_BENCHMARKS])) for m in ("cpae", "cpae-pair")
        }
        rows.append({"benchmark": "Mean of these eight", **means, **thesis})
    table = pl.DataFrame(rows + [row(name) for name in scores if name not in TABLE_BENCHMARKS])
    table = table.with_columns(pl.col(pl.Float64).round(1).cast(pl.String))
    return table.select(column for column in table if column.null_count() < len(table))
