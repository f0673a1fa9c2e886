"""Vectors for words and sentences, from a BERT model that was trained to make them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from relata.core.devices import fast_precision
from relata.core.progress import Progress
from relata.core.spans import Span
from relata.core.vectors import unit
from torch import Tensor

_PIECES_AT_ONCE = 4096
_LONGEST_TEXT, _LONGEST_WORD = 96, 16  # pieces
_BULK = 64  # texts


def _batches(lengths: np.ndarray) -> Iterator[np.ndarray]:
    """Rows of one length, which need no padding."""
    for length in np.unique(lengths):
        rows = np.flatnonzero(lengths == length)
        yield from np.array_split(rows, min(-(-len(rows) * length // _PIECES_AT_ONCE), len(rows)))


class SentenceEncoder:
    """`folder` holds a BERT model and its tokenizer.json. Only the first `longest` pieces of a text are read."""

    def __init__(self, folder: Path, device: torch.device, longest: int = _LONGEST_TEXT) -> None:
        from tokenizers import Tokenizer
        from transformers import BertModel
        from transformers.utils import logging

        logging.disable_progress_bar()
        logging.set_verbosity_error()  # it would report the pooling layer, which is left out on purpose
        self._tokenizer, self._device = Tokenizer.from_file(str(folder / "tokenizer.json")), device
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(longest)
        self._model = BertModel.from_pretrained(folder, add_pooling_layer=False, device_map=None)
        torch.nn.Module.to(self._model, device)
        self.dim: int = self._model.config.hidden_size

    def _read(self, encodings: list[Any], title: str) -> Iterator[tuple[np.ndarray, tuple[Tensor, ...]]]:
        """Batches of rows, with their states (rows, pieces, dim) at each layer."""
        batches, is_bulk = list(_batches(np.array(list(map(len, encodings))))), len(encodings) > _BULK
        for rows in Progress(batches, desc=title, disable=not is_bulk):
            pieces = torch.tensor([encodings[row].ids for row in rows], device=self._device)
            with torch.no_grad(), fast_precision(self._device, is_bulk):
                layers = self._model(pieces, output_hidden_states=True).hidden_states
            yield rows, layers

    def means(self, texts: Sequence[str], title: str = "Encoding texts") -> np.ndarray:
        """The mean of each text's last hidden states."""
        vectors = np.empty((len(texts), self.dim), np.float32)
        for rows, layers in self._read(self._tokenizer.encode_batch(list(texts)), title):
            vectors[rows] = layers[-1].float().mean(dim=1).cpu().numpy()
        return vectors

    def in_context(self, texts: Sequence[str], spans: Sequence[Sequence[Span]]) -> np.ndarray:
        """(spans, 3, dim): each span's states two thirds of the way up and at the top, and its text's vector.

        A span past the pieces that are read has zeros for its own states.
        """
        encodings, starts = self._tokenizer.encode_batch(list(texts)), np.cumsum([0, *map(len, spans)])
        found = np.empty((starts[-1], 3, self.dim), np.float16)
        for rows, layers in self._read(encodings, "Reading sentences"):
            middle, top = (layers[depth].float().cpu().numpy() for depth in (2 * len(layers) // 3, -1))
            for place, row in enumerate(rows):
                pieces, wanted = np.array(encodings[row].offsets), np.array(spans[row]).reshape(-1, 1, 2)
                inside = (pieces[:, 1] > wanted[..., 0]) & (pieces[:, 0] < wanted[..., 1])  # (spans, pieces)
                parts = (inside @ middle[place], inside @ top[place], np.ones_like(inside) @ top[place])
                found[starts[row] : starts[row + 1]] = unit(np.stack(parts, axis=1))
        return found

    def encode(self, texts: Sequence[str], title: str = "Encoding texts") -> np.ndarray:
        """A unit vector for each text."""
        return unit(self.means(texts, title))


def encode_words(folder: Path, words: Sequence[str], device: torch.device) -> np.ndarray:
    return SentenceEncoder(folder, device, _LONGEST_WORD).means(words, "Encoding words")
