"""Word vectors from a multilingual sentence encoder, which has one for any string."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from relata.core.devices import fast_precision
from relata.core.progress import Progress

_BATCH = 512
_LONGEST = 16  # pieces


@torch.no_grad()
def encode_words(folder: Path, words: Sequence[str], device: torch.device) -> np.ndarray:
    """The mean of each word's last hidden states. `folder` holds a BERT model and its tokenizer.json."""
    from tokenizers import Tokenizer
    from transformers import BertModel

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_LONGEST)
    pieces = [encoding.ids for encoding in tokenizer.encode_batch(list(words))]
    del tokenizer
    model = BertModel.from_pretrained(folder, add_pooling_layer=False, device_map=None)
    torch.nn.Module.to(model, device)
    lengths = np.array([len(ids) for ids in pieces])
    # Words of one length need no padding.
    groups = (np.flatnonzero(lengths == length) for length in np.unique(lengths))
    batches = [batch for rows in groups for batch in np.array_split(rows, -(-len(rows) // _BATCH))]
    vectors = np.empty((len(words), model.config.hidden_size), np.float32)
    with fast_precision(device):
        for rows in Progress(batches, desc="Encoding words"):
            states = model(torch.tensor([pieces[row] for row in rows], device=device)).last_hidden_state
            vectors[rows] = states.float().mean(dim=1).cpu().numpy()
    return vectors
