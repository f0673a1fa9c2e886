"""Tunes the pair reader's RoBERTa on one data set's labels."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import polars as pl
import torch
from relata.core.adapters import adapter_of, with_adapter
from relata.core.batches import batches_by_length
from relata.core.devices import fast_precision
from relata.core.pairs.reader import PairReader, ReaderConfig
from relata.core.progress import Progress
from relata.core.relations.datasets import class_numbers
from relata.core.schedule import Schedule
from relata.core.training import train
from torch import Tensor, nn

_STANDARDISED_ON = 256  # pairs
_STATE_SCALE = 0.1  # so that one learning rate suits both the last layer and the adapter
_PREDICTED_AT_ONCE = 128


@dataclass(frozen=True)
class TuningRecipe:
    reader: ReaderConfig = field(default_factory=lambda: ReaderConfig(("{a} is the <mask> of {b}",), dim=1))
    rank: int = 16
    schedule: Schedule = field(default_factory=lambda: Schedule(170, learning_rate=7e-4, clip=1))
    batch_size: int = 32
    most_passes: int = 3
    seed: int = 0


TUNING = TuningRecipe()


def tuned_logits(
    data: pl.DataFrame, roberta: Path, recipe: TuningRecipe, device: torch.device, checkpoint: Path | None = None
) -> np.ndarray:
    """Log-probabilities for the dev and test rows, and zeros for the training rows, whose labels alone it reads."""
    torch.manual_seed(recipe.seed)
    labels, is_training = torch.from_numpy(class_numbers(data)).to(device), (data["part"] == "train").to_numpy()
    training, scored = np.flatnonzero(is_training), np.flatnonzero(~is_training)
    reader = PairReader(roberta, recipe.reader).to(device).eval()
    reader.fit(data[training].sample(min(_STANDARDISED_ON, len(training)), seed=recipe.seed).select("a", "b").rows())
    with_adapter(reader.model, recipe.rank, ["query", "value", "dense"])
    head = nn.Linear(reader.width, data["label"].n_unique()).to(device)
    a, b = (reader.pieces(data[side].to_list()) for side in "ab")
    lengths = reader.lengths(a) + reader.lengths(b)

    def logits(rows: np.ndarray) -> Tensor:
        return head(_STATE_SCALE * reader.states(a[rows], b[rows])).float()

    batch_at = batches_by_length(2 * lengths[training], recipe.batch_size, recipe.seed)

    def loss_at(step: int) -> Tensor:
        rows = training[batch_at(step)]
        return nn.functional.cross_entropy(logits(rows), labels[rows])

    schedule = recipe.schedule.at_most(recipe.most_passes * len(training) // recipe.batch_size)
    train(nn.ModuleList([adapter_of(reader), head]), loss_at, schedule, checkpoint=checkpoint, title="Tuning RoBERTa")
    found = np.zeros((len(data), head.out_features), np.float32)
    batches = np.array_split(scored[lengths[scored].argsort()], len(scored) // _PREDICTED_AT_ONCE + 1)
    with torch.no_grad(), fast_precision(device):
        for rows in Progress(batches, desc="Reading pairs with RoBERTa"):
            found[rows] = logits(rows).log_softmax(dim=1).cpu().numpy()
    return found
