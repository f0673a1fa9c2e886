import math

import polars as pl
import pytest
import torch
from relata.core.words.cpae_trainer import cpae_loss
from relata.core.words.ratings import correlations


def test_the_loss_by_hand():
    logits = torch.tensor([[0.5, 0.25, 0.25]]).log()
    tokens, mask = torch.tensor([[0, 1, 7, 2]]), torch.tensor([[True, True, True, False]])  # 7 is too rare
    loss = cpae_loss(torch.tensor([[1.0, 2.0]]), logits, tokens, mask, torch.tensor([[0.0, 0.0]]), consistency=3)
    assert loss == pytest.approx(math.log(2) + math.log(4) + 3 * 5)


def test_an_unknown_pair_counts_at_the_median_and_differences_are_paired():
    table = pl.DataFrame({"human": [1.0, 2, 3], "gappy": [0.1, 0.9, None], "twin": [0.1, 0.9, 0.5]})
    found = correlations(table, ["gappy", "twin"], {"difference": ("gappy", "twin")})
    assert found["gappy"]["mean"] == pytest.approx(0.5)
    assert found["difference"] == {"mean": 0, "interval": [0, 0]}
