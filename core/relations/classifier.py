"""Names the relation of any pair, from its word vectors, its pair embedding and its spelling."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from os.path import commonprefix
from pathlib import Path
from typing import Self

import numpy as np
import torch
from relata.core.devices import device_of
from relata.core.pairs.baselines import Pair
from relata.core.pairs.predictor import PairPredictor
from relata.core.progress import Progress
from relata.core.relations.labels import inverse
from relata.core.weights import load_model, save_model
from torch import Tensor, nn

_NEGATING = ("un", "in", "im", "ir", "il", "non", "dis", "de", "anti", "a", "mis")
_HINTS = 8
_PAIR_SCALE = 20.0
_BATCH = 4096


def _hints(a: str, b: str, rows: dict[str, int]) -> list[float]:
    """Broader words are commoner, compounds end in their hypernym, and opposites often differ by an affix."""
    rarity = [np.log1p(rows.get(word, len(rows))) - 9.5 for word in (a, b)]
    shorter = min(len(a), len(b))
    ends = [len(commonprefix(words)) / shorter for words in ([a, b], [a[::-1], b[::-1]])]  # noqa: RUF071
    negates = b.endswith(a) and b.removesuffix(a) in _NEGATING
    return [*rarity, *ends, b.endswith(a), b.startswith(a), negates, b.endswith("less") and not a.endswith("less")]


def features(model: PairPredictor, pairs: Sequence[Pair]) -> Tensor:
    """(pairs, 2, width): for each direction, its first word's vector, its half of the embedding, and hints."""
    a, b = model.inputs([a for a, _ in pairs]), model.inputs([b for _, b in pairs])
    with torch.no_grad():
        halves = _PAIR_SCALE * model.encoder.embed(a, b).view(len(pairs), 2, -1)
    rows = model.vectors.rows
    hints = torch.tensor(
        [[_hints(x, y, rows), _hints(y, x, rows)] for x, y in pairs], dtype=torch.float, device=a.device
    )
    return torch.cat([torch.stack([a, b], dim=1), halves, 3 * hints], dim=-1)


@dataclass(frozen=True)
class ClassifierConfig:
    labels: Sequence[str]
    has_inverses: bool = False  # whether swapping the words must swap hypernym and hyponym, and so on
    word_dim: int = 300
    pair_dim: int = 600
    hidden_dim: int = 256
    dropout: float = 0.5
    word_dropout: float = 0.7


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
        self.inverses = (
            [config.labels.index(inverse(label)) for label in config.labels] if config.has_inverses else None
        )
        self.register_buffer("temperature", torch.ones(()))

    def _one_way(self, first: Tensor, second: Tensor) -> Tensor:
        dim = self.config.word_dim
        product = first[:, :dim] * second[:, :dim]
        # Heavy dropout on the words' own vectors keeps the network from memorising words.
        words = nn.functional.dropout(
            torch.cat([first[:, :dim], second[:, :dim], product], dim=1), self.config.word_dropout, self.training
        )
        return self.layers(
            torch.cat([0.5 * words, first[:, dim:], second[:, dim:], 15 * product.mean(dim=1, keepdim=True)], dim=1)
        )

    def forward(self, features: Tensor) -> Tensor:  # (batch, 2, width)
        logits = self._one_way(features[:, 0], features[:, 1])
        if self.inverses:
            logits = logits + self._one_way(features[:, 1], features[:, 0])[:, self.inverses]
        return logits / self.temperature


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
        inverses = self.network.inverses
        # Each pair is computed in one order only, so that swapping is exact to the last bit.
        ordered = [min(pair, pair[::-1]) if inverses else pair for pair in pairs]
        rows = {pair: row for row, pair in enumerate(dict.fromkeys(ordered))}
        distinct, found = list(rows), np.empty((len(rows), len(self.labels)), np.float32)
        for start in Progress(range(0, len(distinct), _BATCH), desc="Labelling pairs"):
            batch = slice(start, start + _BATCH)
            found[batch] = self.network(features(self.pairs, distinct[batch])).softmax(dim=1).cpu().numpy()
        found = found[[rows[pair] for pair in ordered]]
        swapped = np.array([pair != used for pair, used in zip(pairs, ordered, strict=True)], bool)
        found[swapped] = found[swapped][:, inverses or slice(None)]
        return found

    def save(self, folder: Path) -> None:
        save_model(folder, self.network, asdict(self.network.config))

    @classmethod
    def load(cls, folder: Path, pairs: PairPredictor) -> Self:
        network = load_model(folder, lambda settings: RelationNetwork(ClassifierConfig(**settings)))
        return cls(network.to(device_of(pairs.encoder)), pairs)
