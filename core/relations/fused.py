"""Classifiers on the fused models. They need no corpus, since they read no paths."""

import copy

import numpy as np
import torch
from torch import Tensor, nn

from core.pairs.reader import PairReader
from core.relations.experiment import Experiment
from core.relations.fitting import fit_classifier
from core.training import Schedule, fast_precision

_HIDDEN = 512
_STATE_SCALE = 0.3
_FROZEN = Schedule(1500, learning_rate=1e-3, weight_decay=0.1)
_TUNED = Schedule(700, learning_rate=5e-5, clip=1)
_HEAD_GAIN = 10.0  # the new layers must learn far faster than RoBERTa may change
_STEPS_PER_PASS = 140


class _Head(nn.Module):
    def __init__(self, width: int, classes: int, gain: float) -> None:
        super().__init__()
        self.gain, self.hidden, self.output = gain, nn.Linear(width, _HIDDEN), nn.Linear(_HIDDEN, classes)
        for parameter in self.parameters():
            parameter.data /= gain

    def forward(self, inputs: Tensor) -> Tensor:
        hidden = nn.functional.gelu(self.gain * self.hidden(nn.functional.dropout(inputs, 0.3, self.training)))
        return self.gain * self.output(nn.functional.dropout(hidden, 0.2, self.training))


def fused_predictions(
    experiment: Experiment, seed: int, states: np.ndarray | None = None, reader: PairReader | None = None
) -> np.ndarray:
    """`states` are the reader's for every row, frozen. Given the `reader` itself, a copy of it is trained too."""
    torch.manual_seed(seed)
    sample = experiment.words_and_pairs(np.arange(1))
    width = sample.shape[1] + (2 * reader.width if reader else 0 if states is None else states[0].size)
    head = _Head(width, len(experiment.classes), _HEAD_GAIN if reader else 1).to(sample.device)
    tuned = copy.deepcopy(reader)
    pieces = tuned.pieces([term for pair in experiment.pairs for term in pair]) if tuned else sample
    frozen = None if states is None else torch.from_numpy(states).to(sample.device)

    def logits(rows: np.ndarray) -> Tensor:
        inputs = [experiment.words_and_pairs(rows)]
        with fast_precision(sample.device):
            if tuned:
                inputs.append(_STATE_SCALE * tuned(pieces[2 * rows], pieces[2 * rows + 1]).flatten(1))
            elif frozen is not None:
                inputs.append(_STATE_SCALE * frozen[rows].flatten(1).float())
            return head(torch.cat(inputs, dim=1))

    rows = (experiment.rows["train"], experiment.rows["val"])
    batch = int(np.clip(len(rows[0]) // _STEPS_PER_PASS, 32, 128 if tuned else 512))
    model = nn.ModuleList([head, *([tuned] if tuned else [])])
    fit_classifier(model, logits, experiment.labels, rows, _TUNED if tuned else _FROZEN, batch)
    return experiment.predicted(logits)
