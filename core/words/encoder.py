"""Turns definitions into a CPAE's inputs, and a trained CPAE into embeddings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np
import torch
from relata.core.devices import device_of, fast_precision
from relata.core.lang.english import STOP_WORDS
from relata.core.pairs.predictor import PairPredictor
from relata.core.progress import Progress
from relata.core.weights import load_model, save_model
from relata.core.words.cpae import Cpae, CpaeConfig
from torch import Tensor

Entry = tuple[str, Sequence[str]]  # a headword, and the tokens of its definition

_PAIR_SCALE = 12.0  # gives a pair embedding half the spread of a word vector
_PAIRS_AT_ONCE = 2048
_ENTRIES_AT_ONCE = 4000
_BATCH = 128


class EntryTensors:
    """Entries as tensors. Each distinct word, and each distinct pair, is embedded once."""

    def __init__(self, entries: Sequence[Entry], pairs: PairPredictor, with_pairs: bool, bulk: bool = False) -> None:
        """`bulk` trades the third decimal place for four times the speed, where the processor can."""
        self.counts = Counter(token for _, tokens in entries for token in tokens)
        self.words = list(dict.fromkeys([*(word for word, _ in self.counts.most_common()), *(h for h, _ in entries)]))
        number = {word: position for position, word in enumerate(self.words)}
        self.features = pairs.inputs(self.words)
        device = self.features.device
        self.lengths = np.array([len(tokens) for _, tokens in entries])
        self.headwords = torch.tensor([number[headword] for headword, _ in entries], device=device)
        self._starts = np.cumsum(self.lengths) - self.lengths
        self._tokens = torch.tensor([number[token] for _, tokens in entries for token in tokens], device=device)
        self._pairs = self._embed_pairs(pairs, bulk) if with_pairs else None

    @torch.no_grad()
    def _embed_pairs(self, pairs: PairPredictor, bulk: bool) -> tuple[Tensor, Tensor]:
        """A table of pair embeddings, and each token's row in it."""
        size, device = len(self.words), self.features.device
        owners = self.headwords.repeat_interleave(torch.from_numpy(self.lengths).to(device))
        is_stop = torch.tensor([word in STOP_WORDS for word in self.words], device=device)
        keys, rows = (owners * size + self._tokens).masked_fill(is_stop[self._tokens], -1).unique(return_inverse=True)
        table = torch.empty(len(keys), pairs.embedding_dim, dtype=torch.half, device=device)
        with fast_precision(device, bulk):
            for part, out in zip(keys.split(_PAIRS_AT_ONCE), table.split(_PAIRS_AT_ONCE), strict=True):
                out.copy_(_PAIR_SCALE * pairs.encoder.embed(self.features[part // size], self.features[part % size]))
        table[keys < 0] = 0
        return table, rows

    def batch(self, entries: np.ndarray) -> tuple[Tensor, Tensor, Tensor]:
        """Inputs (batch, time, dim), and the mask and word numbers (batch, time) of the tokens."""
        steps = np.arange(self.lengths[entries].max())
        mask = steps < self.lengths[entries, None]
        positions = torch.from_numpy(self._starts[entries, None] + steps * mask).to(self.features.device)
        tokens = self._tokens[positions]
        inputs = self.features[tokens]
        if self._pairs:
            table, rows = self._pairs
            inputs = torch.cat([inputs, table[rows[positions]]], dim=-1)
        return inputs, torch.from_numpy(mask).to(inputs.device), tokens

    @torch.no_grad()
    def encode(self, model: Cpae, entries: np.ndarray, bulk: bool) -> Tensor:
        """h_def of the entries, batched by length so that little is padding."""
        order = np.argsort(self.lengths[entries], kind="stable")
        with fast_precision(device_of(model), bulk):
            parts = [model(*self.batch(part)[:2]) for part in np.array_split(entries[order], -(-len(order) // _BATCH))]
        return torch.cat(parts).float()[np.argsort(order)]


@dataclass(frozen=True, eq=False)
class DefinitionEncoder:
    model: Cpae
    pairs: PairPredictor

    def _definitions(self, entries: Sequence[Entry], bulk: bool = False) -> EntryTensors:
        return EntryTensors(entries, self.pairs, bool(self.model.config.pair_dim), bulk)

    def embed(self, entries: Sequence[Entry], bulk: bool = False) -> np.ndarray:
        embeddings = np.empty((len(entries), self.model.config.word_dim), np.float32)
        for start in Progress(range(0, len(entries), _ENTRIES_AT_ONCE), desc="Encoding definitions"):
            part = entries[start : start + _ENTRIES_AT_ONCE]
            encoded = self._definitions(part, bulk).encode(self.model, np.arange(len(part)), bulk)
            embeddings[start : start + len(part)] = self.model.whiten(encoded).cpu().numpy()
        return embeddings

    @torch.no_grad()
    def embed_prefixes(self, entry: Entry) -> np.ndarray:
        """The embedding after each token. The last is the definition's."""
        inputs = self._definitions([entry]).batch(np.array([0]))[0]
        return self.model.whiten(self.model.prefixes(inputs[0])).cpu().numpy()

    def save(self, folder: Path) -> None:
        save_model(folder, self.model, asdict(self.model.config))

    @classmethod
    def load(cls, folder: Path, pairs: PairPredictor) -> Self:
        model = load_model(folder, lambda settings: Cpae(CpaeConfig(**settings)))
        return cls(model.to(device_of(pairs.encoder)), pairs)
