"""Scores the word models on rated pairs: the benchmarks, or a user's file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl
from relata.core.lang import ENGLISH
from relata.core.progress import Progress
from relata.core.words.ratings import correlations, cosines
from relata.db import schema
from relata.precompute.fetching import VECTORS, WORDNET
from relata.precompute.headwords import word_model_identities
from relata.precompute.runner import Job, Output
from relata.resources.datasets import RATING_SOURCES, rating_benchmarks
from relata.resources.models.registry import CPAE, CPAE_PAIR, entries, word_models
from relata.resources.models.words import Terms, WordModel
from relata.resources.workspace import Workspace

DIFFERENCE = "cpae-pair − cpae"
Correlations = dict[str, Any]  # pairs, and for each model its correlation, interval and unknown pairs


def with_cosines(workspace: Workspace, rated: pl.DataFrame, lang: str = ENGLISH.code) -> pl.DataFrame:
    """A column for each model, null where it does not know one of the words."""
    look_up_word = word_models(lang)[0].finder(workspace)
    found = {word: term for word in sorted({*rated["a"], *rated["b"]}) if (term := look_up_word(word))}
    terms = Terms(workspace, list(found.values()))
    return rated.with_columns(
        cosines(rated, dict(zip(found, model.read(terms) if found else [], strict=True))).alias(model.name)
        for model in word_models(lang)
    )


def model_columns(table: pl.DataFrame) -> list[str]:
    return [name for name in dict.fromkeys(model.name for model in entries(WordModel)) if name in table.columns]


def correlations_of(table: pl.DataFrame, models: Sequence[str] = ()) -> Correlations:
    """Of those columns, or else of all our models'."""
    differences = {} if models else {DIFFERENCE: (CPAE_PAIR.name, CPAE.name)}
    names = list(models) or model_columns(table)
    unknown = {name: table[name].null_count() for name in names}
    names = [name for name in names if table[name].count()]  # one that knows no pair has no score
    differences = {title: both for title, both in differences.items() if set(both) <= set(names)}
    return {"pairs": len(table), "unknown": unknown, "spearman": correlations(table, names, differences)}


def _evaluate(workspace: Workspace, _: Path) -> Output:
    if not (tables := rating_benchmarks()):
        return Output({"benchmarks": {}})
    named = [table.with_row_index("position").with_columns(benchmark=pl.lit(name)) for name, table in tables.items()]
    scored = with_cosines(workspace, pl.concat(named))
    scores = {name: correlations_of(scored.filter(benchmark=name)) for name in Progress(tables, desc="Resampling")}
    by_model = pl.struct(model_columns(scored)).struct.json_encode()
    rows = scored.select("benchmark", "position", "a", "b", "human", cosines=by_model).iter_rows()
    return Output({"benchmarks": scores}, {schema.rated_pair: rows})


SIMILARITY = Job(
    "similarity", "Similarity scores", _evaluate, (VECTORS, WORDNET), word_model_identities, optional=RATING_SOURCES
)
