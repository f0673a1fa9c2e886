"""What each ingredient and setting adds to a pair model, from our recorded trainings."""

from typing import Any

import polars as pl

from relata.evaluation.base import Benchmark
from relata.resources.recorded import recorded
from relata.scores import Score


class Ablation(Benchmark):
    title = "SemEval correlations and cluster purity of short trainings"

    @property
    def corpus(self) -> str:
        return recorded("ablation")["corpus"]

    def table(self) -> pl.DataFrame:
        return pl.DataFrame(
            {name: run[name] for name in ("setting", "value", "dev", "test", "purity")}
            | {name: run["categories"][name] for name in ("Contrast", "Non-Attribute")}
            for run in recorded("ablation")["variants"]
        )

    def scores(self) -> list[Score]:
        rows = self.table().unpivot(index=["setting", "value"], value_name="score").iter_rows()
        return [Score("", f"{setting}: {value}", measure, score, "recorded") for setting, value, measure, score in rows]

    def details(self, model: str | None) -> dict[str, Any]:
        return {"variants": self.table().to_dicts()}
