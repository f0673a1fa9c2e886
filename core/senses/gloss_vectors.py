"""A vector for each synset of a wordnet, from what a sentence encoder makes of its words and gloss."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import torch
from relata.core.senses.quantised import Quantised
from relata.core.vectors import unit
from relata.core.wordnet import POS_CODES
from scipy import sparse
from torch import Tensor

CONTRAST = 0.4  # chosen on dev

_WORDS_READ = 3
_PARTS = ("codes", "centroids", "rotation")


def gloss_text(words: Sequence[str], gloss: str) -> str:
    """It names nothing that the synset is linked to, so that links can be withheld from the model."""
    return f"{', '.join(words[:_WORDS_READ])}: {gloss}"


def link_matrix(edges: np.ndarray, size: int) -> sparse.csr_array:
    """1 wherever a link runs either way."""
    both_ways = np.unique(np.vstack([edges, edges[:, ::-1]]), axis=0).T
    return sparse.csr_array((np.ones(both_ways.shape[1], np.float32), tuple(both_ways)), shape=(size, size))


def smoothed(vectors: np.ndarray, edges: np.ndarray, share: float) -> np.ndarray:
    """Each moved towards the mean of those that it is linked to."""
    links = link_matrix(edges, len(vectors))
    return unit(vectors + share * (links @ vectors) / links.sum(axis=1).clip(min=1)[:, None])


def contrasted(cosines: np.ndarray, sense: int, contrast: float) -> np.ndarray:
    """From each of a word's senses to every synset: one sense's, less a share of the highest of the others'."""
    return cosines[sense] - contrast * np.delete(cosines, sense, axis=0).max(axis=0, initial=0)


@dataclass(frozen=True, eq=False)
class GlossVectors:
    synsets: list[str]  # as WordNet 3.0 numbers them
    packed: Quantised

    @cached_property
    def rows(self) -> dict[str, int]:
        return {synset: row for row, synset in enumerate(self.synsets)}

    @cached_property
    def _lengths(self) -> np.ndarray:
        return self.packed.lengths()

    def __call__(self, synsets: Sequence[str]) -> np.ndarray:
        """Unit vectors, and zeros for a synset that it lacks."""
        rows = np.array([self.rows.get(synset, -1) for synset in synsets], np.int64)
        return unit(self.packed[rows]) * (rows >= 0)[:, None]

    def cosines(self, query: np.ndarray) -> np.ndarray:
        """Of every synset."""
        return self.packed @ unit(query) / self._lengths

    def tensors(self) -> dict[str, Tensor]:
        numbers = [int(synset[:-2]) * len(POS_CODES) + POS_CODES.index(synset[-1]) for synset in self.synsets]
        arrays = {"synsets": np.array(numbers, np.int32)} | {part: getattr(self.packed, part) for part in _PARTS}
        return {name: torch.from_numpy(array) for name, array in arrays.items()}

    @classmethod
    def from_tensors(cls, tensors: dict[str, Tensor]) -> Self:
        numbers = (divmod(number, len(POS_CODES)) for number in tensors["synsets"].tolist())
        synsets = [f"{offset:08}-{POS_CODES[pos]}" for offset, pos in numbers]
        return cls(synsets, Quantised(*(tensors[part].numpy() for part in _PARTS)))
