"""AutoExtend (Rothe and Schütze 2015), as Ko and Takeuchi apply it: words to lexemes to synsets, and back."""

from dataclasses import dataclass, field

import torch
from relata.core.schedule import Schedule
from torch import Tensor, nn


@dataclass(frozen=True)
class AutoExtendConfig:
    word_weight: float = 0.2  # words are reconstructed
    lexeme_weight: float = 0.2  # the encoder's and the decoder's lexemes agree
    # Related synsets are close. At the original 0.6, this term drowns the others and scrambles a word's senses.
    relation_weight: float = 0.03
    schedule: Schedule = field(
        default_factory=lambda: Schedule(steps=30, optimiser="adam", learning_rate=0.2, mixed_precision=False)
    )


@dataclass(frozen=True)
class Structure:
    word_of: Tensor  # (lexemes,)
    synset_of: Tensor  # (lexemes,)
    related: Tensor  # (relations, 2)
    words: int
    synsets: int


def _summed(lexemes: Tensor, owner: Tensor, owners: int) -> Tensor:
    return lexemes.new_zeros(owners, lexemes.shape[1]).index_add(0, owner, lexemes)


def _split(vectors: Tensor, logits: Tensor, owner: Tensor) -> Tensor:
    """Each vector shared out among its lexemes, by weights that sum to 1 in every dimension."""
    weights = logits.exp()
    return weights * (vectors / _summed(weights, owner, len(vectors))).index_select(0, owner)


class AutoExtend(nn.Module):
    def __init__(self, structure: Structure, dim: int) -> None:
        super().__init__()
        self.structure = structure
        self.encoder = nn.Parameter(torch.zeros(len(structure.word_of), dim))  # the diagonals of E, as logits
        self.decoder = nn.Parameter(torch.zeros(len(structure.word_of), dim))  # and of D

    def encode(self, words: Tensor) -> tuple[Tensor, Tensor]:
        """Lexemes and synsets (eqs. 1 to 5)."""
        lexemes = _split(words, self.encoder, self.structure.word_of)
        return lexemes, _summed(lexemes, self.structure.synset_of, self.structure.synsets)

    def decode(self, synsets: Tensor) -> tuple[Tensor, Tensor]:
        """Lexemes and words (eqs. 6 to 10)."""
        lexemes = _split(synsets, self.decoder, self.structure.synset_of)
        return lexemes, _summed(lexemes, self.structure.word_of, self.structure.words)

    def loss(self, words: Tensor, config: AutoExtendConfig) -> Tensor:
        lexemes, synsets = self.encode(words)
        decoded_lexemes, decoded_words = self.decode(synsets)
        loss = config.word_weight * nn.functional.mse_loss(decoded_words, words)
        loss = loss + config.lexeme_weight * nn.functional.mse_loss(decoded_lexemes, lexemes)
        if len(self.structure.related):
            # Means, since the distance between sums is mostly a difference in their number of words.
            means = synsets / self.structure.synset_of.bincount()[:, None]
            first, second = (means.index_select(0, side) for side in self.structure.related.T)
            loss = loss + config.relation_weight * nn.functional.mse_loss(first, second)
        return loss
