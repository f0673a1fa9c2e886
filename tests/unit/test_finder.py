"""The finder's two networks learn, and its rules of grammar hold."""

from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
import torch
from relata.core.exploring.clues import CLUES, Judge, other_pos
from relata.core.exploring.proposer import Proposer, ProposerConfig, keys
from relata.core.exploring.trainer import Asked, FinderRecipe, Judged, fit_judge, fit_proposer
from relata.core.relations.names import READINGS, Reading
from relata.core.vectors import unit

RNG = np.random.default_rng(0)


@pytest.mark.parametrize(
    ("reading", "pos", "other"),
    [
        (Reading("action"), "n", "v"),
        (Reading("action", True), "v", "n"),
        (Reading("action"), "v", ""),
        (Reading("opposite"), "a", "a"),
        (Reading("kind"), "a", ""),
        (Reading("unrelated"), "n", ""),
    ],
)
def test_a_relation_joins_certain_parts_of_speech(reading, pos, other):
    assert other_pos(reading, pos) == other


def test_the_proposer_learns_a_pair_in_both_directions():
    words, directions = list(map(str, range(2100))), unit(RNG.normal(size=(2100, 32)))
    inventory = SimpleNamespace(
        offered=(words, directions), directions=lambda terms: directions[list(map(int, terms))], rarity=lambda _: 2.0
    )
    lessons = pl.DataFrame(
        {"a": ["1", "1"], "b": ["2", "2050"], "target": ["part", "hypernym"], "labelled": [True, False]}
    )
    proposer = Proposer(ProposerConfig(word_dim=32, hidden_dim=32, word_dropout=0, dropout=0))
    fit_proposer(proposer, inventory, lessons, FinderRecipe(steps=60, batch=16, learning_rate=0.02))
    readings = [READINGS.index(each) for each in (Reading("part"), Reading("kind"), Reading("part", True))]
    queries, _ = proposer(torch.from_numpy(directions[[1, 1, 2]]), torch.tensor(readings))
    logits = queries @ keys(torch.from_numpy(directions), torch.full((2100,), 2.0)).T
    logits[[0, 1, 2], [1, 1, 2]] = -torch.inf  # a word is never its own answer
    assert logits.argmax(dim=1).tolist() == [2, 2050, 1]


def test_the_judge_learns_typicality_and_truth_from_different_clues():
    lists = [RNG.normal(size=(size, CLUES)).astype(np.float32) for size in [5, 9] * 100]
    asked = [Asked(clues, 0, int(clues[:, 0].argmax())) for clues in lists]
    judged = [Judged(clues, 0, bool(clues[1] > 0)) for clues in np.vstack(lists)]
    fit_judge(judge := Judge(), asked, judged, FinderRecipe(judge_steps=60))
    typicality, truth = judge(2 * torch.eye(CLUES)[:2] - 2 * torch.eye(CLUES)[[1, 0]], torch.tensor(0)).T.tolist()
    assert typicality[0] > typicality[1] and truth[0] < 0 < truth[1]
