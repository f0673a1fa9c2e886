"""Trains and scores one model of the LexNET family on one data set."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl
import torch
from relata.core.pairs.baselines import Pair
from relata.core.pairs.predictor import PairPredictor
from relata.core.relations.datasets import class_numbers
from relata.core.relations.fitting import all_logits, fit_classifier
from relata.core.relations.lexnet import LexNet, LexNetConfig, PathBatch
from relata.core.relations.paths import DependencyPath
from relata.core.schedule import Schedule
from relata.core.statistics import weighted_f1
from scipy import sparse
from sklearn.metrics import confusion_matrix

_DUMMY_PATH: DependencyPath = (("UNK",) * 4,)
_BATCH = 256
_MOST_PASSES = 40
_WORD_SCALE = 0.3
_PAIR_SCALE = 10.0
_LEARNING_RATE = 3e-3


class Experiment:
    """A data set as tensors. `terms` has each word as it was looked up, if it has a vector."""

    def __init__(
        self,
        data: pl.DataFrame,
        terms: Mapping[str, str],
        paths: Mapping[Pair, Mapping[DependencyPath, int]],
        pairs: PairPredictor,
    ) -> None:
        self.data, self.classes = data, data["label"].unique().sort().to_list()
        self.labels = class_numbers(data)
        self.rows = {part: np.flatnonzero(data["part"] == part) for part in ("train", "val", "test")}
        words = sorted({*data["a"], *data["b"]})
        known = pairs.inputs([terms[word] for word in words if word in terms])
        self._device = known.device
        self._words = known.new_zeros(len(words), known.shape[1])
        self._words[[row for row, word in enumerate(words) if word in terms]] = _WORD_SCALE * known
        self._a, self._b = (
            torch.tensor(data[side].replace_strict(words, range(len(words))).to_list(), device=self._device)
            for side in "ab"
        )
        looked_up = [(terms.get(a, ""), terms.get(b, "")) for a, b in data.select("a", "b").iter_rows()]
        self.has_vectors = np.array([all(pair) for pair in looked_up])
        self.has_path = np.array([pair in paths for pair in looked_up])
        self._pairs = known.new_zeros(len(data), pairs.embedding_dim)
        self._pairs[self.has_vectors] = _PAIR_SCALE * torch.from_numpy(
            pairs.embed([p for p in looked_up if all(p)])
        ).to(self._device)
        self._index_paths([paths.get(pair, {_DUMMY_PATH: 1}) for pair in looked_up])

    def _index_paths(self, paths: list[Mapping[DependencyPath, int]]) -> None:
        numbers: dict[DependencyPath, int] = {}
        cells = [
            (count / sum(found.values()), row, numbers.setdefault(path, len(numbers)))
            for row, found in enumerate(paths)
            for path, count in found.items()
        ]
        shares, rows, columns = zip(*cells, strict=True)
        self._weights = sparse.csr_array((shares, (rows, columns)), dtype=np.float32)
        symbols: list[dict[str, int]] = [{} for _ in range(4)]
        coded = [
            [[ids.setdefault(s, len(ids)) for ids, s in zip(symbols, edge, strict=True)] for edge in path]
            for path in numbers
        ]
        self._edges = torch.nn.utils.rnn.pad_sequence([torch.tensor(path) for path in coded], batch_first=True).to(
            self._device
        )
        self._lengths = torch.tensor([len(path) for path in coded], device=self._device)
        self._symbols = [len(ids) for ids in symbols]

    def path_batch(self, rows: np.ndarray) -> PathBatch:
        weights = self._weights[rows]
        distinct = np.unique(weights.indices)
        lengths = self._lengths[distinct]
        return PathBatch(
            self._edges[distinct, : int(lengths.max())],
            lengths,
            torch.from_numpy(weights[:, distinct].toarray()).to(self._device),
        )

    def logits(self, config: LexNetConfig, seed: int) -> np.ndarray:
        """Of the dev and test rows, from a model that learned from the training rows and stopped on the dev rows."""
        torch.manual_seed(seed)
        model = LexNet(config, self._words, self._symbols, self._pairs.shape[1], len(self.classes)).to(self._device)

        def logits(rows: np.ndarray) -> torch.Tensor:
            return model(
                self._a[rows], self._b[rows], self.path_batch(rows) if config.paths else None, self._pairs[rows]
            )

        batch = min(_BATCH, max(32, len(self.rows["train"]) // 40))
        steps = _MOST_PASSES * -(-len(self.rows["train"]) // batch)
        schedule = Schedule(
            steps, optimiser="adam", learning_rate=_LEARNING_RATE, one_cycle=False, mixed_precision=False
        )
        fit_classifier(model, logits, self.labels, (self.rows["train"], self.rows["val"]), schedule, batch)
        found = np.zeros((len(self.data), len(self.classes)), np.float32)
        scored = np.concatenate([self.rows["val"], self.rows["test"]])
        found[scored] = all_logits(logits, scored).numpy()
        return found

    def scores(self, logits: np.ndarray) -> dict[str, Any]:
        predicted = logits.argmax(axis=1)
        pairs, dev, test = self.data.select("a", "b").rows(), self.rows["val"], self.rows["test"]
        trained = {pairs[row] for row in self.rows["train"]}
        is_related = (self.data["label"] != "unrelated").to_numpy()
        subsets = {
            "f1": test,
            "f1_new_pairs": test[[pairs[row] not in trained for row in test]],
            "dev_f1": dev,
            "pathless_f1": dev[is_related[dev] & ~self.has_path[dev]],
        }
        return {name: weighted_f1(self.labels[rows], predicted[rows]) for name, rows in subsets.items()} | {
            "confusion": confusion_matrix(self.labels[test], predicted[test], labels=range(len(self.classes))).tolist(),
            "predicted": "".join(map(str, predicted[test])),  # no set has ten classes
        }
