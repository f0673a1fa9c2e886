import math

import polars as pl
import pytest
import torch
from relata.core.errors import UserError
from relata.core.io.tables import read_table
from relata.core.words.cpae_trainer import cpae_loss
from relata.core.words.ratings import correlations, rated_pairs

from tests.unit.test_tables import workbook

RATED = [("owl", "crow", 7.5), ("owl", "hammer", 1.0), ("null", "knife", 2.25)]


def test_the_loss_by_hand():
    logits = torch.tensor([[0.5, 0.25, 0.25]]).log()
    tokens, mask = torch.tensor([[0, 1, 7, 2]]), torch.tensor([[True, True, True, False]])  # 7 is too rare
    loss = cpae_loss(torch.tensor([[1.0, 2.0]]), logits, tokens, mask, torch.tensor([[0.0, 0.0]]), consistency=3)
    assert loss == pytest.approx(math.log(2) + math.log(4) + 3 * 5)


@pytest.mark.parametrize(
    "data",
    [
        b"owl,crow,7.5\nowl,hammer,1\nnull,knife,2.25",
        b"owl\tcrow\t7,5\nowl\thammer\t1\nnull\tknife\t2,25\n",
        b"Wort A;Wort B;Urteil\r\nowl;crow;7,5\r\nowl;hammer;1,0\r\nnull;knife;2,25\r\n",
        "owl,crow,７．５\nowl,hammer,1\nnull,knife,2.25".encode(),
        b'owl,crow,"7,5"\nowl,hammer,1\nnull,knife,"2,25"',
        b"id,word1,word2,pos,raters,mean score\n1,owl,crow,N,9,7.5\n2,owl,hammer,N,9,1\n3,null,knife,N,8,2.25",
        workbook([["Our ratings"], ["w1", "w2", "sim"], *RATED]),
    ],
)
def test_ratings_as_people_save_them(data):
    assert rated_pairs(read_table("ratings", data, 2)).rows() == RATED


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"owl,crow,7\n\nowl,hammer,high\ndog,cat,2", 'row 3: "high" is not a number'),
        (b"owl,crow,7\nowl,hammer,\ndog,cat,2", "row 2: the rating is missing"),
        (b"owl,crow,n/a\nowl,hammer,1\ndog,cat,2", 'row 1: "n/a" is not a number'),
        (b"owl,crow,7\n,hammer,1", "row 2: a word is missing"),
        (b"owl,crow\nowl,hammer", "row 1: there is no rating"),
        (b"word1,word2,score\nowl,crow,7\nowl,hammer,1,5", "row 3: .*decimal commas"),
        (b"owl,crow,7\nowl,hammer,7", "two different ratings"),
    ],
)
def test_bad_ratings_name_the_row_and_the_cause(data, message):
    with pytest.raises(UserError, match=message):
        rated_pairs(read_table("ratings", data, 2))


def test_an_unknown_pair_counts_at_the_median_and_differences_are_paired():
    table = pl.DataFrame({"human": [1.0, 2, 3], "gappy": [0.1, 0.9, None], "twin": [0.1, 0.9, 0.5]})
    found = correlations(table, ["gappy", "twin"], {"difference": ("gappy", "twin")})
    assert found["gappy"]["mean"] == pytest.approx(0.5)
    assert found["difference"] == {"mean": 0, "interval": [0, 0]}
