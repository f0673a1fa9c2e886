import math
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
import torch

from core.definitions.benchmarks import correlations, rated_pairs, read_benchmarks
from core.definitions.encoder import Definitions
from core.definitions.trainer import cpae_loss
from core.errors import UserError
from core.tables import read_table
from precompute import sources
from precompute.definitions import training
from precompute.definitions.compare import token_by_token
from precompute.definitions.models import encoder
from precompute.models import model_folder, read_card
from precompute.pairs.models import shipped_nlra
from tests.test_tables import workbook

RATED = [("owl", "crow", 7.5), ("owl", "hammer", 1.0), ("null", "knife", 2.25)]
ENTRIES = [("owl", ["a", "bird", "that", "hunts"]), ("knife", ["a", "blade"])]


def test_the_loss_by_hand():
    logits = torch.tensor([[0.5, 0.25, 0.25]]).log()
    tokens, mask = torch.tensor([[0, 1, 7, 2]]), torch.tensor([[True, True, True, False]])  # 7 is too rare
    loss = cpae_loss(torch.tensor([[1.0, 2.0]]), logits, tokens, mask, torch.tensor([[0.0, 0.0]]), consistency=3)
    assert loss == pytest.approx(math.log(2) + math.log(4) + 3 * 5)


def test_only_content_words_get_their_pair_with_the_headword(built):
    pairs = shipped_nlra(built).model
    inputs, mask, _ = Definitions(ENTRIES, pairs, with_pairs=True).batch(np.arange(2))
    assert mask.sum(dim=1).tolist() == [4, 2]
    assert inputs[0, :, 300:].any(dim=1).tolist() == [False, True, False, True]
    given = torch.nn.functional.normalize(inputs[1, 1, 300:], dim=0).numpy()
    assert given @ pairs.embed([("knife", "blade")])[0] == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("name", ["cpae", "cpae-pair"])
def test_an_embedding_depends_on_neither_its_batch_nor_its_route(built, name):
    model = encoder(built, name)
    alone = model.embed(ENTRIES[1:])[0]
    assert model.embed(ENTRIES)[1] == pytest.approx(alone, abs=1e-3)
    assert model.embed_prefixes(ENTRIES[1])[-1] == pytest.approx(alone, abs=1e-3)
    renamed = model.embed([("razor", ENTRIES[1][1])])[0]
    assert np.allclose(renamed, alone, atol=1e-3) == (name == "cpae")


def test_training_chooses_lambda_on_the_dev_sets_alone(fresh, relata, monkeypatch):
    scored, dev_score = [], training._dev_score
    monkeypatch.setattr(training, "_dev_score", lambda model, dev: scored.append(set(dev)) or dev_score(model, dev))
    monkeypatch.setattr(
        training, "budgeted", lambda schedule, *_: replace(schedule, steps=4)
    )  # not timed, so repeatable
    relata("build", "cpae-pair")
    card = read_card(model_folder(fresh, training.CPAE_TRAINING["cpae-pair"]))
    assert scored == [{"SimVerb-dev", "MEN-dev"}] * 4
    trials = card["scores"]["dev_by_lambda"]
    assert trials[str(card["settings"]["consistency"])] == max(trials.values())
    assert card["losses"][-1] < card["losses"][0]
    assert relata.json("similarity", "owl", "crow")["scores"]["cpae-pair"] > 0


def test_the_benchmarks_quirks_are_read(cache):
    found = read_benchmarks([sources.fetch("similarity"), sources.fetch("relatedness")])
    assert {name: table.row(0) for name, table in found.items()} == dict.fromkeys(found, ("owl", "crow", 9.0))
    assert (len(found), len(found["SimLex-999"]), len(found["SimLex-333"])) == (11, 8, 4)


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


def test_similarity_gives_every_model_and_peoples_ratings(built, relata):
    near, far = relata.json("similarity", "Owls", "crow"), relata.json("similarity", "owl", "hammer")
    assert all(near["scores"][model] > far["scores"][model] for model in ("vectors", "cpae", "cpae-pair", "fused"))
    assert near["percentiles"]["cpae"] > far["percentiles"]["cpae"]
    assert near["ratings"][0] == {"benchmark": "SimLex-999", "rating": 9.0, "percentile": 100.0}
    undefined = relata.json("similarity", "owl", "teapot")
    assert undefined["scores"]["cpae"] is None
    assert 'does not define "teapot"' in undefined["notes"][0]


def test_neighbours_and_the_reverse_dictionary(built, relata):
    assert relata.json("neighbours", "owl")["items"][0]["gloss"] == "a bird that lives in trees"
    found = relata.json("reverse", "equipment for raising heavy loads zzzxqy")
    assert found["items"][0]["label"] == "hoist"
    assert "zzzxqy" in found["notes"][0]
    assert "no word that says much" in relata.error("reverse", "of the")


def test_a_definition_ends_identical_to_itself(built):
    entry = ("knife", "a tool for cutting")
    table, _ = token_by_token(built, entry, entry)
    assert table.row(-1)[1:3] == pytest.approx((1, 1), abs=1e-3)
    assert [bool(pattern) for pattern in table["pattern"]] == [False, True, False, True]


def test_evaluation_counts_unknown_pairs(built, relata, tmp_path):
    scores = {(row["benchmark"], row["model"]): row for row in relata.json("evaluate", "similarity")["scores"]}
    assert (scores["SimLex-999", "cpae-pair"]["pairs"], scores["SimLex-999", "cpae-pair"]["unknown"]) == (8, 2)
    assert scores["SimLex-999", "vectors"]["unknown"] == 1
    assert "Mean of these eight" in relata("evaluate", "similarity")
    (tmp_path / "own.csv").write_text("owl;crow;9,5\nowl;hammer;1\nowl;zzzxqy;3\n")
    own = relata.json("evaluate", "similarity", "--file", tmp_path / "own.csv", "--model", "cpae")
    assert [(row["spearman"], row["unknown"]) for row in own["scores"]] == [(100, 1)]
    assert own["unknown_pairs"][0]["b"] == "zzzxqy"
