"""Cluster purity in each BLESS domain, or in domains built from WordNet."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from relata.core.errors import check_choice
from relata.core.pairs.domains import MAIN_RELATIONS, mean_purity, purities
from relata.db.pairs import read_domain
from relata.evaluation.base import Benchmark
from relata.evaluation.entrants import Entrant
from relata.inputs import FilePath
from relata.precompute.clusters import DOMAINS, mapped_ahead
from relata.precompute.runner import ensure
from relata.resources.recorded import recorded
from relata.scores import Origin, Score


def _scores(summary: Mapping[str, Any], origin: Origin) -> list[Score]:
    return [
        Score(domain, model, "purity", value, origin, setting=summary["source"])
        for domain, by_model in (summary["domains"] | {"mean": summary["purity"]}).items()
        for model, value in by_model.items()
        if value is not None
    ]


@dataclass(frozen=True, eq=False)
class Purity(Benchmark):
    title = "the share of each pair's five nearest that have its relation"
    across = "model"
    source_names = ("bless",)

    file: FilePath | None = None

    def fetch(self) -> list[str]:
        return (
            ["BLESS could not be downloaded, so the measured domains are built from WordNet."]
            if super().fetch()
            else []
        )

    def model_named(self, name: str) -> str:
        return check_choice("model", name, mapped_ahead(self.workspace))

    def run(self, model: str | None = None) -> None:
        ensure(self.workspace, DOMAINS)

    def summary(self, origin: Origin = "measured") -> dict[str, Any]:
        if origin == "recorded":
            return recorded("clusters")
        self.run()
        return self.workspace.summary_of(DOMAINS.name)

    def scores(self) -> list[Score]:
        measured = _scores(self.summary(), "measured")
        return measured if self.is_at_hand else measured + _scores(self.summary("recorded"), "recorded")

    def details(self, model: str | None) -> dict[str, Any]:
        return self.summary()

    def _pairs(self) -> pl.DataFrame:
        tables = (
            read_domain(self.workspace.engine, DOMAINS.name, domain).with_columns(domain=pl.lit(domain))
            for domain in self.summary()["domains"]
        )
        return pl.concat(tables).filter(pl.col("relation").is_in(MAIN_RELATIONS))

    def questions(self) -> pl.DataFrame:
        return self._pairs().select(pl.col("domain").alias("dataset"), "a", "b")

    def judge(self, entrant: Entrant) -> list[Score]:
        """As for our models, a pair without a vector is left out."""
        pairs, answers = self._pairs(), entrant.answers(self.questions(), ["vectors"])
        vectors = {
            pair: vector for pair, vector in zip(pairs["a", "b"].rows(), answers, strict=True) if vector is not None
        }
        known = pairs.filter(pl.Series([answer is not None for answer in answers]))
        found = purities(known, lambda some: np.array([vectors[pair] for pair in some]))
        domains = {domain: {entrant.name: value} for domain, value in found.items()}
        scores = _scores(self.summary() | {"domains": domains, "purity": {entrant.name: mean_purity(found)}}, "yours")
        return [
            replace(s, items=len(pairs), unknown=len(pairs) - len(known)) if s.dataset == "mean" else s for s in scores
        ]
