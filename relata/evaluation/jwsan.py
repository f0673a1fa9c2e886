"""The Japanese word models on JWSAN-1400."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from relata.evaluation.base import Benchmark, questions_of
from relata.evaluation.entrants import Entrant
from relata.evaluation.similarity import correlation_scores, correlations_for
from relata.inputs import FilePath
from relata.precompute.evaluate.jwsan import JWSAN, SOURCE, jwsan_ratings
from relata.precompute.runner import ensure, is_current
from relata.resources.recorded import recorded
from relata.scores import Score


@dataclass(frozen=True, eq=False)
class JapaneseSimilarity(Benchmark):
    title = "Spearman × 100, with 95% intervals"
    across = "model"
    source_names = (SOURCE,)
    is_slow = True

    file: FilePath | None = None

    def run(self, model: str | None = None) -> None:
        if self.is_at_hand:
            ensure(self.workspace, JWSAN)

    def scores(self) -> list[Score]:
        if is_current(self.workspace, JWSAN):
            return correlation_scores(self.workspace.summary_of(JWSAN.name)["benchmarks"], "measured")
        return correlation_scores(recorded(JWSAN.name)["benchmarks"], "recorded")

    def details(self, model: str | None) -> dict[str, Any]:
        return {}

    def questions(self) -> pl.DataFrame:
        return questions_of({name: table["a", "b"].rows() for name, table in jwsan_ratings().items()})

    def judge(self, entrant: Entrant) -> list[Score]:
        return correlation_scores(correlations_for(entrant, jwsan_ratings()), "yours")
