"""Gives a vector to a pattern that a user types, whether or not the model's table has it."""

import re
from pathlib import Path
from typing import Self

import numpy as np
import torch
from rapidfuzz import fuzz, process
from relata.core.devices import device_of
from relata.core.errors import UserError, quoted
from relata.core.lang import language
from relata.core.pairs.model import SequenceEncoder
from relata.core.pairs.predictor import PairPredictor
from relata.core.text import normalise
from relata.core.vectors import WordVectors
from relata.core.weights import load_weights, save_weights
from torch import Tensor, nn

LONGEST_PATTERN = 12
TYPED_PATTERNS_FILE = "typed-patterns.safetensors"


def pattern_words(text: str, vectors: WordVectors) -> list[str]:
    """The words of a typed pattern, with its slots as "X" and "Y"."""
    text = normalise(text[:1000]).lower().replace("’", "'")
    words = [word.upper() if word in ("x", "y") else word for word in re.findall(r"'s\b|\w+|[,-]", text)]
    if words.count("X") != 1 or words.count("Y") != 1:
        raise UserError('A pattern needs one X and one Y, as in "X is made of Y".')
    if len(words) > LONGEST_PATTERN:
        raise UserError(f"A pattern can have at most {LONGEST_PATTERN} words. Shorten it.")
    for word in words:
        if word not in ("X", "Y") and word not in vectors:
            raise UserError(f"No vector for {quoted(word)} in the pattern. Check its spelling.")
    return words


def nearest_known(text: str, model: PairPredictor) -> tuple[Tensor, list[str]]:
    """For a model with no encoder of its own: the table's pattern that is spelled most like this one, with a note."""
    typed = re.sub(r"\s", "", normalise(text[:1000])).upper()
    if typed.count("X") != 1 or typed.count("Y") != 1:
        raise UserError('A pattern needs one X and one Y, as in "XなどのY".')
    spellings = ["".join(pattern.words).upper() for pattern in model.patterns]
    [(spelling, _, row)] = process.extract(typed, spellings, scorer=fuzz.ratio, limit=1)
    known = language(model.vectors.lang).gap.join(model.patterns[row].words)
    note = f"This model does not know that pattern, so it uses the nearest that it does: {known}."
    return model.pattern_vectors[row], [] if spelling == typed else [note]


class TypedPatterns(nn.Module):
    """A BiLSTM over a pattern's words, trained to reproduce the pair model's table."""

    scale: Tensor  # of the table's vectors; the network learns them at unit variance

    def __init__(self, model: PairPredictor) -> None:
        super().__init__()
        self._vectors = model.vectors
        self.encoder = SequenceEncoder(model.vectors.dim + 2, model.encoder.config.output_dim, bidirectional=True)
        self.register_buffer("scale", torch.ones(()))
        self.to(device_of(model.encoder))

    def inputs(self, words: list[str]) -> Tensor:
        inputs = np.zeros((len(words), self._vectors.dim + 2), np.float32)
        known = [position for position, word in enumerate(words) if word in self._vectors]
        inputs[known, 2:] = self._vectors.features(words[position] for position in known)
        inputs[words.index("X"), 0] = inputs[words.index("Y"), 1] = self._vectors.dim**0.5
        return torch.from_numpy(inputs)

    def encode(self, inputs: list[Tensor]) -> Tensor:
        padded = nn.utils.rnn.pad_sequence(inputs, batch_first=True).to(device_of(self))
        return self.encoder(padded, torch.tensor([len(sequence) for sequence in inputs]))

    @torch.no_grad()
    def forward(self, words: list[str]) -> Tensor:
        return self.encode([self.inputs(words)])[0] * self.scale

    def save(self, folder: Path) -> None:
        save_weights(folder / TYPED_PATTERNS_FILE, self.state_dict(), {})

    @classmethod
    def load(cls, folder: Path, model: PairPredictor) -> Self:
        encoder = cls(model)
        encoder.load_state_dict(load_weights(folder / TYPED_PATTERNS_FILE)[0])
        return encoder.eval()
