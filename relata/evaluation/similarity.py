"""Word similarity: the benchmarks of the thesis's table 4.3, or a user's own rated pairs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
import polars as pl

from relata.core.errors import UserError, quoted
from relata.core.io.layouts import RATED_PAIRS
from relata.core.io.tables import Table
from relata.core.lang import main_language
from relata.core.words.ratings import TABLE_BENCHMARKS, rated_pairs
from relata.db.ratings import read_rated_pairs
from relata.evaluation.base import Benchmark, Evaluation, questions_of
from relata.evaluation.entrants import Entrant
from relata.inputs import Columns, Rows, as_table, table_facts
from relata.precompute.evaluate.similarity import SIMILARITY, Correlations, correlations_of, model_columns, with_cosines
from relata.precompute.fetching import VECTOR_JOBS, WORDNET
from relata.precompute.runner import ensure, is_current
from relata.resources.datasets import RATING_SOURCES, rating_benchmarks
from relata.resources.models.registry import CPAE, CPAE_PAIR, FUSED_WORDS, PLAIN_VECTORS, choose
from relata.resources.models.words import WordModel
from relata.resources.recorded import published, recorded
from relata.scores import Origin, Score

_MEASURE, _OWN_FILE = "Spearman × 100", "your file"


def unknown_pairs(scored: pl.DataFrame) -> pl.DataFrame:
    """The rows of `with_cosines` that some model could not score."""
    return scored.filter(pl.any_horizontal(pl.col(model_columns(scored)).is_null()))


def by_disagreement(table: pl.DataFrame) -> pl.DataFrame:
    """Table 4.4, with first the pairs whose ranks under the two CPAEs differ most."""
    if CPAE.name not in table.columns:
        return table
    rank = {model: 100 * pl.col(model).rank() / pl.col(model).count() for model in ("cpae", "cpae-pair")}
    table = table.with_columns(disagreement=(rank["cpae-pair"] - rank["cpae"]).round().cast(pl.Int32))
    return table.sort(pl.col("disagreement").abs(), descending=True, nulls_last=True, maintain_order=True)


def _overview(scores: dict[str, Correlations]) -> pl.DataFrame:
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


def correlation_scores(by_dataset: Mapping[str, Correlations], origin: Origin) -> list[Score]:
    """Table 4.3's eight benchmarks come first, with their mean."""
    scores = [
        Score.of(
            name,
            model,
            _MEASURE,
            found,
            100,
            origin=origin,
            items=each["pairs"],
            unknown=each["unknown"].get(model),
            style=".1f",
        )
        for name, each in by_dataset.items()
        for model, found in each["spearman"].items()
    ]
    return _with_means(scores)


def _with_means(scores: list[Score]) -> list[Score]:
    eight, means = [score for score in scores if score.dataset in TABLE_BENCHMARKS], []
    for model, origin in dict.fromkeys((score.model, score.origin) for score in eight):
        if len(values := [score.value for score in eight if score.model == model]) == len(TABLE_BENCHMARKS):
            means.append(Score("Mean of these eight", model, _MEASURE, float(np.mean(values)), origin, style=".1f"))
    return eight + means + [score for score in scores if score.dataset not in TABLE_BENCHMARKS]


@dataclass(frozen=True, eq=False)
class WordSimilarity(Benchmark):
    title = "Spearman × 100, with 95% intervals"
    across = "model"
    source_names = RATING_SOURCES

    file: Rows | None = None  # a user's own rated pairs
    header: bool | None = None
    columns: Columns = None

    @cached_property
    def _table(self) -> Table | None:
        return None if self.file is None else as_table(self.file, RATED_PAIRS, self.header, self.columns)

    @cached_property
    def lang(self) -> str:
        return main_language(" ".join(chain.from_iterable(self._table.words() if self._table else [])))

    @property
    def setting(self) -> str:
        """Of the published figures."""
        return published("similarity")["setting"]

    def datasets(self) -> dict[str, pl.DataFrame]:
        return {_OWN_FILE: rated_pairs(self._table)} if self._table else rating_benchmarks()

    def fetch(self) -> list[str]:
        return list(self._table.notes) if self._table else super().fetch()

    def model_named(self, name: str) -> str:
        return choose(self.workspace, WordModel, name, self.lang).name

    def run(self, model: str | None = None) -> None:
        if not self._table and self.datasets():
            ensure(self.workspace, SIMILARITY)

    @cached_property
    def _own_pairs(self) -> pl.DataFrame:
        rated = self.datasets()[_OWN_FILE]
        ensure(self.workspace, VECTOR_JOBS[self.lang], WORDNET)
        scored = with_cosines(self.workspace, rated, self.lang)
        if scored[PLAIN_VECTORS.name].count() < 2:
            a, b = unknown_pairs(scored).row(0)[:2]
            raise UserError(
                f"All the pairs, or all but one, have an unknown word, as {quoted(f'{a} : {b}')} has, so nothing "
                "can be ranked. The word models take English and Japanese only; check the columns too."
            )
        return scored

    def pairs(self, dataset: str = _OWN_FILE) -> pl.DataFrame:
        """Columns a, b and human, and each model's cosines."""
        return self._own_pairs if self._table else read_rated_pairs(self.workspace.engine, SIMILARITY.name, dataset)

    @cached_property
    def _found(self) -> tuple[dict[str, Correlations], Origin]:
        if self._table:
            return {_OWN_FILE: correlations_of(self.pairs())}, "measured"
        if self.is_at_hand and is_current(self.workspace, SIMILARITY):
            return self.workspace.summary_of(SIMILARITY.name)["benchmarks"], "measured"
        return recorded("similarity")["benchmarks"], "recorded"

    def scores(self) -> list[Score]:
        theirs = [
            Score(name, model, _MEASURE, figure, "published", setting=self.setting, style=".1f")
            for model in (CPAE.name, CPAE_PAIR.name)
            for name, figure in published("similarity")[model].items()
            if name in self._found[0]
        ]
        return correlation_scores(*self._found) + _with_means(theirs)

    def details(self, model: str | None) -> dict[str, Any]:
        found, origin = self._found
        return {
            "origin": origin,
            "scores": [row for row in _overview(found).to_dicts() if model in (None, row["model"])],
            "unknown_pairs": unknown_pairs(self.pairs()).to_dicts() if self._table else [],
        } | (table_facts(self._table) if self._table else {})

    def evaluate(self, model: str | Entrant | None = None) -> Evaluation:
        found = super().evaluate(model)
        if unknown := found.details["unknown_pairs"]:
            examples = ", ".join(f"{pair['a']} : {pair['b']}" for pair in unknown[:20])
            found.notes.append(
                f"Pairs with an unknown word, which get the median score: {len(unknown):,} ({examples})."
            )
        return found

    def ingredients(self) -> pl.DataFrame:
        """Spearman × 100 as `fused` gains each ingredient, as its training recorded it."""
        rows = [
            (name, step, *(100 * rho for rho in (found["mean"], *found["interval"])))
            for name, benchmark in FUSED_WORDS.card(self.workspace)["scores"]["ablation"].items()
            for step, found in benchmark["spearman"].items()
        ]
        return pl.DataFrame(
            rows, ["benchmark", "ingredients", "spearman", "spearman_low", "spearman_high"], orient="row"
        )

    def questions(self) -> pl.DataFrame:
        if not self.datasets():
            raise UserError("The benchmarks could not be downloaded. Give rated pairs of your own with --file.")
        return questions_of({name: table["a", "b"].rows() for name, table in self.datasets().items()})

    def judge(self, entrant: Entrant) -> list[Score]:
        return correlation_scores(correlations_for(entrant, self.datasets()), "yours")


def correlations_for(entrant: Entrant, datasets: Mapping[str, pl.DataFrame]) -> dict[str, Correlations]:
    """On those tables of a, b and human that it has any answer for."""
    questions = questions_of({name: table["a", "b"].rows() for name, table in datasets.items()})
    answers, found = entrant.similarities(questions), {}
    for name, table in datasets.items():
        own = answers.filter(questions["dataset"] == name).alias(entrant.name)
        if own.count():
            found[name] = correlations_of(table.select("human", own), [entrant.name])
    return found
