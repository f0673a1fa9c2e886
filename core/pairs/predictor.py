"""A trained pair model, ready for any two words with vectors."""

import gzip
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import torch
from relata.core.devices import device_of
from relata.core.pairs.baselines import Pair
from relata.core.pairs.model import PairEncoder, PairEncoderConfig
from relata.core.patterns import Pattern
from relata.core.vectors import WordVectors
from relata.core.weights import WEIGHTS_FILE, load_weights, save_weights
from torch import Tensor

_BATCH = 4096


@dataclass(frozen=True, eq=False)
class PairPredictor:
    vectors: WordVectors
    encoder: PairEncoder
    patterns: Sequence[Pattern]  # each followed by its mirror image
    pattern_vectors: Tensor
    log_counts: Tensor  # of the patterns, in the training corpus
    own_words: Sequence[str] = ()  # whose vectors the recipe trained or shrank
    word_inputs: Tensor | None = None  # a row for each of those

    @cached_property
    def _own_rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.own_words)}

    @property
    def embedding_dim(self) -> int:
        config = self.encoder.config
        return 2 * (config.output_dim + config.relations + config.teacher_dim)

    def inputs(self, terms: Sequence[str]) -> Tensor:
        if self.word_inputs is not None and self.word_inputs.shape[1] != self.vectors.dim:
            rows = ([self._own_rows[word] for word in term.split()] for term in terms)
            return torch.stack([self.word_inputs[words].mean(dim=0) for words in rows])
        inputs = torch.from_numpy(self.vectors.features(terms)).to(device_of(self.encoder))
        if self.word_inputs is not None:
            own = torch.tensor([self._own_rows.get(term, -1) for term in terms], dtype=torch.long, device=inputs.device)
            inputs[own >= 0] = self.word_inputs[own[own >= 0]]
        return inputs

    def _sides(self, pairs: Sequence[Pair]) -> tuple[Tensor, Tensor]:
        return self.inputs([a for a, _ in pairs]), self.inputs([b for _, b in pairs])

    @torch.no_grad()
    def embed(self, pairs: Sequence[Pair], read: np.ndarray | None = None) -> np.ndarray:
        """The pair embeddings v(a, b), one row each. `read` is as for `PairEncoder.embed`."""
        embeddings = np.empty((len(pairs), self.embedding_dim), np.float32)
        for start in range(0, len(pairs), _BATCH):
            batch = slice(start, start + _BATCH)
            live = (
                None if read is None else torch.tensor(read[batch], dtype=torch.float, device=device_of(self.encoder))
            )
            embeddings[batch] = self.encoder.embed(*self._sides(pairs[batch]), live).cpu().numpy()
        return embeddings

    @torch.no_grad()
    def hidden(self, pairs: Sequence[Pair]) -> Tensor:
        """h(a, b), one row each."""
        return self.encoder(*self._sides(pairs))

    def affinities(self, pairs: Sequence[Pair]) -> Tensor:
        """h(a, b)·v_p for every pattern: (pairs, patterns)."""
        return self.hidden(pairs) @ self.pattern_vectors.T

    def save(self, folder: Path) -> None:
        tensors = self.encoder.state_dict(prefix="encoder.")
        tensors |= {"pattern_vectors": self.pattern_vectors, "log_counts": self.log_counts}
        if self.word_inputs is not None:
            tensors["word_inputs"] = self.word_inputs
        save_weights(folder / WEIGHTS_FILE, tensors, asdict(self.encoder.config) | {"own_words": list(self.own_words)})
        self.vectors.save_terms(folder)
        patterns = json.dumps([pattern.to_json() for pattern in self.patterns[::2]])
        (folder / "patterns.json.gz").write_bytes(gzip.compress(patterns.encode(), mtime=0))

    @classmethod
    def load(cls, folder: Path, vectors: WordVectors, device: torch.device) -> Self:
        tensors, settings = load_weights(folder / WEIGHTS_FILE)
        tensors = {name: tensor.to(device) for name, tensor in tensors.items()}
        own_words = settings.pop("own_words", ())
        encoder = PairEncoder(PairEncoderConfig(**settings)).to(device).eval()
        encoder.load_state_dict({name: tensors[f"encoder.{name}"] for name in encoder.state_dict()})
        stored = json.loads(gzip.decompress((folder / "patterns.json.gz").read_bytes()))
        patterns = [form for pattern in map(Pattern.from_json, stored) for form in (pattern, pattern.mirrored())]
        table, counts = tensors["pattern_vectors"], tensors["log_counts"]
        return cls(vectors, encoder, patterns, table, counts, own_words, tensors.get("word_inputs"))
