"""CPAE (thesis §4.2.3) and CPAE w/ Pair (§4.3.1): a word's embedding, read from its definition."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn


@dataclass(frozen=True)
class CpaeConfig:
    word_dim: int = 300
    hidden_dim: int = 300
    pair_dim: int = 0  # the switch: above 0, each token comes with its relation to the headword
    whitening: float = 0.25


class Cpae(nn.Module):
    centre: Tensor
    rotation: Tensor

    def __init__(self, config: CpaeConfig) -> None:
        super().__init__()
        self.config = config
        self.lstm = nn.LSTM(config.word_dim + config.pair_dim, config.hidden_dim, batch_first=True)
        self.output = nn.Linear(config.hidden_dim, config.word_dim)
        self.register_buffer("centre", torch.zeros(config.word_dim))
        self.register_buffer("rotation", torch.eye(config.word_dim))

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:  # (batch, time, word_dim + pair_dim), (batch, time)
        """h_def (eq. 4.2), from the mean state: the last one has forgotten a long entry's first senses."""
        states = self.lstm(inputs)[0]
        weights = (mask / mask.sum(dim=1, keepdim=True)).to(states.dtype)
        return self.output((weights[:, None] @ states)[:, 0])

    def prefixes(self, inputs: Tensor) -> Tensor:  # (time, word_dim + pair_dim)
        """h_def after each token of one definition."""
        states = self.lstm(inputs)[0]
        return self.output(states.cumsum(dim=0) / torch.arange(1, len(states) + 1, device=states.device)[:, None])

    def whiten(self, definitions: Tensor) -> Tensor:
        return (definitions.float() - self.centre) @ self.rotation
