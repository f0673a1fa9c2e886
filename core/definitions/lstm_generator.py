"""A definition LSTM with its vocabulary: words in, words out."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Self

import numpy as np
import torch
from relata.core.definitions.decoding import Step
from relata.core.definitions.examples import Hypernyms, Request
from relata.core.definitions.lstm import DefinitionLstm, Headwords, LstmConfig, State
from relata.core.definitions.text import UNKNOWN
from relata.core.devices import device_of
from relata.core.vectors import WordVectors, unit
from relata.core.weights import WEIGHTS_FILE, load_weights, save_model
from torch import Tensor

SPECIAL = ("<end>", UNKNOWN)

_LONGEST_SPELLING = 22


def padded(rows: Sequence[Sequence[int]], filler: int, width: int = 1) -> np.ndarray:
    table = np.full((len(rows), max(width, *map(len, rows))), filler, np.int64)
    for target, row in zip(table, rows, strict=True):
        target[: len(row)] = row
    return table


def spellings(words: Sequence[str]) -> np.ndarray:
    """Of a long word, the end, which says more about its kind."""
    letters = [[ord(c) - 96 if "a" <= c <= "z" else 27 for c in word[-_LONGEST_SPELLING:]] for word in words]
    return padded([[28, *word, 29] for word in letters], 0, _LONGEST_SPELLING + 2)


def hypernym_vectors(vectors: WordVectors, hypernyms: Sequence[Hypernyms]) -> np.ndarray:
    """Weighted sums, scaled to the length of a word's own input. Zero for a word with none."""
    sums = np.zeros((len(hypernyms), vectors.dim), np.float32)
    owners = [row for row, weighted in enumerate(hypernyms) for _ in weighted]
    weights = np.array([weight for weighted in hypernyms for _, weight in weighted], np.float32)
    np.add.at(sums, owners, weights[:, None] * vectors.features(name for each in hypernyms for name, _ in each))
    return unit(sums) * np.float32(vectors.dim**0.5)


class LstmGenerator:
    end = 0

    def __init__(self, config: LstmConfig, words: Sequence[str], vectors: WordVectors, device: torch.device) -> None:
        """`words` is the vocabulary, commonest first. Each has a vector."""
        self.words, self.vectors = words, vectors
        self.pieces = [*(None for _ in SPECIAL), *(f" {word}" for word in words)]
        self._rows = {word: row for row, word in enumerate([*SPECIAL, *words])}
        table = np.vstack([np.zeros((len(SPECIAL), vectors.dim), np.float32), vectors.features(words)])
        self.network = DefinitionLstm(config, torch.from_numpy(table)).to(device).eval()
        self._table: Tensor | None = None  # kept once the weights are final

    def tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(device_of(self.network))

    def targets(self, definitions: Sequence[str]) -> np.ndarray:
        unknown = self._rows[UNKNOWN]
        return padded([[*(self._rows.get(word, unknown) for word in d.split()), self.end] for d in definitions], -1)

    def _headwords(self, requests: Sequence[Request]) -> Headwords:
        words = [request.word for request in requests]
        known = [[word for word in request.context.split() if word in self.vectors] for request in requests]
        contexts = np.zeros((len(requests), max(1, *map(len, known)), self.vectors.dim), np.float32)
        for context, its_words in zip(contexts, known, strict=True):
            if its_words:
                context[: len(its_words)] = self.vectors.features(its_words)
        hypernyms = hypernym_vectors(self.vectors, [request.hypernyms for request in requests])
        # A few benchmark words have no vector. They are scored all the same, from their spelling.
        own = np.zeros((len(words), self.vectors.dim), np.float32)
        rows = [row for row, word in enumerate(words) if all(part in self.vectors for part in word.split())]
        own[rows] = self.vectors.features(words[row] for row in rows)
        return Headwords(*map(self.tensor, (own, spellings(words), hypernyms, contexts)))

    def surprisal(self, requests: Sequence[Request], definitions: Sequence[str]) -> Tensor:
        return self.network.read(self._headwords(requests), self.tensor(self.targets(definitions)))[0]

    def start(self, requests: Sequence[Request]) -> tuple[Tensor, Step]:
        table = self.network.table() if self._table is None else self._table
        first, state = self.network.begin(self._headwords(requests))

        def feed(inputs: Tensor, before: State) -> Tensor:
            nonlocal state
            hidden, state = self.network(inputs[:, None], before)
            return self.network.logits(hidden[:, 0], table).log_softmax(dim=1)

        return feed(first, state), lambda rows, tokens: feed(table[tokens], State(*(part[rows] for part in state)))

    def save(self, folder: Path) -> None:
        save_model(folder, self.network, {"config": asdict(self.network.config), "words": " ".join(self.words)})

    @classmethod
    def load(cls, folder: Path, vectors: WordVectors, device: torch.device) -> Self:
        tensors, settings = load_weights(folder / WEIGHTS_FILE)
        generator = cls(LstmConfig(**settings["config"]), settings["words"].split(), vectors, device)
        generator.network.load_state_dict(tensors)
        generator._table = generator.network.table().detach()
        return generator
