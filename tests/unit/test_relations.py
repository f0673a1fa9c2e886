import numpy as np
import polars as pl
import pytest
from relata.core.relations.datasets import part_of_word, read_dataset, split_by_word
from relata.core.relations.experiment import Experiment
from relata.core.statistics import weighted_f1
from relata.resources import sources
from relata.resources.models.pair_weights import shipped_nlra
from sklearn.metrics import f1_score


def experiment(workspace, paths):
    data = read_dataset(sources.fetch("relations-nouns"), "BLESS")
    return Experiment(
        data, {word: word for word in (*data["a"], *data["b"])}, paths, shipped_nlra(workspace.device).predictor
    )


def test_weighted_f1_is_scikit_learns():
    gold, predicted = np.random.default_rng(0).integers([[4], [5]], size=(2, 50))
    assert weighted_f1(gold, predicted) == pytest.approx(f1_score(gold, predicted, average="weighted"))


def test_the_parts_of_a_lexical_split_share_no_word():
    pairs = pl.DataFrame(
        [(f"w{i}", f"w{j}", "x") for i in range(40) for j in range(i)], ["a", "b", "label"], orient="row"
    )
    split = split_by_word(pairs)
    assert set(split["part"]) == {"train", "val", "test"}
    assert all(part_of_word(a) == part_of_word(b) == part for a, b, _, part in split.iter_rows())
