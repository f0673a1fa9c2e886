"""The conditional LSTM language model of thesis §4.2.4–5, with each way of conditioning it as a switch."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn

LETTERS = 30  # padding, a to z, any other character, and the word's two ends


@dataclass(frozen=True)
class LstmConfig:
    seed: bool = True  # S
    gate: bool = False  # G
    characters: bool = False  # CH, read by the gate
    hypernyms: bool = False  # HE, read by the gate
    attention: bool = False  # I-Attention
    word_dim: int = 300
    hidden_dim: int = 256
    letter_dim: int = 20
    filters: int = 20  # of each width from 2 to 6
    tuned_words: int = 2000  # the commonest, whose vectors get a learned correction
    dropout: float = 0.1


class Headwords(NamedTuple):
    vectors: Tensor  # (batch, word_dim)
    letters: Tensor  # (batch, letters)
    hypernyms: Tensor  # (batch, word_dim)
    contexts: Tensor  # (batch, context, word_dim), zero where there is no word


class State(NamedTuple):
    """Every part has the batch first, so that a beam search can choose rows."""

    lower_h: Tensor
    lower_c: Tensor
    upper_h: Tensor
    upper_c: Tensor
    features: Tensor  # what the gate reads
    attended: Tensor  # what joins every input


class CharacterCnn(nn.Module):
    def __init__(self, config: LstmConfig) -> None:
        super().__init__()
        self.embedding = nn.Embedding(LETTERS, config.letter_dim, padding_idx=0)
        self.convolutions = nn.ModuleList(nn.Conv1d(config.letter_dim, config.filters, width) for width in range(2, 7))

    def forward(self, letters: Tensor) -> Tensor:
        embedded = self.embedding(letters).transpose(1, 2)
        return torch.cat([convolution(embedded).amax(dim=2).tanh() for convolution in self.convolutions], dim=1)


class Gate(nn.Module):
    """Eq. 4.10–4.13."""

    def __init__(self, feature_dim: int, hidden_dim: int) -> None:
        super().__init__()
        self.sizes = [hidden_dim, feature_dim]
        self.gates = nn.Linear(feature_dim + hidden_dim, hidden_dim + feature_dim)
        self.candidate = nn.Linear(feature_dim + hidden_dim, hidden_dim)

    def forward(self, features: Tensor, h: Tensor) -> Tensor:
        z, r = self.gates(torch.cat([features, h], dim=1)).sigmoid().split(self.sizes, dim=1)
        return h + z * (self.candidate(torch.cat([r * features, h], dim=1)).tanh() - h)


class InputAttention(nn.Module):
    """Eq. 4.18–4.19. With no context, the mask is its bias alone."""

    def __init__(self, dim: int) -> None:
        super().__init__()
        self.fnn, self.mask = nn.Linear(dim, dim), nn.Linear(dim, dim)

    def forward(self, headwords: Tensor, contexts: Tensor) -> Tensor:
        present = contexts.any(dim=2, keepdim=True)
        mean = (self.fnn(contexts).tanh() * present).sum(dim=1) / present.sum(dim=1).clamp(min=1)
        return headwords * self.mask(mean).sigmoid()


class DefinitionLstm(nn.Module):
    """Its inputs and its softmax share one table, made from frozen word vectors, which keeps the weights small."""

    word_vectors: Tensor

    def __init__(self, config: LstmConfig, word_vectors: Tensor) -> None:  # (vocabulary, word_dim), commonest first
        super().__init__()
        self.config = config
        dim, hidden = config.word_dim, config.hidden_dim
        self.register_buffer("word_vectors", word_vectors, persistent=False)
        self.reshape = nn.Sequential(nn.Linear(dim, dim), nn.GELU(), nn.Linear(dim, dim))
        self.corrections = nn.Parameter(torch.zeros(min(config.tuned_words, len(word_vectors)), dim))
        self.characters = CharacterCnn(config) if config.characters else None
        self.attention = InputAttention(dim) if config.attention else None
        self.lower = nn.LSTM(dim * (1 + config.attention), hidden, batch_first=True)
        self.upper = nn.LSTMCell(hidden, hidden)
        feature_dim = dim * (1 + config.hypernyms) + 5 * config.filters * config.characters
        self.gate = Gate(feature_dim, hidden) if config.gate else None
        self.dropout = nn.Dropout(config.dropout)
        self.output = nn.Linear(hidden, dim)
        self.bias = nn.Parameter(torch.zeros(len(word_vectors)))

    def table(self) -> Tensor:
        untuned = len(self.word_vectors) - len(self.corrections)
        corrections = nn.functional.pad(self.corrections, (0, 0, 0, untuned))
        return self.word_vectors + self.reshape(self.word_vectors) + 4 * corrections

    def begin(self, headwords: Headwords) -> tuple[Tensor, State]:
        """The first input (eq. 4.7), and the state before it."""
        vectors = self.dropout(headwords.vectors)
        features = [vectors]
        if self.characters:
            features.append(self.characters(headwords.letters))
        if self.config.hypernyms:
            features.append(self.dropout(headwords.hypernyms))
        attended = self.attention(vectors, self.dropout(headwords.contexts)) if self.attention else vectors[:, :0]
        zeros = vectors.new_zeros(len(vectors), self.config.hidden_dim)
        # The gate's inputs are halved so that its sigmoids do not start out saturated.
        return vectors * self.config.seed, State(zeros, zeros, zeros, zeros, torch.cat(features, dim=1) / 2, attended)

    def forward(self, inputs: Tensor, state: State) -> tuple[Tensor, State]:  # (batch, time, word_dim)
        inputs = torch.cat([inputs, state.attended[:, None].expand(-1, inputs.shape[1], -1)], dim=2)  # eq. 4.20
        lower, (lower_h, lower_c) = self.lower(inputs, (state.lower_h[None], state.lower_c[None]))
        h, c, outputs = state.upper_h, state.upper_c, []
        for below in self.dropout(lower).unbind(dim=1):
            h, c = self.upper(below, (h, c))
            if self.gate:
                h = self.gate(state.features, h)  # fed back, as in eq. 4.14
            outputs.append(h)
        return torch.stack(outputs, dim=1), State(lower_h[0], lower_c[0], h, c, state.features, state.attended)

    def logits(self, hidden: Tensor, table: Tensor) -> Tensor:
        return nn.functional.linear(self.output(self.dropout(hidden)) / 4, table, self.bias)

    def read(self, headwords: Headwords, targets: Tensor) -> tuple[Tensor, Tensor]:  # (batch, time), padded with -1
        """-log P of all the targets together (eq. 4.16), and the hidden state that predicts each."""
        table = self.table()
        first, state = self.begin(headwords)
        earlier = self.dropout(nn.functional.embedding(targets[:, :-1].clamp(min=0), table))
        hidden, _ = self(torch.cat([first[:, None], earlier], dim=1), state)
        logits = self.logits(hidden, table).flatten(0, 1)
        return nn.functional.cross_entropy(logits, targets.flatten(), ignore_index=-1, reduction="sum"), hidden
