"""The `fused` word model: one half says how similar two words are, and the other how related."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np
import torch
from relata.core.devices import device_of
from relata.core.vectors import WordVectors, unit
from relata.core.weights import load_model, save_model
from torch import Tensor, nn
from torch.nn.functional import normalize

_WORDS_AT_ONCE = 4096


@dataclass(frozen=True)
class FusedWordsConfig:
    word_dim: int = 300
    hidden_dim: int = 1024
    similar_dim: int = 256
    output_dim: int = 300
    dropout: float = 0.3
    similar_share: float = 0.6  # of the joined cosine
    definition_share: float = 0.4  # of the related half's cosine


def fused_inputs(vectors: WordVectors, terms: Sequence[str], definitions: np.ndarray) -> np.ndarray:
    """Each term's vector beside its definition's embedding, on one scale. A definition of NaN becomes zeros."""
    return np.hstack([vectors.features(terms), unit(np.nan_to_num(definitions)) * np.float32(vectors.dim**0.5)])


def _joined(first: Tensor, second: Tensor, share: float) -> Tensor:
    """Unit vectors whose cosine is `share` of the second parts' and the rest of the first parts'."""
    return normalize(torch.cat([(1 - share) ** 0.5 * normalize(first), share**0.5 * normalize(second)], dim=1))


class FusedWords(nn.Module):
    """Reads a word's vector and its definition's embedding, which is zero if it has none, and nothing else."""

    projection: Tensor

    def __init__(self, config: FusedWordsConfig) -> None:
        super().__init__()
        self.config = config
        self.network = nn.Sequential(
            nn.Dropout(config.dropout),
            nn.Linear(2 * config.word_dim, config.hidden_dim),
            nn.GELU(),
            nn.Linear(config.hidden_dim, config.similar_dim),
        )
        self.register_buffer("projection", torch.eye(2 * config.word_dim + config.similar_dim, config.output_dim))

    def similar(self, inputs: Tensor) -> Tensor:  # (batch, 2 * word_dim)
        return normalize(self.network(inputs).float())

    def related(self, inputs: Tensor) -> Tensor:
        vectors, definitions = inputs.chunk(2, dim=1)
        return _joined(vectors, definitions, self.config.definition_share)

    def halves(self, inputs: Tensor) -> Tensor:
        return _joined(self.related(inputs), self.similar(inputs), self.config.similar_share)

    def forward(self, inputs: Tensor) -> Tensor:
        return normalize(self.halves(inputs) @ self.projection)

    @torch.no_grad()
    def fit_projection(self, inputs: Tensor) -> None:
        """Keeps the directions that hold most of these words' cosines."""
        halves = self.halves(inputs)
        self.projection = torch.linalg.eigh(halves.T @ halves).eigenvectors[:, -self.config.output_dim :]

    @torch.no_grad()
    def embed(self, inputs: np.ndarray, part: str = "fused") -> np.ndarray:
        """`part` is fused, or one of its halves: similar or related."""
        layer = {"fused": self.forward, "similar": self.similar, "related": self.related}[part]
        batches = torch.from_numpy(inputs).split(_WORDS_AT_ONCE)
        return torch.cat([layer(batch.to(device_of(self))).cpu() for batch in batches]).numpy()

    def save(self, folder: Path) -> None:
        save_model(folder, self, asdict(self.config))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return load_model(folder, lambda settings: cls(FusedWordsConfig(**settings)))
