"""What every relation classifier shares: passes over labelled pairs, and early stopping."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import torch
from relata.core.schedule import History, Schedule
from relata.core.statistics import weighted_f1
from relata.core.training import EarlyStopping, train
from scipy.optimize import minimize_scalar
from torch import Tensor, nn

Logits = Callable[[np.ndarray], Tensor]  # for these rows of the data

_PREDICTED_AT_ONCE = 2048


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


def best_temperature(logits: Tensor, labels: np.ndarray) -> float:
    def cost(temperature: float) -> float:
        return float(nn.functional.cross_entropy(logits / temperature, torch.from_numpy(labels)))

    return float(minimize_scalar(cost, bounds=(0.5, 5)).x)
