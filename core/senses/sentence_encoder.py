"""Vectors for words, from a BERT model that was trained to make them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from relata.core.devices import fast_precision
from relata.core.progress import Progress

_PIECES_AT_ONCE = 4096
_LONGEST_WORD = 16  # pieces
_BULK = 64  # words


def _batches(lengths: np.ndarray) -> Iterator[np.ndarray]:
    """Rows of one length, which need no padding."""
    for length in np.unique(lengths):
        rows = np.flatnonzero(lengths == length)
        yield from np.array_split(rows, min(-(-len(rows) * length // _PIECES_AT_ONCE), len(rows)))


def encode_words(folder: Path, words: Sequence[str], device: torch.device) -> np.ndarray:
    """The mean of each word's last hidden states. `folder` holds a BERT model and its tokenizer.json."""
    from tokenizers import Tokenizer
    from transformers import BertModel
    from transformers.utils import logging

    logging.disable_progress_bar()
    logging.set_verbosity_error()  # it would report the pooling layer, which is left out on purpose
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_LONGEST_WORD)
    model = BertModel.from_pretrained(folder, add_pooling_layer=False, device_map=None)
    torch.nn.Module.to(model, device)
    encodings, is_bulk = tokenizer.encode_batch(list(words)), len(words) > _BULK
    batches = list(_batches(np.array(list(map(len, encodings)))))
    vectors = np.empty((len(words), model.config.hidden_size), np.float32)
    for rows in Progress(batches, desc="Encoding words", disable=not is_bulk):
        pieces = torch.tensor([encodings[row].ids for row in rows], device=device)
        with torch.no_grad(), fast_precision(device, is_bulk):
            states = model(pieces).last_hidden_state
        vectors[rows] = states.float().mean(dim=1).cpu().numpy()
    return vectors
