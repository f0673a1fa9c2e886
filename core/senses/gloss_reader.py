"""Takes what a sentence encoder makes of a description, or of a word in its sentence, to the gloss vectors' space."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

SCALE = 20  # of a cosine, as a logit


class Sense(NamedTuple):
    synset: str
    rank: int  # among the word's senses with that part of speech
    rarity: float  # the same, with names and minor parts of speech put later


def sense_priors(senses: Sequence[Sense]) -> np.ndarray:
    """What `GlossReader.logits` reads of how usual each is."""
    return np.array([(np.log1p(s.rank), s.rank == 0, s.rarity - s.rank) for s in senses], np.float32)


class Correction(nn.Sequential):
    """What to add to a unit vector, from some that are joined. It starts at nothing."""

    def __init__(self, dim: int, joined: int, hidden: int, dropout: float) -> None:
        last = nn.Linear(hidden, dim)
        super().__init__(nn.Dropout(dropout / 2), nn.Linear(joined * dim, hidden), nn.GELU(), nn.Dropout(dropout), last)
        last.weight.data.zero_(), last.bias.data.zero_()
        self._scale = dim**0.5

    def forward(self, vectors: Tensor) -> Tensor:
        return super().forward(vectors * self._scale) / self._scale


class GlossReader(nn.Module):
    def __init__(self, dim: int) -> None:
        super().__init__()
        self.of_word, self.of_description = Correction(dim, 3, 768, 0.3), Correction(dim, 1, 256, 0.5)
        self.priors = nn.Parameter(torch.tensor([-1.0, 0, -0.5]))

    def word(self, states: Tensor) -> Tensor:
        """From `SentenceEncoder.in_context`."""
        return normalize(states[:, 1:].mean(dim=1) + self.of_word(states.flatten(1)))

    def description(self, vectors: Tensor) -> Tensor:
        return normalize(vectors + self.of_description(vectors))

    def logits(self, words: Tensor, senses: Tensor, priors: Tensor) -> Tensor:
        """For each word's senses, from their vectors (words, senses, dim) and their `sense_priors`."""
        return SCALE * (words[:, None] * senses).sum(dim=2) + priors @ self.priors
