"""Which words are likely to stand in a relation to a given one, over a whole vocabulary at once."""

from dataclasses import dataclass

import torch
from relata.core.relations.names import READINGS
from torch import Tensor, nn
from torch.nn.functional import dropout, gelu


@dataclass(frozen=True)
class ProposerConfig:
    word_dim: int = 300
    hidden_dim: int = 1024
    word_dropout: float = 0.4
    dropout: float = 0.3


class Proposer(nn.Module):
    """It is the namer's converse: from a word and a relation to the other word, and the typical one first."""

    def __init__(self, config: ProposerConfig) -> None:
        super().__init__()
        self.config, dim, hidden = config, config.word_dim, config.hidden_dim
        self.read, self.write = nn.Linear(dim, hidden), nn.Linear(hidden, dim)
        self.expect = nn.Linear(hidden, len(READINGS))
        self.gains, self.shifts = (nn.Parameter(torch.zeros(len(READINGS), hidden)) for _ in range(2))
        self.nearness = nn.Parameter(torch.ones(len(READINGS), dim))
        self.commonness = nn.Parameter(torch.zeros(len(READINGS), 1))

    def forward(self, words: Tensor, readings: Tensor) -> tuple[Tensor, Tensor]:
        """From unit vectors, one for each reading: a query, whose product with a row of `keys` is that word's logit,
        and the log of how often such a word has that relation at all."""
        read = self.read(dropout(words * self.config.word_dim**0.5, self.config.word_dropout, self.training))
        hidden = gelu(read * (1 + 4 * self.gains[readings]) + 4 * self.shifts[readings])
        learned = self.write(dropout(hidden, self.config.dropout, self.training))
        queries = torch.cat([16 * self.nearness[readings] * words + 2 * learned, 4 * self.commonness[readings]], dim=1)
        return queries, self.expect(gelu(read)).float().log_softmax(dim=1).gather(1, readings[:, None])[:, 0]


def keys(directions: Tensor, rarities: Tensor) -> Tensor:
    return torch.cat([directions, rarities[:, None] / 2 - 1], dim=1)
