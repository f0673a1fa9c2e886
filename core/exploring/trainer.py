"""Trains the proposer on related pairs, and the judge on what it then puts forward."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl
import torch
from relata.core.devices import device_of
from relata.core.exploring.clues import Judge
from relata.core.exploring.inventory import Inventory
from relata.core.exploring.proposer import Proposer, keys
from relata.core.relations.names import FAMILIES, READINGS, SWAPPED, Reading
from relata.core.schedule import History, Schedule
from relata.core.training import train
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence

# WordNet's pairs have only a family.
_OF_FAMILY = {"hypernym": "kind", "co-hyponym": "sibling", "meronym": "part", "antonym": "opposite"}
_ALWAYS, _SAMPLED = 2000, 2000  # words in a step's softmax: the commonest, and a sample of the others


@dataclass(frozen=True)
class FinderRecipe:
    steps: int = 3000
    batch: int = 384
    labelled_share: float = 0.75
    learning_rate: float = 3e-3
    weight_decay: float = 0.3
    judge_steps: int = 250
    judge_decay: float = 1.0
    seed: int = 0


class Asked(NamedTuple):
    """The candidates for one word and relation."""

    clues: np.ndarray  # (candidates, CLUES)
    reading: int
    answer: int  # the listed one's row


class Judged(NamedTuple):
    clues: np.ndarray
    reading: int
    is_true: bool


def fit_proposer(proposer: Proposer, inventory: Inventory, lessons: pl.DataFrame, recipe: FinderRecipe) -> History:
    """`lessons` has a, b, `target`, and `labelled`, which is true of the model-labelled rows."""
    torch.manual_seed(recipe.seed)
    rng, device = np.random.default_rng(recipe.seed), device_of(proposer)
    named = pl.col("target").replace(_OF_FAMILY)
    table = lessons.with_columns(target=named).filter(named.is_in(list(FAMILIES)), named != "unrelated")
    offered = inventory.offered[0]
    rows = {term: row for row, term in enumerate(dict.fromkeys([*offered, *table["a"], *table["b"]]))}
    directions = torch.from_numpy(inventory.directions(list(rows))).to(device)
    table_of_keys = keys(directions, torch.tensor(list(map(inventory.rarity, rows)), device=device))
    a, b = (np.array([rows[term] for term in table[side]]) for side in "ab")
    readings = np.array([READINGS.index(Reading(name)) for name in table["target"]])
    triples = np.hstack([[a, readings, b], [b, np.array(SWAPPED)[readings], a]]).T
    groups = list(zip(table["labelled"], table["target"], strict=True)) * 2
    sizes, is_labelled = Counter(groups), np.tile(table["labelled"].to_numpy(), 2)
    chances = np.array([sizes[group] ** -0.5 for group in groups])
    for side, share in ((is_labelled, recipe.labelled_share), (~is_labelled, 1 - recipe.labelled_share)):
        chances[side] *= share / chances[side].sum()
    batches = torch.from_numpy(rng.choice(triples, (recipe.steps, recipe.batch), p=chances / chances.sum())).to(device)
    stands_for = torch.tensor([1.0] * _ALWAYS + [(len(offered) - _ALWAYS) / _SAMPLED] * _SAMPLED, device=device).log()

    def loss_at(step: int) -> Tensor:
        word, reading, answer = batches[step].T
        rivals = torch.cat([torch.arange(_ALWAYS), torch.randint(_ALWAYS, len(offered), (_SAMPLED,))]).to(device)
        queries, expected = proposer(directions[word], reading)
        is_left_out = (rivals == word[:, None]) | (rivals == answer[:, None])
        wrong = (queries @ table_of_keys[rivals].T + stands_for).masked_fill(is_left_out, -torch.inf)
        right = (queries * table_of_keys[answer]).sum(dim=1, keepdim=True)
        return cross_entropy(torch.cat([right, wrong], dim=1).float(), torch.zeros_like(word)) - expected.mean() / 2

    schedule = Schedule(recipe.steps, learning_rate=recipe.learning_rate, weight_decay=recipe.weight_decay)
    return train(proposer, loss_at, schedule, title="Training the proposer")


def fit_judge(judge: Judge, asked: Sequence[Asked], judged: Sequence[Judged], recipe: FinderRecipe) -> None:
    """Its first output learns to rank the listed answer first, and its second to tell true items from false."""
    device = device_of(judge)
    lists = pad_sequence([torch.from_numpy(each.clues) for each in asked], True, torch.nan).to(device)
    is_padding, lists = lists[..., 0].isnan(), lists.nan_to_num()
    readings, answers = torch.tensor([each[1:] for each in asked], device=device).T
    items = torch.from_numpy(np.array([each.clues for each in judged])).to(device)
    their_readings, are_true = torch.tensor([each[1:] for each in judged], device=device).T

    def loss_at(_: int) -> Tensor:
        typicality = judge(lists, readings[:, None])[..., 0].masked_fill(is_padding, -torch.inf)
        truth = judge(items, their_readings)[:, 1]
        return cross_entropy(typicality, answers) / 4 + binary_cross_entropy_with_logits(truth, are_true.float())

    schedule = Schedule(recipe.judge_steps, learning_rate=0.02, weight_decay=recipe.judge_decay, mixed_precision=False)
    train(judge, loss_at, schedule, title="Training the judge")
