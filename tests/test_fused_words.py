import math
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
import torch

from core.definitions.fused import FusedWords, FusedWordsConfig
from core.definitions.fused_trainer import FusedWordsRecipe, alike_loss, opposite_loss, train_fused_words
from core.definitions.thesaurus import share_no_synset, word_links
from core.definitions.verdict import verdict
from core.training import Schedule
from core.wordnet import Wordnet
from precompute.benchmark_pairs import benchmark_pairs
from precompute.definitions import compare, fused
from precompute.definitions.dictionary import dictionary
from precompute.definitions.models import embed_words
from precompute.models import SHIPPED, model_folder, read_card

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


def test_training_sees_no_benchmark_pair_and_records_its_ablation(fresh, relata, monkeypatch):
    taught = []

    def recording(inputs, links, *rest):
        words = dictionary().headwords
        taught.append({(words[a], words[b]) for a, b in links.select("a", "b").rows()})
        return train_fused_words(inputs, links, *rest)

    monkeypatch.setattr(fused, "train_fused_words", recording)
    relata("build", "fused-words", "--minutes", "0.01")
    assert len(taught) == 2
    for pairs in taught:
        assert ("owl", "fowl") in pairs  # from the same link in WordNet as owl and bird, which a benchmark rates
        assert ("owl", "bird") in benchmark_pairs()
        assert not pairs & benchmark_pairs()
        assert ("hot", "cold") not in pairs  # the only antonyms, so held out
    folder = model_folder(fresh, fused.FUSED_WORDS)
    assert fresh.home in folder.parents
    steps = read_card(folder)["scores"]["ablation"]["SimLex-999"]["spearman"]
    assert list(steps) == ["vectors only", "+ definitions", "+ synonyms", "+ antonyms"]
    assert relata.json("similarity", "owl", "owl")["scores"]["fused"] == pytest.approx(1, abs=1e-5)


def test_a_word_is_embedded_from_its_own_vector_and_glosses_alone(built, monkeypatch):
    together, whole = embed_words(built, "fused", ["hot", "cold", "teapot"]), dictionary()
    alone = replace(whole, glosses={"hot": whole.glosses["hot"]})
    monkeypatch.setattr("precompute.definitions.encoders.dictionary", lambda: alone)
    monkeypatch.setattr(Wordnet, "__getattribute__", lambda _, name: pytest.fail(f"WordNet's {name} was read"))
    assert embed_words(built, "fused", ["hot", "teapot"]) == pytest.approx(together[[0, 2]], abs=1e-4)
    assert np.linalg.norm(together, axis=1) == pytest.approx(1, abs=1e-5)


def test_the_shipped_model_fits_the_shipped_cpae():
    assert read_card(SHIPPED / "fused-words")["settings"]["definitions"] == read_card(SHIPPED / "cpae-pair")["sha256"]


def test_fused_tells_opposites_from_synonyms_where_vectors_do_not(built, relata):
    opposites, synonyms = relata.json("similarity", "happy", "sad"), relata.json("similarity", "sad", "unhappy")
    assert opposites["scores"]["vectors"] == pytest.approx(synonyms["scores"]["vectors"], abs=0.01)
    assert opposites["scores"]["fused"] < synonyms["scores"]["fused"] - 0.3
    assert opposites["halves"][1]["cosine"] < 0 < opposites["halves"][0]["cosine"]
    assert relata.json("similarity", "good", "bad")["verdict"] == "related, but not similar"


def test_wordnets_opposites_are_never_called_similar(built, monkeypatch):
    monkeypatch.setattr(compare, "verdict", lambda *_: "related and similar")
    verdicts = [compare.compare(built, *pair).verdict for pair in (("hot", "cold"), ("cold", "hot"), ("bird", "fowl"))]
    assert verdicts == ["related, but not similar"] * 2 + ["related and similar"]


def test_fused_is_the_default_for_neighbours(built, relata):
    assert relata.json("neighbours", "owl") == relata.json("neighbours", "owl", "--model", "fused")
