"""Trains the network that names Japanese pairs."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl
import torch
from relata.core.progress import Progress
from relata.core.relations.fitting import best_temperature
from relata.core.relations.japanese_namer import Features, JapaneseNamerConfig, JapaneseNetwork, JapaneseReader
from relata.core.relations.namer_trainer import reading_numbers
from relata.core.schedule import History, Schedule
from relata.core.training import train
from torch import Tensor
from torch.nn.functional import cross_entropy

_READ_AT_ONCE = 256


@dataclass(frozen=True)
class Recipe:
    steps: int = 1500
    batch: int = 64
    smoothing: float = 0.02
    learning_rate: float = 2e-3
    weight_decay: float = 0.8


def read_all(read: JapaneseReader, table: pl.DataFrame, config: JapaneseNamerConfig) -> Features:
    word = read.translator.word
    slices = Progress(list(table.select("a", "b").iter_slices(_READ_AT_ONCE)), desc="Reading pairs")
    parts = [read([(word(a), word(b)) for a, b in rows.iter_rows()], config.readings)[0] for rows in slices]
    return Features(*map(torch.cat, zip(*parts, strict=True)))


def fit_namer(
    config: JapaneseNamerConfig, recipe: Recipe, targets: Iterable[str], features: Features, device: torch.device
) -> tuple[JapaneseNetwork, History]:
    torch.manual_seed(0)
    network, gold = JapaneseNetwork(config).to(device), torch.from_numpy(reading_numbers(targets)).to(device)
    batches = np.random.default_rng(0).integers(len(gold), size=(recipe.steps, recipe.batch))

    def loss_at(step: int) -> Tensor:
        scores = network(features.at(batches[step]))
        return cross_entropy(scores, gold[batches[step]], label_smoothing=recipe.smoothing)

    schedule = Schedule(
        recipe.steps, learning_rate=recipe.learning_rate, weight_decay=recipe.weight_decay, mixed_precision=False
    )
    return network, train(network, loss_at, schedule, title="Training the Japanese namer")


@torch.no_grad()
def calibrate(network: JapaneseNetwork, features: Features, targets: Iterable[str]) -> None:
    network.temperature.fill_(best_temperature(network(features).cpu(), reading_numbers(targets)))


@torch.no_grad()
def predict(network: JapaneseNetwork, features: Features) -> np.ndarray:
    return network(features).softmax(dim=1).cpu().numpy()


def through_english(features: Features) -> np.ndarray:
    """The baseline: the English namer on each word's likeliest translation."""
    beliefs = features.senses[..., 0].sum(dim=-1).masked_fill(features.prior.isinf(), -torch.inf)
    return features.english[torch.arange(len(beliefs)), beliefs.argmax(dim=1)].exp().numpy()
