"""How long a model trains, and the record of how that went."""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

CURVE_FILE = "losses.json"  # beside the checkpoint, while training lasts
CURVE_POINTS = 50


@dataclass(frozen=True)
class Schedule:
    """Training ends after `steps`, or after `seconds` of processor time on each thread."""

    steps: int | None = None
    seconds: float | None = None
    optimiser: Literal["adamw", "adam", "adagrad"] = "adamw"
    learning_rate: float = 2e-3
    weight_decay: float = 0.01
    one_cycle: bool = True
    clip: float | None = None
    mixed_precision: bool = True

    def at_most(self, steps: int) -> Self:
        return replace(self, steps=min(self.steps, max(steps, 1))) if self.steps else self


@dataclass
class History:
    steps: int = 0
    seconds: float = 0.0
    losses: list[float] = field(default_factory=list)
    dev_scores: list[float] = field(default_factory=list)
