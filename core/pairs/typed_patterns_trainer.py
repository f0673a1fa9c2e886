"""Teaches the encoder of typed patterns to reproduce a pair model's table."""

from collections import defaultdict

import torch
from relata.core.pairs.predictor import PairPredictor
from relata.core.pairs.typed_patterns import TypedPatterns
from relata.core.schedule import History, Schedule
from relata.core.training import train
from torch import Tensor, nn

_BATCH = 256


def fit_typed_patterns(typed: TypedPatterns, model: PairPredictor, schedule: Schedule) -> History:
    wordings: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for position, pattern in enumerate(model.patterns):
        wordings[tuple(pattern.words)].append(position)
    inputs = [typed.inputs(list(words)) for words in wordings]
    targets = torch.stack(
        [model.log_counts[same].softmax(0) @ model.pattern_vectors[same] for same in wordings.values()]
    )
    typed.scale = targets.std()
    targets /= typed.scale
    weights = torch.stack([(0.3 * model.log_counts[same].logsumexp(0)).exp() for same in wordings.values()])

    def loss_at(_: int) -> Tensor:
        batch = torch.multinomial(weights, _BATCH, replacement=True)
        return nn.functional.mse_loss(typed.encode([inputs[i] for i in batch.tolist()]).float(), targets[batch])

    return train(typed, loss_at, schedule, title="Training the pattern encoder")
