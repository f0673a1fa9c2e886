import math

import numpy as np
import polars as pl
import pytest
import torch
from relata.core.schedule import Schedule
from relata.core.wordnet import Wordnet
from relata.core.words.fused import FusedWords, FusedWordsConfig
from relata.core.words.fused_trainer import FusedWordsRecipe, alike_loss, opposite_loss, train_fused_words
from relata.core.words.thesaurus import share_no_synset, word_links
from relata.core.words.verdict import verdict

SENSES = [("hot", "1", 0), ("heated", "1", 0), ("cold", "2", 0), ("icy", "3", 0), ("hot", "4", 1), ("spicy", "4", 0)]
WORDS = ["hot", "heated", "cold", "icy", "spicy"]
WORDNET = Wordnet(
    pl.DataFrame({"synset": list("1234")}),
    pl.DataFrame(SENSES, ["word", "synset", "rank"], orient="row"),
    pl.DataFrame({"source": ["3", "4"], "relation": ["similar", "mero_part"], "target": ["2", "3"]}),
    pl.DataFrame({"a": ["hot"], "b": ["cold"]}),
)


def links_without(*barred):
    links = {(a, b): (relation, weight) for relation, a, b, weight in word_links(WORDNET, WORDS, barred).rows()}
    assert all(links[b, a] == link for (a, b), link in links.items())
    return {(a, b): link for (a, b), link in links.items() if a < b}


def test_links_by_hand():
    assert links_without() == {
        ("heated", "hot"): ("synonym", 1),
        ("hot", "spicy"): ("synonym", 0.5),
        ("cold", "icy"): ("similar", 1),
        ("cold", "hot"): ("antonym", 1),
        ("cold", "heated"): ("indirect antonym", 1),
        ("cold", "spicy"): ("indirect antonym", 0.5),
        ("hot", "icy"): ("indirect antonym", 1),
    }
    pairs = pl.DataFrame({"a": ["spicy", "icy"], "b": ["hot", "cold"]})
    assert share_no_synset(WORDNET, pairs).rows() == [("icy", "cold")]


@pytest.mark.parametrize(
    ("barred", "derived"),
    [
        (("hot", "cold"), {("cold", "heated"), ("cold", "spicy"), ("hot", "icy")}),
        (("hot", "heated"), {("cold", "heated")}),
        (("icy", "hot"), set()),
    ],
)
def test_a_barred_pair_goes_in_both_orders_with_all_that_follows_from_it(barred, derived):
    assert links_without().keys() - links_without(barred).keys() == {tuple(sorted(barred)), *derived}


def test_the_losses_by_hand():
    pairs = torch.tensor([[[1.0, 0], [1, 0]], [[0, 1], [0, -1]]])  # cosines 1 and −1, and 0 across pairs
    assert alike_loss(pairs, 0.5) == pytest.approx((math.log(1 + math.exp(-2)) + math.log(1 + math.exp(2))) / 2)
    assert opposite_loss(pairs, -0.3) == pytest.approx(1.3 / 2)


def test_the_cosine_is_a_weighted_mean_of_the_parts():
    model = FusedWords(
        FusedWordsConfig(word_dim=2, similar_dim=3, output_dim=2, similar_share=0.6, definition_share=0.4)
    )
    inputs = np.array([[3, 0, 1, 0], [5, 0, 0, 2]], np.float32)  # parallel vectors, orthogonal definitions
    model.eval().fit_projection(torch.from_numpy(inputs))
    joined, related, similar = (
        model.embed(inputs, part).prod(axis=0).sum() for part in ("fused", "related", "similar")
    )
    assert related == pytest.approx(0.6)
    assert joined == pytest.approx(0.6 * similar + 0.4 * related, abs=1e-5)


def test_only_antonyms_part_words_that_look_alike():
    inputs = torch.randn(8, 600, generator=torch.Generator().manual_seed(0))
    inputs[2] += 2 * inputs[0]
    rows = [*(("synonym", a, a + 1, 1.0) for a in range(0, 8, 2)), ("antonym", 0, 2, 1.0)]
    links = pl.DataFrame(rows, ["relation", "a", "b", "weight"], orient="row")

    def cosines_with_first(opposite_batch):
        recipe = FusedWordsRecipe(Schedule(steps=40), alike_batch=8, opposite_batch=opposite_batch)
        similar = train_fused_words(inputs, links, recipe)[0].embed(inputs.numpy(), "similar")
        return similar @ similar[0]

    with_antonyms, without = cosines_with_first(4), cosines_with_first(0)
    assert with_antonyms[1] > 0.5
    assert with_antonyms[2] < min(-0.2, without[2] - 0.2)


@pytest.mark.parametrize(
    ("related", "similar", "words"),
    [
        (95, 0.6, "related and similar"),
        (95, 0.3, "related and partly similar"),
        (95, 0.29, "related, but not similar"),
        (94, 0.6, "similar"),
        (94, 0.29, "neither closely related nor similar"),
    ],
)
def test_verdicts_at_their_edges(related, similar, words):
    assert verdict(related, similar, {"lowest_tenth": 0.3, "median": 0.6}) == words
