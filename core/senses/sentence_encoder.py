"""Vectors for words and sentences, from a BERT model that was trained to make them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from relata.core.devices import fast_precision
from relata.core.progress import Progress
from relata.core.vectors import unit

_PIECES_AT_ONCE = 4096
_LONGEST_TEXT = 128  # pieces
_LONGEST_WORD = 16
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

    def _states(self, pieces: list[list[int]], is_bulk: bool) -> torch.Tensor:  # (texts, pieces, dim)
        with torch.no_grad(), fast_precision(self._device, is_bulk):
            return self._model(torch.tensor(pieces, device=self._device)).last_hidden_state.float().cpu()

    def means(self, texts: Sequence[str], title: str = "Encoding texts") -> np.ndarray:
        """The mean of each text's last hidden states."""
        pieces = [encoding.ids for encoding in self._tokenizer.encode_batch(list(texts))]
        batches, is_bulk = list(_batches(np.array([len(ids) for ids in pieces]))), len(texts) > _BULK
        vectors = np.empty((len(texts), self.dim), np.float32)
        for rows in Progress(batches, desc=title, disable=not is_bulk):
            vectors[rows] = self._states([pieces[row] for row in rows], is_bulk).mean(dim=1).numpy()
        return vectors

    def encode(self, texts: Sequence[str], title: str = "Encoding texts") -> np.ndarray:
        """A unit vector for each text."""
        return unit(self.means(texts, title))


def encode_words(folder: Path, words: Sequence[str], device: torch.device) -> np.ndarray:
    return SentenceEncoder(folder, device, _LONGEST_WORD).means(words, "Encoding words")
