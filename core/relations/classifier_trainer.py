"""Trains a relation classifier on a user's own labelled pairs."""

from collections.abc import Sequence

import numpy as np
import torch
from relata.core.pairs.baselines import Pair
from relata.core.pairs.predictor import PairPredictor
from relata.core.progress import Progress
from relata.core.relations.classifier import ClassifierConfig, RelationClassifier, RelationNetwork, features
from relata.core.relations.fitting import all_logits, best_temperature, fit_classifier
from relata.core.schedule import History, Schedule
from relata.core.statistics import weighted_f1
from torch import Tensor

_BATCH = 256
_DEV_SHARE = 0.15
_FEWEST_FOR_DEV = 100
_OWN_PASSES = 20


def _features(model: PairPredictor, pairs: Sequence[Pair]) -> Tensor:
    return torch.cat(
        [
            features(model, pairs[start : start + 4096]).half()
            for start in Progress(range(0, len(pairs), 4096), desc="Embedding pairs")
        ]
    )


def _fitted(
    config: ClassifierConfig, inputs: Tensor, labels: np.ndarray, rows: tuple[np.ndarray, np.ndarray], passes: int
) -> tuple[RelationNetwork, History]:
    torch.manual_seed(0)
    network = RelationNetwork(config).to(inputs.device)
    schedule = Schedule(max(60, passes * -(-len(rows[0]) // _BATCH)), weight_decay=0.1)
    history = fit_classifier(
        network,
        lambda batch: network(inputs[batch].float()),
        labels,
        rows,
        schedule,
        _BATCH,
        passes,
        "Training the classifier",
    )
    return network, history


def _logits(network: RelationNetwork, inputs: Tensor, rows: np.ndarray) -> Tensor:
    return all_logits(lambda batch: network(inputs[batch].float()), rows)


def train_own(
    model: PairPredictor, pairs: Sequence[Pair], names: Sequence[str]
) -> tuple[RelationClassifier, float | None]:
    """With its weighted F1 on the pairs that it kept back, if there were enough to spare some."""
    classes, labels = np.unique(names, return_inverse=True)
    order = np.random.default_rng(0).permutation(len(pairs))
    spare = round(_DEV_SHARE * len(pairs)) if len(pairs) >= _FEWEST_FOR_DEV else 0
    training, dev, inputs = order[spare:], order[:spare], _features(model, pairs)
    config = ClassifierConfig(classes.tolist(), model.vectors.dim, model.embedding_dim)
    network, _ = _fitted(config, inputs, labels, (training, dev), _OWN_PASSES)
    logits = _logits(network, inputs, dev)
    if spare:
        network.temperature.fill_(best_temperature(logits, labels[dev]))
    return RelationClassifier(network, model), weighted_f1(labels[dev], logits.argmax(dim=1).numpy())
