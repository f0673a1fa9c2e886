"""Trains the namer, and scores it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
import torch
from relata.core.progress import Progress
from relata.core.relations.evidence import WordnetEvidence
from relata.core.relations.fitting import best_temperature
from relata.core.relations.labels import LABELS, inverse
from relata.core.relations.namer import BATCH, NamerConfig, NamerNetwork, PairReader
from relata.core.relations.names import FAMILIES, LABEL_OF, READINGS, Reading, label_shares, verdicts
from relata.core.schedule import History, Schedule
from relata.core.statistics import calibration_error
from relata.core.training import train
from sklearn.metrics import confusion_matrix, f1_score
from torch import Tensor

CONFIDENT = 0.7

_CLASSES = 160


@dataclass(frozen=True)
class Recipe:
    steps: int = 3000
    labelled: int = 160  # model-labelled rows in a batch
    others: int = 64
    others_weight: float = 0.3
    # How often WordNet's evidence is hidden. The others mostly come from WordNet, which would give them away.
    hidden_labelled: float = 0.2
    hidden_others: float = 0.7
    smoothing: float = 0.03
    learning_rate: float = 2e-3
    weight_decay: float = 0.3


def broad_classes(evidence: WordnetEvidence, terms: Iterable[str]) -> list[str]:
    """The synsets above most of these terms' usual senses."""
    usual = (senses[0][0] for term in sorted(set(terms)) if (senses := evidence.senses(term)))
    return [synset for synset, _ in Counter(a for s in usual for a in evidence.ancestors(s)).most_common(_CLASSES)]


def read_all(read: PairReader, table: pl.DataFrame) -> Tensor:
    pairs = table.select("a", "b").rows()
    starts = Progress(range(0, len(pairs), BATCH), desc="Reading pairs")
    return torch.cat([read(pairs[start : start + BATCH]).half() for start in starts])


def _allowed(target: str) -> list[bool]:
    """The readings that are right for a relation, or for a family."""
    if target in FAMILIES:
        return [reading == Reading(target) for reading in READINGS]
    return [reading.label == target for reading in READINGS]


def _even_shares(targets: pl.Series) -> np.ndarray:
    """A chance for each row, which takes the rarer targets half-way to even."""
    counts = Counter(targets)
    weights = np.array([counts[target] ** -0.5 for target in targets])
    return weights / weights.sum()


def hiding_evidence(network: NamerNetwork, features: Tensor, rows: Tensor | slice = slice(None)) -> Tensor:
    features = features.to(torch.float, copy=True)
    features[rows, :, -network.evidence_width :] = 0
    return features


def fit_namer(
    config: NamerConfig, recipe: Recipe, table: pl.DataFrame, features: Tensor
) -> tuple[NamerNetwork, History]:
    """`table` has `target`, and `labelled`, which is true of the model-labelled rows."""
    torch.manual_seed(0)
    rng, device = np.random.default_rng(0), features.device
    network = NamerNetwork(config).to(device)
    masks = {target: _allowed(target) for target in set(table["target"])}
    allowed = torch.tensor([masks[target] for target in table["target"]], device=device)
    sizes, drawn = (recipe.labelled, recipe.others), []
    for is_labelled, size in zip((True, False), sizes, strict=True):
        rows = np.flatnonzero(table["labelled"].to_numpy() == is_labelled)
        drawn.append(rng.choice(rows, (recipe.steps, size), p=_even_shares(table["target"][rows])))
    batches = np.hstack(drawn)
    hidden = rng.random(batches.shape) < np.repeat([recipe.hidden_labelled, recipe.hidden_others], sizes)
    weights = torch.tensor(np.repeat([1, recipe.others_weight], sizes), dtype=torch.float, device=device)

    def loss_at(step: int) -> Tensor:
        inputs = hiding_evidence(network, features[batches[step]], torch.from_numpy(hidden[step]))
        scores = network(inputs).float().log_softmax(dim=1)
        right = scores.masked_fill(~allowed[batches[step]], -torch.inf).logsumexp(dim=1)
        return -(weights * (right + recipe.smoothing * scores.mean(dim=1))).mean()

    schedule = Schedule(recipe.steps, learning_rate=recipe.learning_rate, weight_decay=recipe.weight_decay)
    return network, train(network, loss_at, schedule, title="Training the namer")


def reading_numbers(targets: Iterable[str]) -> np.ndarray:
    return np.array([READINGS.index(Reading(target)) for target in targets])


@torch.no_grad()
def calibrate(network: NamerNetwork, features: Tensor, targets: Iterable[str]) -> None:
    network.temperature.fill_(best_temperature(network(features.float()).cpu(), reading_numbers(targets)))


@torch.no_grad()
def predict(network: NamerNetwork, features: Tensor) -> np.ndarray:
    return torch.cat([network(part.float()).softmax(dim=1).cpu() for part in features.split(BATCH)]).numpy()


def relation_scores(probabilities: np.ndarray, table: pl.DataFrame) -> dict[str, Any]:
    """`probabilities` has the rows whose words have vectors. The others count as wrong."""
    known = table.drop_nulls()
    gold, named = reading_numbers(known["target"]), verdicts(probabilities)
    right, confidence = named == gold, probabilities[np.arange(len(named)), named]
    family, is_phrase = LABEL_OF[named] == LABEL_OF[gold], (known["a"] + known["b"]).str.contains(" ").to_numpy()
    by_name = known.with_columns(right=right).group_by("target").agg(pl.col("right").mean().round(3)).sort("target")
    return {
        "pairs": len(table),
        "without_vectors": len(table) - len(known),
        "relation": int(right.sum()) / len(table),
        "family": int(family.sum()) / len(table),
        "confidently_wrong": int((~right & (confidence >= CONFIDENT)).sum()) / len(table),
        "calibration_error": calibration_error(confidence, right),
        "phrases": int(is_phrase.sum()),
        "phrase_family": int(family[is_phrase].sum()) / max(int(is_phrase.sum()), 1),
        "commonest_relation": max(Counter(table["target"]).values()) / len(table),
        "commonest_family": max(Counter(map(FAMILIES.get, table["target"])).values()) / len(table),
        "by_relation": dict(by_name.iter_rows()),
    }


def family_scores(probabilities: np.ndarray, families: Iterable[str]) -> dict[str, Any]:
    """Over both orders of each pair."""
    labels, predicted = (
        np.array([LABELS.index(label) for label in families]),
        label_shares(probabilities).argmax(axis=1),
    )
    swap = np.array([LABELS.index(inverse(label)) for label in LABELS])
    gold, guessed = np.append(labels, swap[labels]), np.append(predicted, swap[predicted])
    f1 = f1_score(gold, guessed, labels=range(len(LABELS)), average=None, zero_division=0)
    return {
        "pairs": len(labels),
        "macro_f1": float(f1.mean()),
        "calibration_error": calibration_error(label_shares(probabilities).max(axis=1), predicted == labels),
        "f1": dict(zip(LABELS, f1.round(3).tolist(), strict=True)),
        "confusion": confusion_matrix(gold, guessed, labels=range(len(LABELS))).tolist(),
    }
