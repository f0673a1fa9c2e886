"""Fits AutoExtend to a wordnet, a few dimensions at a time."""

import numpy as np
import torch
from relata.core.progress import Progress
from relata.core.senses.autoextend import AutoExtend, AutoExtendConfig, Structure
from relata.core.training import train

_DIMENSIONS_AT_ONCE = 16  # they are independent, and a few at a time stay in the processor's cache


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
