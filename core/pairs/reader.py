"""What RoBERTa makes of a pair when it reads the two words in a few masked sentences."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np
import torch
from relata.core.devices import device_of, fast_precision
from relata.core.pairs.baselines import Pair
from relata.core.progress import Progress
from relata.core.weights import load_weights, save_weights
from torch import Tensor, nn
from torch.nn.functional import normalize

READER_FILE = "reader.safetensors"
_LONGEST_TERM = 12  # pieces
_PAIRS_AT_ONCE = {"cpu": 32, "cuda": 2048}
_START, _PAD, _END = range(3)
_A, _B, _MASK = range(1, 4)
_OPENING_A = 4  # a word with no space before it has other pieces


@dataclass(frozen=True)
class ReaderConfig:
    prompts: Sequence[str] = ("{a} is the <mask> of {b}", "Something {a} is <mask> {b}.")
    layers: int = 16
    dim: int = 256


class PairReader(nn.Module):
    """For each prompt, the masks' state and the difference of the words' states; then their principal components."""

    centre: Tensor
    scale: Tensor
    components: Tensor

    def __init__(self, folder: Path, config: ReaderConfig) -> None:
        """`folder` holds RoBERTa and its tokenizer.json."""
        from tokenizers import Tokenizer
        from transformers import RobertaModel, logging

        super().__init__()
        logging.set_verbosity_error()  # it would list the upper layers, which are left out on purpose
        logging.disable_progress_bar()
        self.config, self._tokenizer = config, Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.model = RobertaModel.from_pretrained(folder, num_hidden_layers=config.layers, add_pooling_layer=False)
        self.width = 2 * len(config.prompts) * self.model.config.hidden_size
        self.register_buffer("centre", torch.zeros(self.width))
        self.register_buffer("scale", torch.ones(self.width))
        self.register_buffer("components", torch.eye(config.dim, self.width))
        self._prompts = [self._segments(prompt) for prompt in config.prompts]

    def _segments(self, prompt: str) -> list[tuple[int, list[int]]]:
        """Each stretch's role, and its pieces unless it is a word of the pair."""
        roles = {"{a}": _OPENING_A, " {a}": _A, " {b}": _B, " <mask>": _MASK}
        stretches = filter(None, re.split("( ?{a}| {b}| <mask>)", prompt))
        segments = [(roles.get(s, 0), self._tokenizer.encode(s, add_special_tokens=False).ids) for s in stretches]
        return [(0, [_START]), *((role, ids[-1:] if role else ids) for role, ids in segments), (0, [_END])]

    def pieces(self, terms: Sequence[str]) -> Tensor:
        """(terms, 2, pieces), padded: after a space, and opening a sentence."""
        spellings = [spelled for term in terms for spelled in (f" {term}", term)]
        encoded = self._tokenizer.encode_batch(spellings, add_special_tokens=False)
        rows = [torch.tensor(encoding.ids[:_LONGEST_TERM]) for encoding in encoded]
        return (
            nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=_PAD)
            .unflatten(0, (-1, 2))
            .to(device_of(self))
        )

    @staticmethod
    def lengths(pieces: Tensor) -> np.ndarray:
        return (pieces != _PAD).sum(dim=(1, 2)).cpu().numpy()

    @staticmethod
    def _filled(segments: list[tuple[int, list[int]]], a: Tensor, b: Tensor) -> Tensor:
        """One prompt's pieces and their roles: (time, batch, 2)."""
        words = {_A: a[:, 0], _OPENING_A: a[:, 1], _B: b[:, 0]}
        parts = [words[role] if role in words else a.new_tensor(ids).expand(len(a), -1) for role, ids in segments]
        roles = [(part != _PAD) * (_A if r == _OPENING_A else r) for (r, _), part in zip(segments, parts, strict=True)]
        return torch.stack([torch.cat(parts, dim=1).T, torch.cat(roles, dim=1).T], dim=-1)

    def states(self, a: Tensor, b: Tensor) -> Tensor:  # (batch, 2, pieces) each
        """Standardised: (batch, width)."""
        prompts = [self._filled(segments, a, b) for segments in self._prompts]
        ids, roles = nn.utils.rnn.pad_sequence(prompts, padding_value=_PAD).flatten(1, 2).permute(2, 1, 0)
        # The words' padding moves to the end of the sentence.
        order = (ids == _PAD).byte().argsort(dim=1, stable=True)[:, : int((ids != _PAD).sum(dim=1).max())]
        ids, roles = ids.gather(1, order), roles.masked_fill(ids == _PAD, 0).gather(1, order)
        states = self.model(ids, attention_mask=ids != _PAD).last_hidden_state.float()
        shares = (normalize((roles == role).float(), p=1)[..., None] for role in (_A, _B, _MASK))
        first, second, mask = ((share * states).sum(dim=1) for share in shares)
        features = torch.cat([mask, second - first], dim=1).view(len(prompts), len(a), -1)
        return (features.transpose(0, 1).flatten(1) - self.centre) / self.scale

    def forward(self, a: Tensor, b: Tensor) -> Tensor:
        """The states in both orders: (batch, 2, width)."""
        return self.states(torch.cat([a, b]), torch.cat([b, a])).unflatten(0, (2, -1)).transpose(0, 1)

    @torch.no_grad()
    def read(self, pairs: Sequence[Pair], reduced: bool = True) -> np.ndarray:
        """(pairs, 2, dim) in float16."""
        features = np.empty((len(pairs), 2, self.config.dim if reduced else self.width), np.float16)
        if not pairs:
            return features
        rows = {term: row for row, term in enumerate(dict.fromkeys(term for pair in pairs for term in pair))}
        pieces, device = self.pieces(list(rows)), device_of(self)
        sides, at_once = np.array([(rows[a], rows[b]) for a, b in pairs]), _PAIRS_AT_ONCE[device.type]
        batches = np.split(self.lengths(pieces)[sides].sum(axis=1).argsort(), range(at_once, len(pairs), at_once))
        with fast_precision(device, len(batches) > 1):  # converting the weights costs more than one batch does
            for batch in Progress(batches, desc="Reading pairs with RoBERTa"):
                states = self(*(pieces[side] for side in sides[batch].T))
                features[batch] = (states @ self.components.T if reduced else states).half().cpu().numpy()
        return features

    def fit(self, pairs: Sequence[Pair]) -> None:
        states = torch.from_numpy(self.read(pairs, reduced=False)).flatten(0, 1).float().to(device_of(self))
        self.centre, self.scale = states.mean(dim=0), states.std(dim=0).clamp(min=1e-3)
        directions = torch.linalg.eigh(torch.cov(((states - self.centre) / self.scale).T)).eigenvectors
        self.components = directions[:, -self.config.dim :].T.flip(0)

    def save(self, folder: Path) -> None:
        save_weights(folder / READER_FILE, dict(self.named_buffers(recurse=False)), asdict(self.config))

    @classmethod
    def load(cls, folder: Path, language_model: Path, device: torch.device) -> Self:
        tensors, settings = load_weights(folder / READER_FILE)
        reader = cls(language_model, ReaderConfig(**settings))
        reader.load_state_dict(tensors, strict=False)
        return reader.to(device).eval()
