"""Trains a CPAE to recover its definition's words and to stay near its headword's vector (eq. 4.5)."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from relata.core.batches import batches_by_length
from relata.core.schedule import History, Schedule
from relata.core.training import train
from relata.core.whitening import fit_whitening
from relata.core.words.cpae import Cpae, CpaeConfig
from relata.core.words.encoder import EntryTensors
from torch import Tensor, nn

_TARGET_LENGTH = 3.0  # of the thesis's word2vec vectors, so that λ means what it does there
_WHITENING_SAMPLE = 4000


@dataclass(frozen=True)
class CpaeRecipe:
    schedule: Schedule = field(default_factory=lambda: Schedule(steps=800, learning_rate=3e-3, clip=5))
    headwords: int = 17_000  # the commonest
    batch_size: int = 64
    consistency: float = 8  # λ
    recovered_words: int = 8000
    seed: int = 0


def cpae_loss(
    definitions: Tensor, logits: Tensor, tokens: Tensor, mask: Tensor, targets: Tensor, consistency: float
) -> Tensor:
    """J_BOW + λ J_d. Tokens too rare to have a logit are not recovered."""
    recoverable = mask & (tokens < logits.shape[1])
    bag_of_words = -(logits.float().log_softmax(dim=1).gather(1, tokens * recoverable) * recoverable).sum(dim=1)
    return (bag_of_words + consistency * (definitions.float() - targets).square().sum(dim=1)).mean()


def _decoder(data: EntryTensors, size: int) -> nn.Linear:
    """Starts from the word vectors and the words' frequencies, which saves it many passes."""
    size = min(size, len(data.counts))
    decoder = nn.Linear(data.features.shape[1], size)
    with torch.no_grad():
        decoder.weight.copy_(0.05 * data.features[:size])
        decoder.bias.copy_(torch.tensor([data.counts[word] for word in data.words[:size]]).log())
    return decoder


def train_cpae(
    data: EntryTensors, config: CpaeConfig, recipe: CpaeRecipe, checkpoint: Path | None = None
) -> tuple[Cpae, History]:
    torch.manual_seed(recipe.seed)
    model, decoder = Cpae(config), _decoder(data, recipe.recovered_words)
    batch_at = batches_by_length(data.lengths, recipe.batch_size, recipe.seed)

    def loss_at(step: int) -> Tensor:
        entries = batch_at(step)
        inputs, mask, tokens = data.batch(entries)
        definitions = model(inputs, mask)
        targets = data.features[data.headwords[entries]] * _TARGET_LENGTH / config.word_dim**0.5
        return cpae_loss(definitions, decoder(definitions), tokens, mask, targets, recipe.consistency)

    both = nn.ModuleList([model, decoder]).to(data.features.device)
    history = train(
        both, loss_at, recipe.schedule, checkpoint=checkpoint, title=f"Training with λ = {recipe.consistency:g}"
    )
    sample = np.arange(0, len(data.lengths), max(1, len(data.lengths) // _WHITENING_SAMPLE))
    model.centre, model.rotation = fit_whitening(data.encode(model, sample, bulk=True), config.whitening)
    return model, history
