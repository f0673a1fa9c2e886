"""Trains the relation classifier: on pairs from WordNet, or on a user's own labelled pairs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
import torch
from relata.core.pairs.baselines import Pair
from relata.core.pairs.predictor import PairPredictor
from relata.core.progress import Progress
from relata.core.relations.classifier import ClassifierConfig, RelationClassifier, RelationNetwork, features
from relata.core.relations.datasets import split_by_word
from relata.core.relations.fitting import all_logits, fit_classifier
from relata.core.relations.labels import LABELS, inverse
from relata.core.schedule import History, Schedule
from relata.core.statistics import calibration_error, weighted_f1
from scipy.optimize import minimize_scalar
from sklearn.metrics import confusion_matrix, f1_score
from torch import Tensor

GENERAL = ClassifierConfig(LABELS, has_inverses=True)
PASSES = 6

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


def _calibrate(network: RelationNetwork, logits: Tensor, labels: np.ndarray) -> None:
    def cost(temperature: float) -> float:
        return float(torch.nn.functional.cross_entropy(logits / temperature, torch.from_numpy(labels)))

    if len(labels):
        network.temperature.fill_(minimize_scalar(cost, bounds=(0.5, 5)).x)


def _evened(rows: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """With the rarer labels' rows repeated, half-way to even."""
    counts = np.bincount(labels[rows])
    return np.repeat(rows, np.sqrt(counts.max() / counts[labels[rows]]).round().astype(int))


def _scores(logits: Tensor, labels: np.ndarray) -> dict[str, Any]:
    """Over both orders of each pair."""
    if not len(labels):
        return {}
    confidence, predicted = (part.numpy() for part in logits.softmax(dim=1).max(dim=1))
    swap = np.array([LABELS.index(inverse(label)) for label in LABELS])
    gold, guessed = np.append(labels, swap[labels]), np.append(predicted, swap[predicted])
    f1 = f1_score(gold, guessed, labels=range(len(LABELS)), average=None, zero_division=0)
    return {
        "pairs": len(labels),
        "macro_f1": float(f1.mean()),
        "calibration_error": calibration_error(confidence, predicted == labels),
        "f1": dict(zip(LABELS, f1.round(3).tolist(), strict=True)),
        "confusion": confusion_matrix(gold, guessed, labels=range(len(LABELS))).tolist(),
    }


def train_general(model: PairPredictor, drawn: pl.DataFrame) -> tuple[RelationClassifier, History, dict[str, Any]]:
    """A twin that never sees the dev and test words gives the scores and the temperature. This learns from all."""
    inputs = _features(model, drawn.select("a", "b").rows())
    labels = np.array([LABELS.index(label) for label in drawn["label"]])
    split = split_by_word(drawn.with_row_index("row"))
    training, dev, test = (
        split.filter(part=part)["row"].to_numpy().astype(np.int64) for part in ("train", "val", "test")
    )
    twin, _ = _fitted(GENERAL, inputs, labels, (_evened(training, labels), dev[:0]), PASSES)
    _calibrate(twin, _logits(twin, inputs, dev), labels[dev])
    scores = {name: _scores(_logits(twin, inputs, rows), labels[rows]) for name, rows in (("dev", dev), ("test", test))}
    network, history = _fitted(GENERAL, inputs, labels, (_evened(np.arange(len(labels)), labels), dev[:0]), PASSES)
    network.temperature.copy_(twin.temperature)
    return RelationClassifier(network, model), history, scores


def train_own(
    model: PairPredictor, pairs: Sequence[Pair], names: Sequence[str]
) -> tuple[RelationClassifier, float | None]:
    """With its weighted F1 on the pairs that it kept back, if there were enough to spare some."""
    classes, labels = np.unique(names, return_inverse=True)
    order = np.random.default_rng(0).permutation(len(pairs))
    spare = round(_DEV_SHARE * len(pairs)) if len(pairs) >= _FEWEST_FOR_DEV else 0
    training, dev, inputs = order[spare:], order[:spare], _features(model, pairs)
    config = replace(GENERAL, labels=classes.tolist(), has_inverses=False, word_dropout=0.3, dropout=0.2)
    network, _ = _fitted(config, inputs, labels, (training, dev), _OWN_PASSES)
    logits = _logits(network, inputs, dev)
    _calibrate(network, logits, labels[dev])
    return RelationClassifier(network, model), weighted_f1(labels[dev], logits.argmax(dim=1).numpy())
