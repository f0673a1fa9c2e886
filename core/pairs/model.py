"""NLRA (thesis §3.4): a pair and a pattern are encoded apart, and scored by their dot product."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

import torch
from relata.core.whitening import fit_whitening
from torch import Tensor, nn
from torch.nn.functional import normalize
from torch.nn.utils.rnn import pack_padded_sequence

_NORMS: dict[str, type[nn.Module]] = {"layer": nn.LayerNorm, "batch": nn.BatchNorm1d, "none": nn.Identity}
_ACTIVATIONS: dict[str, type[nn.Module]] = {"gelu": nn.GELU, "tanh": nn.Tanh, "relu": nn.ReLU}


@dataclass(frozen=True)
class PairEncoderConfig:
    word_dim: int = 300
    interaction: Literal["product", "difference", "none"] = "product"
    hidden_dims: Sequence[int] = (1024, 1024)
    output_dim: int = 300
    norm: Literal["layer", "batch", "none"] = "layer"
    activation: Literal["gelu", "tanh", "relu"] = "gelu"
    activate_output: bool = False
    whitening: float = 0.25  # 0 leaves h as it is, and 0.5 gives every direction equal variance
    contrast: float = 1 / 3  # how much of the other direction each half of the embedding gives up
    # What `fused` adds: two more outputs, and their shares of a cosine between embeddings.
    relations: int = 0  # WordNet's
    relation_share: float = 0.0
    teacher_dim: int = 0  # of the language model's features
    teacher_share: float = 0.0


class Outputs(NamedTuple):
    h: Tensor
    relations: Tensor  # logits
    imitation: Tensor  # of the teacher's features


class PairEncoder(nn.Module):
    """h(a, b): maps two word vectors to the patterns likely to join them, with a as X."""

    centre: Tensor
    rotation: Tensor

    def __init__(self, config: PairEncoderConfig) -> None:
        super().__init__()
        self.config = config
        input_dim = config.word_dim * (2 if config.interaction == "none" else 3)
        layers: list[nn.Module] = []
        self._widths = [config.output_dim, config.relations, config.teacher_dim]
        for fan_in, fan_out in pairwise([input_dim, *config.hidden_dims, sum(self._widths)]):
            layers += [nn.Linear(fan_in, fan_out), _NORMS[config.norm](fan_out), _ACTIVATIONS[config.activation]()]
        self.layers = nn.Sequential(*(layers if config.activate_output else layers[:-2]))
        self.register_buffer("centre", torch.zeros(config.output_dim))
        self.register_buffer("rotation", torch.eye(config.output_dim))

    def outputs(self, a: Tensor, b: Tensor) -> Outputs:  # (batch, word_dim) each
        parts = [a, b]
        if self.config.interaction != "none":
            parts.append(a * b if self.config.interaction == "product" else b - a)
        return Outputs(*self.layers(torch.cat(parts, dim=-1)).split(self._widths, dim=-1))

    def forward(self, a: Tensor, b: Tensor) -> Tensor:
        return self.outputs(a, b).h

    def embed(self, a: Tensor, b: Tensor, read: Tensor | None = None) -> Tensor:
        """Both directions (eq. 3.5), so that swapping both pairs leaves their cosine unchanged.

        `read` (batch, 2, teacher_dim) is what the language model itself made of them, to stand in for the imitation.
        """
        config, there, back = self.config, self.outputs(a, b), self.outputs(b, a)
        ab, ba = (normalize((side.h - self.centre) @ self.rotation) for side in (there, back))
        patterns = torch.cat([ab - config.contrast * ba, ba - config.contrast * ab], dim=-1)
        relations = torch.cat([side.relations.softmax(dim=-1).sqrt() for side in (there, back)], dim=-1)
        taught = torch.stack([there.imitation, back.imitation], dim=1) if read is None else read
        blocks = (patterns, relations, normalize(taught, dim=-1).flatten(1))
        shares = (1 - config.relation_share - config.teacher_share, config.relation_share, config.teacher_share)
        return torch.cat([share**0.5 * normalize(block) for share, block in zip(shares, blocks, strict=True)], dim=-1)

    @torch.no_grad()
    def fit_whitening(self, a: Tensor, b: Tensor) -> None:
        if self.config.whitening:
            self.centre, self.rotation = fit_whitening(self(a, b), self.config.whitening)


class SequenceEncoder(nn.Module):
    """v_p from a pattern's symbols: an LSTM's last state, or a BiLSTM's two (eq. 4.27)."""

    def __init__(self, input_dim: int, output_dim: int, bidirectional: bool) -> None:
        super().__init__()
        self.lstm = nn.LSTM(input_dim, output_dim, batch_first=True, bidirectional=bidirectional)
        self.output = nn.Linear(2 * output_dim, output_dim) if bidirectional else nn.Identity()

    def forward(self, symbols: Tensor, lengths: Tensor) -> Tensor:  # (batch, time, input_dim), (batch,)
        packed = pack_padded_sequence(symbols, lengths.cpu(), batch_first=True, enforce_sorted=False)
        _, (last, _) = self.lstm(packed)  # (directions, batch, output_dim)
        return self.output(torch.cat(tuple(last), dim=-1))


class EncodedPatterns(nn.Module):
    """Stands in for a table of pattern vectors, computing each from the pattern's symbols."""

    symbols: Tensor
    lengths: Tensor

    def __init__(self, sequences: list[list[int]], symbol_vectors: Tensor, encoder: SequenceEncoder) -> None:
        super().__init__()
        padded = nn.utils.rnn.pad_sequence([torch.tensor(sequence) for sequence in sequences], batch_first=True)
        self.register_buffer("symbols", padded)
        self.register_buffer("lengths", torch.tensor([len(sequence) for sequence in sequences]))
        self.embedding = nn.Embedding.from_pretrained(symbol_vectors, freeze=False, sparse=True)
        self.encoder = encoder

    def forward(self, patterns: Tensor) -> Tensor:
        lengths = self.lengths[patterns]
        return self.encoder(self.embedding(self.symbols[patterns, : int(lengths.max())]), lengths)
