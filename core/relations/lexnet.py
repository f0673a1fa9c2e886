"""LexNET, LexNET_h and LexNET_Pair (thesis §3.6), and an MLP on word vectors, as one model with switches."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

_EDGE_DIMS = (50, 4, 5, 1)  # lemma, part of speech, label, direction
_PATH_DIM = 60
_LEARNED_DIM = 50


@dataclass(frozen=True)
class LexNetConfig:
    paths: bool = True
    pair: bool = False
    hidden_dim: int = 0
    interactions: bool = False  # a⊙b and |a−b|
    learned_words: bool = True  # the thesis updates its word vectors, which lets it memorise words
    dropout: float = 0.2
    input_dropout: float = 0.0  # on all that the hidden layer reads


LEXNETS = {
    "MLP": LexNetConfig(paths=False, hidden_dim=256, interactions=True, learned_words=False),
    "LexNET": LexNetConfig(),
    "LexNET_h": LexNetConfig(hidden_dim=60),
    "LexNET_Pair": LexNetConfig(pair=True),
}
EVERYTHING = LexNetConfig(pair=True, hidden_dim=256, interactions=True, input_dropout=0.3)  # for the fused models


@dataclass(frozen=True)
class PathBatch:
    """Each distinct path of a batch once."""

    edges: Tensor  # (paths, time, 4)
    lengths: Tensor  # (paths,)
    weights: Tensor  # (batch, paths): each row has one pair's frequencies, summing to 1


class PathEncoder(nn.Module):
    def __init__(self, symbols: list[int], dropout: float) -> None:
        super().__init__()
        self.embeddings = nn.ModuleList(nn.Embedding(size, dim) for size, dim in zip(symbols, _EDGE_DIMS, strict=True))
        self.dropout = nn.Dropout(dropout)
        self.lstm = nn.LSTM(sum(_EDGE_DIMS), _PATH_DIM, num_layers=2, batch_first=True)

    def forward(self, paths: PathBatch) -> Tensor:
        """Eqs. 3.7 to 3.9."""
        edges = torch.cat([embed(paths.edges[..., part]) for part, embed in enumerate(self.embeddings)], dim=-1)
        states = self.lstm(self.dropout(edges))[0]
        return paths.weights @ states[torch.arange(len(states)), paths.lengths - 1]


class LexNet(nn.Module):
    def __init__(self, config: LexNetConfig, words: Tensor, symbols: list[int], pair_dim: int, classes: int) -> None:
        super().__init__()
        self.config, self.words = config, words
        self.learned = nn.Embedding.from_pretrained(
            torch.zeros(len(words), _LEARNED_DIM * config.learned_words), freeze=False
        )
        self.paths = PathEncoder(symbols, config.dropout) if config.paths else None
        width = words.shape[1] * (4 if config.interactions else 2) + 2 * self.learned.embedding_dim
        width += _PATH_DIM * config.paths + pair_dim * config.pair
        hidden = [nn.Linear(width, config.hidden_dim), nn.GELU()] if config.hidden_dim else []
        self.output = nn.Sequential(*hidden, nn.Linear(config.hidden_dim or width, classes))

    def forward(self, a: Tensor, b: Tensor, paths: PathBatch | None, pair: Tensor) -> Tensor:
        """Eqs. 3.10, 3.11 and 3.13. `a` and `b` are rows of `words`."""
        x, y = self.words[a], self.words[b]
        parts = [x, y]
        if self.config.interactions:
            parts += [x * y, (x - y).abs()]
        if self.config.learned_words:
            parts += [self.learned(a), self.learned(b)]
        if self.paths:
            parts.append(self.paths(paths))
        if self.config.pair:
            parts.append(pair)
        return self.output(nn.functional.dropout(torch.cat(parts, dim=-1), self.config.input_dropout, self.training))
