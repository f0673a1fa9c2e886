import math
from collections import Counter
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
import torch
from relata.core.pairs import sampling, trainer
from relata.core.pairs.domains import purity
from relata.core.pairs.lra import Lra, count_sequences, ppmi
from relata.core.pairs.model import PairEncoder, PairEncoderConfig
from relata.core.pairs.predictor import PairPredictor
from relata.core.pairs.recipes import RECIPES, Recipe
from relata.core.pairs.sampling import Sampler, seeded
from relata.core.pairs.seen import is_held_out
from relata.core.pairs.semeval import RatedRelation, read_relations, similarity_scores
from relata.core.pairs.trainer import Nlra, recipe_triples, train_pair_model
from relata.core.pairs.triples import Triples, TripleStore
from relata.core.statistics import spearman
from relata.core.vectors import WordVectors, top_k, unit
from scipy import sparse

from tests import tiny

CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def few_vectors(vectors):
    words = sorted({word for _, a, b, _ in tiny.related_pairs() for word in (a, b)} | {"be", "have", "like"})
    return WordVectors(words, vectors.raw(words))


@pytest.fixture(scope="module")
def triples(few_vectors, tmp_path_factory):
    sentences = [tiny.SENTENCES[name].format(a=a, b=b) for _, a, b, name in tiny.related_pairs()]
    return tiny.counted(tmp_path_factory.mktemp("shards"), few_vectors.rows, sentences)


def brief(name, steps):
    return replace(RECIPES[name], batch_size=32, schedule=replace(RECIPES[name].schedule, steps=steps, seconds=None))


@pytest.mark.parametrize("fused", [{}, {"relations": 5, "relation_share": 0.1, "teacher_dim": 2, "teacher_share": 0.5}])
def test_swapping_both_pairs_keeps_their_cosine(fused):
    encoder = PairEncoder(PairEncoderConfig(word_dim=4, hidden_dims=(8,), output_dim=3, **fused))
    a, b = torch.randn(2, 50, 4)
    encoder.fit_whitening(a, b)
    forward, backward = encoder.embed(a, b), encoder.embed(b, a)
    torch.testing.assert_close(forward @ forward.T, backward @ backward.T)
    torch.testing.assert_close(forward.norm(dim=1), torch.ones(50))


@pytest.mark.parametrize("name", [name for name in RECIPES if name != "nlra-ja"])
def test_each_recipe_learns_and_survives_saving(name, triples, few_vectors, tmp_path):
    recipe = brief(name, 60)
    model, history = train_pair_model(recipe_triples(triples, recipe), few_vectors, recipe, CPU)
    assert np.mean(history.losses[-5:]) < 0.8 * history.losses[0]
    model.save(tmp_path)
    pairs = [("owl", "bird"), ("knife", "blade")]
    loaded = PairPredictor.load(tmp_path, few_vectors, CPU)
    assert (loaded.embed(pairs) * model.embed(pairs)).sum(axis=1) == pytest.approx(1, abs=0.01)
    assert loaded.patterns == model.patterns


def test_held_out_pairs_never_reach_training(triples, few_vectors, monkeypatch):
    drawn = []

    class Spy(Sampler):
        def draw(self, *arguments):
            drawn.append(super().draw(*arguments))
            return drawn[-1]

    monkeypatch.setattr(trainer, "Sampler", Spy)
    assert is_held_out(triples.part(0).a, triples.part(0).b).any()
    train_pair_model(triples, few_vectors, brief("nlra", 3), CPU)
    assert drawn
    assert not any(is_held_out(a.numpy(), b.numpy()).any() for a, b, _ in drawn)


def test_the_sampler_follows_the_weights_and_mirrors_half():
    triples = Triples(np.array([0, 2]), np.array([1, 3]), np.array([0, 1]), np.array([1, 9]))
    recipe = Recipe(subsample=None, count_power=1, pattern_power=-0.5)  # weights 1 and 3
    sampler = Sampler(TripleStore([None, None], 1, lambda _: triples), recipe, 4, CPU)
    drawn = Counter(zip(*(column.tolist() for column in sampler.draw(20_000, seeded(0, 0, CPU))), strict=True))
    expected = {(0, 1, 0): 1 / 8, (1, 0, 1): 1 / 8, (2, 3, 2): 3 / 8, (3, 2, 3): 3 / 8}
    assert {triple: count / 20_000 for triple, count in drawn.items()} == pytest.approx(expected, abs=0.01)


def test_a_store_too_large_for_memory_is_read_a_part_at_a_time(monkeypatch):
    monkeypatch.setattr(sampling, "TRIPLES_IN_MEMORY", 1)
    store = TripleStore([None], 3, lambda n: Triples(np.array([n]), np.array([3]), np.array([0]), np.array([1])))
    sampler = Sampler(store, brief("nlra", 600), 4, CPU)
    drawn = [torch.minimum(*sampler.draw(9, seeded(0, step, CPU), step)[:2]).unique().tolist() for step in range(600)]
    assert drawn == [[0]] * 200 + [[1]] * 200 + [[2]] * 200


def test_the_sampling_losses_by_hand():
    patterns = torch.nn.Embedding.from_pretrained(torch.tensor([[1.0], [-2.0]]))
    model = Nlra(None, patterns, torch.ones(2), torch.tensor([[1.0], [2.0], [3.0]]), np.arange(0))
    model.pair = lambda a, b: model.inputs(b) - model.inputs(a)
    a, b, pattern, noise = torch.tensor([0]), torch.tensor([1]), torch.tensor([0]), torch.tensor([[1]])

    def cost(score):
        return math.log(1 + math.exp(-score))

    assert model.sampling_loss(a, b, pattern, noise, None) == pytest.approx(cost(1) + cost(2))
    # With word 2 put in for a and then for b, h is -1 and then 2.
    multivariate = model.sampling_loss(a, b, pattern, noise, torch.full((2, 1, 1), 2))
    assert multivariate == pytest.approx(cost(1) + cost(2) + cost(1) + cost(-2))


def test_ppmi_by_hand():
    counts = sparse.coo_array(np.array([[3.0, 1.0], [0.0, 4.0]]))
    expected = [[math.log(0.75 / 0.375), 0], [0, math.log(1 / 0.625)]]
    assert ppmi(counts, np.array([0.375, 0.625])).toarray() == pytest.approx(np.array(expected))


def test_lra_counts_wildcards_in_both_orders_and_leaves_gaps(few_vectors):
    pairs = [("owl", "bird"), ("crow", "animal"), ("owl", "beak"), ("owl", "knife")]
    names = ["hypernym", "hypernym", "meronym"]
    tokens = tiny.tokens(*(tiny.SENTENCES[name].format(a=a, b=b) for name, (a, b) in zip(names, pairs, strict=False)))
    counts = count_sequences([tokens], few_vectors.rows, pairs)
    assert counts["owl", "bird"] == {"X be a Y": 1, "X be * Y": 1, "X * a Y": 1, "X * * Y": 1}
    assert counts["bird", "owl"]["Y be a X"] == 1
    owl, crow, beak, missing = unit(Lra.fit(counts, len(pairs)).embed(counts, pairs))
    assert owl @ crow == pytest.approx(1)
    assert 0 < owl @ beak < 0.5
    assert np.isnan(missing).all()


def test_purity_skips_pairs_that_share_a_word():
    pairs = pl.DataFrame({"a": list("ppqr"), "b": list("wxyy"), "relation": list("hhhm")})
    # Each pair may use two others: (h, m), (h, m), (h, h) and, for the m, (h, h).
    assert purity(pairs, np.eye(4)) == 4 / 8
    assert purity(pairs[:2], np.eye(2)) is None


def test_spearman_and_top_k_by_hand():
    assert spearman([1, 2, 3, 4], [1, 3, 2, 4]) == pytest.approx(0.8)
    assert spearman([1, 2, 3], [5, 5, 9]) == pytest.approx(3**0.5 / 2)
    assert spearman([1, 2], [0, 0]) == 0
    assert top_k(np.array([1, -np.inf, 3, 2]), 9).tolist() == [2, 3, 0]


def test_maxdiff_follows_the_majority_and_shares_ties():
    answers = np.array([[0, 1, 2, 3, 3, 0], [0, 1, 2, 3, 3, 0], [0, 1, 2, 3, 2, -1]])
    relation = RatedRelation("1a", "", "", "", False, [], [], np.zeros(4), answers)
    assert relation.maxdiff(np.array([4, 3, 2, 1])) == 1
    assert relation.maxdiff(np.array([4, 3, 1, 2])) == 0.5
    assert relation.maxdiff(np.zeros(4)) == 0.25


def test_semeval_files_and_scores(tmp_path):
    tiny.write_semeval(tmp_path)
    relation = read_relations(tmp_path)[0]
    assert (relation.is_dev, relation.definition) == (True, "Y is, say, related to X")
    assert relation.paradigms == [("dog", "animal"), ("tulip", "flower"), ("oak", "tree")]
    embeddings = {relation.paradigms[0]: [1, 0], relation.paradigms[1]: [0, 2], relation.pairs[0]: [3, 4]}
    scores = similarity_scores(relation, embeddings)
    assert scores[0] == pytest.approx((0.6 + 0.8) / 2)
    assert np.isnan(scores[1:]).all()
