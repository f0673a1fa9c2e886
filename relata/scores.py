"""The one row that every benchmark's figures come in, and the one way that they are set out."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
import polars as pl

from relata.core.statistics import bootstrap, weighted_f1

Origin = Literal["measured", "recorded", "published", "yours"]


@dataclass(frozen=True)
class Score:
    dataset: str
    model: str
    measure: str
    value: float
    origin: Origin = "measured"
    low: float | None = None  # of a 95% bootstrap interval
    high: float | None = None
    deviation: float | None = None  # over seeds
    items: int | None = None
    unknown: int | None = None  # items that the model had no answer for
    setting: str = ""  # such as its corpus
    style: str = ".3f"

    @classmethod
    def of(
        cls, dataset: str, model: str, measure: str, found: Mapping[str, Any], scale: float = 1, **more: Any
    ) -> Self:
        """From one of `bootstrap`'s results."""
        low, high = found["interval"]
        return cls(dataset, model, measure, scale * found["mean"], low=scale * low, high=scale * high, **more)

    @property
    def text(self) -> str:
        """
        >>> Score("MEN", "fused", "Spearman", 0.8, low=0.75, high=0.85, style=".2f").text
        '0.80 (0.75 to 0.85)'
        """
        value = format(self.value, self.style)
        if self.low is not None and self.high is not None:
            return f"{value} ({self.low:{self.style}} to {self.high:{self.style}})"
        return value if self.deviation is None else f"{value} ± {self.deviation:{self.style}}"

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "style"}


def f1_score_row(dataset: str, model: str, gold: np.ndarray, predicted: np.ndarray, **more: Any) -> Score:
    _, numbers = np.unique(np.concatenate([gold, predicted]), return_inverse=True)
    gold, predicted = np.split(numbers, 2)
    [found] = bootstrap(lambda rows: [weighted_f1(gold[rows], predicted[rows]) or 0.0], len(gold))
    return Score.of(dataset, model, "weighted F1", found, items=len(gold), **more)


def score_table(scores: Sequence[Score], across: str) -> pl.DataFrame:
    """Text, with a column for each dataset, model or measure, and a row for whatever else differs."""
    cells = []
    for score in scores:
        model = f"{score.model} ({score.origin})" if score.origin in ("published", "yours") else score.model
        cells.append({"dataset": score.dataset, "model": model, "measure": score.measure})
    others = [key for key in ("model", "dataset", "measure") if key != across]
    down = [key for key in others if len({cell[key] for cell in cells}) > 1] or others[:1]
    rows: dict[tuple[str, ...], dict[str, str]] = {}
    remarks: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
    for score, cell in sorted(zip(scores, cells, strict=True), key=lambda item: item[0].origin == "published"):
        place = tuple(cell[key] for key in down)
        rows.setdefault(place, dict(zip(down, place, strict=True)))[cell[across]] = score.text
    for score, cell in sorted(zip(scores, cells, strict=True), key=lambda item: item[0].unknown or 0):
        remark = remarks[tuple(cell[key] for key in down)]
        if score.unknown and across != "dataset":
            remark["no answer"] = f"{score.unknown:,} of {score.items:,}"  # the most that any in the row has
        if score.setting and across == "measure":
            remark["setting"] = score.setting
    table = pl.DataFrame([row | remarks[place] for place, row in rows.items()], infer_schema_length=None)
    last = [name for name in ("no answer", "setting") if name in table.columns]
    return table.select(*(table[name] for name in table.columns if name not in last), *last)
