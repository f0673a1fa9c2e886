"""Gives a pair one of a user's own labels, from its word vectors, its pair embedding and its spelling."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from rapidfuzz.distance import Postfix, Prefix
from relata.core.pairs.baselines import Pair
from relata.core.pairs.predictor import PairPredictor
from relata.core.progress import Progress
from torch import Tensor, nn

_NEGATING = ("un", "in", "im", "ir", "il", "non", "dis", "de", "anti", "a", "mis")
_HINTS = 8
_PAIR_SCALE = 20.0
_BATCH = 4096


def spelling_hints(a: str, b: str, rows: dict[str, int]) -> list[float]:
    """Broader words are commoner, compounds end in their hypernym, and opposites often differ by an affix."""
    rarity = [math.log1p(rows.get(word, len(rows))) - 9.5 for word in (a, b)]
    shorter = min(len(a), len(b))
    ends = [Prefix.similarity(a, b) / shorter, Postfix.similarity(a, b) / shorter]
    negates = b.endswith(a) and b.removesuffix(a) in _NEGATING
    return [*rarity, *ends, b.endswith(a), b.startswith(a), negates, b.endswith("less") and not a.endswith("less")]


def features(model: PairPredictor, pairs: Sequence[Pair]) -> Tensor:
    """(pairs, 2, width): for each direction, its first word's vector, its half of the embedding, and hints."""
    a, b = model.inputs([a for a, _ in pairs]), model.inputs([b for _, b in pairs])
    with torch.no_grad():
        halves = _PAIR_SCALE * model.encoder.embed(a, b).view(len(pairs), 2, -1)
    rows = model.vectors.rows
    hints = torch.tensor(
        [[spelling_hints(x, y, rows), spelling_hints(y, x, rows)] for x, y in pairs], dtype=torch.float, device=a.device
    )
    return torch.cat([torch.stack([a, b], dim=1), halves, 3 * hints], dim=-1)


@dataclass(frozen=True)
class ClassifierConfig:
    labels: Sequence[str]
    word_dim: int = 300
    pair_dim: int = 600
    hidden_dim: int = 256
    dropout: float = 0.2
    word_dropout: float = 0.3


class RelationNetwork(nn.Module):
    temperature: Tensor

    def __init__(self, config: ClassifierConfig) -> None:
        super().__init__()
        self.config = config
        width, hidden = 3 * config.word_dim + config.pair_dim + 2 * _HINTS + 1, config.hidden_dim
        self.layers = nn.Sequential(
            nn.Linear(width, hidden),
            nn.LayerNorm(hidden),
            nn.GELU(),
            nn.Dropout(config.dropout),
            nn.Linear(hidden, hidden // 2),
            nn.GELU(),
            nn.Linear(hidden // 2, len(config.labels)),
        )
        self.register_buffer("temperature", torch.ones(()))

    def forward(self, features: Tensor) -> Tensor:  # (batch, 2, width)
        dim, (first, second) = self.config.word_dim, features.unbind(1)
        product = first[:, :dim] * second[:, :dim]
        words = torch.cat([first[:, :dim], second[:, :dim], product], dim=1)
        words = nn.functional.dropout(words, self.config.word_dropout, self.training)
        inputs = [0.5 * words, first[:, dim:], second[:, dim:], 15 * product.mean(dim=1, keepdim=True)]
        return self.layers(torch.cat(inputs, dim=1)) / self.temperature


@dataclass(frozen=True, eq=False)
class RelationClassifier:
    network: RelationNetwork
    pairs: PairPredictor

    @property
    def labels(self) -> Sequence[str]:
        return self.network.config.labels

    @torch.no_grad()
    def probabilities(self, pairs: Sequence[Pair]) -> np.ndarray:
        """(pairs, labels)"""
        found = np.empty((len(pairs), len(self.labels)), np.float32)
        for start in Progress(range(0, len(pairs), _BATCH), desc="Labelling pairs"):
            batch = slice(start, start + _BATCH)
            found[batch] = self.network(features(self.pairs, pairs[batch])).softmax(dim=1).cpu().numpy()
        return found
