from dataclasses import replace

import numpy as np
import pytest
import torch
from relata.core.words.encoder import EntryTensors
from relata.core.words.ratings import read_benchmarks
from relata.precompute.train import cpae as training
from relata.resources import sources
from relata.resources.models.pair_weights import shipped_nlra
from relata.resources.models.registry import CPAE_PAIR, choose
from relata.resources.models.words import WordModel

from relata.reading import token_by_token

ENTRIES = [("owl", ["a", "bird", "that", "hunts"]), ("knife", ["a", "blade"])]


def test_only_content_words_get_their_pair_with_the_headword(built):
    pairs = shipped_nlra(built.device).predictor
    inputs, mask, _ = EntryTensors(ENTRIES, pairs, with_pairs=True).batch(np.arange(2))
    assert mask.sum(dim=1).tolist() == [4, 2]
    assert inputs[0, :, 300:].any(dim=1).tolist() == [False, True, False, True]
    given = torch.nn.functional.normalize(inputs[1, 1, 300:], dim=0).numpy()
    assert given @ pairs.embed([("knife", "blade")])[0] == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("name", ["cpae", "cpae-pair"])
def test_an_embedding_depends_on_neither_its_batch_nor_its_route(built, name):
    model = choose(built, WordModel, name).load(built)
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
    card = CPAE_PAIR.card(fresh)
    assert scored == [{"SimVerb-dev", "MEN-dev"}] * 4
    trials = card["scores"]["dev_by_lambda"]
    assert trials[str(card["settings"]["consistency"])] == max(trials.values())
    assert card["losses"][-1] < card["losses"][0]
    assert relata.json("similarity", "owl", "crow")["scores"]["cpae-pair"] > 0


def test_the_benchmarks_quirks_are_read(cache):
    found = read_benchmarks([sources.fetch("similarity"), sources.fetch("relatedness")])
    assert {name: table.row(0) for name, table in found.items()} == dict.fromkeys(found, ("owl", "crow", 9.0))
    assert (len(found), len(found["SimLex-999"]), len(found["SimLex-333"])) == (11, 8, 4)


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
