"""What every relation classifier shares: passes over labelled pairs, early stopping, and F1."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor, nn

from core.training import EarlyStopping, History, Schedule, train

Logits = Callable[[np.ndarray], Tensor]  # for these rows of the data

_PREDICTED_AT_ONCE = 2048


def confusion(gold: np.ndarray, predicted: np.ndarray, classes: int) -> np.ndarray:
    """Gold labels down, and predicted labels across."""
    return np.bincount(gold * classes + predicted, minlength=classes**2).reshape(classes, classes)


def f1_by_class(matrix: np.ndarray) -> np.ndarray:
    return 2 * matrix.diagonal() / (matrix.sum(axis=0) + matrix.sum(axis=1)).clip(min=1)


def weighted_f1(gold: np.ndarray, predicted: np.ndarray) -> float | None:
    """Each class's F1, weighted by its size. None for no pairs."""
    if not len(gold):
        return None
    matrix = confusion(gold, predicted, int(max(gold.max(), predicted.max())) + 1)
    return float(np.average(f1_by_class(matrix), weights=matrix.sum(axis=1)))


@torch.no_grad()
def all_logits(logits: Logits, rows: np.ndarray) -> Tensor:
    return torch.cat([logits(part).float().cpu() for part in np.array_split(rows, len(rows) // _PREDICTED_AT_ONCE + 1)])


def fit_classifier(
    model: nn.Module,
    logits: Logits,
    labels: np.ndarray,
    rows: tuple[np.ndarray, np.ndarray],
    schedule: Schedule,
    batch_size: int,
    patience: int = 7,
    title: str | None = None,
) -> History:
    """Train on the first `rows`. If the second has any, stop `patience` passes after their best F1."""
    training, dev = rows
    per_pass, seed = -(-len(training) // batch_size), torch.initial_seed()

    @lru_cache(maxsize=1)
    def one_pass(number: int) -> list[np.ndarray]:
        return np.array_split(np.random.default_rng([seed, number]).permutation(training), per_pass)

    def loss_at(step: int) -> Tensor:
        batch = one_pass(step // per_pass)[step % per_pass]
        scores = logits(batch)
        return nn.functional.cross_entropy(scores, torch.from_numpy(labels[batch]).to(scores.device))

    def dev_f1() -> float:
        return weighted_f1(labels[dev], all_logits(logits, dev).argmax(dim=1).numpy()) or 0.0

    return train(model, loss_at, schedule, EarlyStopping(dev_f1, per_pass, patience) if len(dev) else None, title=title)
