"""AutoExtend (Rothe and Schütze 2015), as Ko and Takeuchi apply it: words to lexemes to synsets, and back."""

from dataclasses import dataclass, field

import numpy as np
import torch
from torch import Tensor, nn

from core.progress import Progress
from core.training import Schedule, train

_DIMENSIONS_AT_ONCE = 16  # they are independent, and a few at a time stay in the processor's cache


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


def extend(
    words: np.ndarray,
    word_of: np.ndarray,
    synset_of: np.ndarray,
    related: np.ndarray,
    config: AutoExtendConfig,
    device: torch.device,
) -> tuple[np.ndarray, np.ndarray, list[float]]:
    """Lexeme and synset vectors in the space of `words`, and the loss over training."""
    indices = [torch.from_numpy(array).to(device) for array in (word_of, synset_of, related)]
    structure = Structure(indices[0], indices[1], indices[2], len(words), int(synset_of.max()) + 1)
    lexemes, synsets = (np.empty((size, words.shape[1]), np.float32) for size in (len(word_of), structure.synsets))
    scale, losses = float(words.std()), []  # at unit variance, Adam's epsilon stays far below the gradients

    def fit(part: slice) -> list[float]:
        inputs = torch.from_numpy(words[:, part] / scale).to(device)
        model = AutoExtend(structure, inputs.shape[1]).to(device)
        history = train(model, lambda _: model.loss(inputs, config) * inputs.numel(), config.schedule, title=None)
        with torch.no_grad():
            lexemes[:, part], synsets[:, part] = (scale * side.cpu().numpy() for side in model.encode(inputs))
        return history.losses

    for start in Progress(range(0, words.shape[1], _DIMENSIONS_AT_ONCE), desc="Training AutoExtend"):
        losses.append(fit(slice(start, start + _DIMENSIONS_AT_ONCE)))
    return lexemes, synsets, (np.sum(losses, axis=0) / words.size).tolist()
