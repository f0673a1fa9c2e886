import shutil
from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl
import pytest
import torch
from relata.core.pairs import recipes
from relata.core.pairs.fusion import Lessons
from relata.core.pairs.reader import PairReader, ReaderConfig
from relata.core.pairs.wordnet_pairs import INVERSES, RELATIONS, labelled_pairs
from relata.core.relations.tuned import TuningRecipe, tuned_logits
from relata.core.schedule import Schedule
from relata.precompute.evaluate import relations as evaluation
from relata.precompute.runner import build
from relata.precompute.train import lessons
from relata.precompute.train.benchmark_pairs import benchmark_pairs
from relata.resources.datasets import relation_dataset
from relata.resources.models.pairs import PairModel
from relata.resources.models.registry import choose
from relata.resources.wordnets import wordnet

from tests import tiny

SMALL = partial(ReaderConfig, layers=2)
BRIEF_TUNING = TuningRecipe(SMALL(dim=1), schedule=Schedule(30, learning_rate=0.01), most_passes=30)


@pytest.fixture(scope="module")
def roberta(tmp_path_factory):
    return tiny.write_roberta(tmp_path_factory.mktemp("roberta"))


def test_a_pair_is_read_alike_in_any_batch_and_either_order(roberta):
    reader = PairReader(roberta, SMALL()).eval()
    alone = reader.read([("ox", "cart")], reduced=False)[0]
    among = reader.read([("hippopotamus", "ice cream"), ("cart", "ox")], reduced=False)[1]
    assert among[::-1] == pytest.approx(alone, abs=0.01)


def test_the_reader_takes_the_mask_and_the_difference_of_the_words(roberta):
    reader = PairReader(roberta, SMALL(prompts=["{a} <mask> {b}"])).eval()
    ids = [0, *(reader._tokenizer.token_to_id(piece) for piece in ("o", "x", "<mask>", " ", "a")), 2]
    states = reader.model(torch.tensor([ids])).last_hidden_state[0].detach()
    expected = torch.cat([states[3], states[4:6].mean(dim=0) - states[1:3].mean(dim=0)])
    assert reader.read([("ox", "a")], reduced=False)[0, 0] == pytest.approx(expected.numpy(), abs=0.01)


def test_a_resumed_reading_reuses_only_its_own_parts(roberta, tmp_path, monkeypatch):
    reader, pairs = PairReader(roberta, SMALL()).eval(), [("ox", "hay"), ("elk", "fur"), ("yak", "wool")]
    for asked, fitted_on in ((pairs, pairs), (pairs[::-1], pairs), (pairs[::-1], pairs[:2])):
        reader.fit(fitted_on)
        reader.save(tmp_path)
        found = lessons._read_in_parts(reader, asked, tmp_path)
        assert (found == reader.read(asked)).all()
    monkeypatch.setattr(PairReader, "read", lambda *_: pytest.fail("read again"))
    assert (lessons._read_in_parts(reader, asked, tmp_path) == found).all()


def test_tuning_learns_and_never_reads_dev_or_test_labels(roberta, precision):
    rows = [(a, b, b, part) for part in ("train", "val", "test") for a in ("ox", "elk", "yak") for b in ("fur", "hay")]
    honest = pl.DataFrame(rows * 4, ["a", "b", "label", "part"], orient="row")
    scrambled = honest.with_columns(label=pl.when(part="train").then("label").otherwise(pl.lit("fur")))
    logits, others = (tuned_logits(data, roberta, BRIEF_TUNING, torch.device("cpu")) for data in (honest, scrambled))
    assert (logits == others).all()
    assert logits[honest["part"] == "test"].argmax(axis=1).tolist() == [0, 1] * 12


def test_wordnets_pairs_and_their_inverses(cache):
    words = set(wordnet("en").senses["word"])
    named = {pair: RELATIONS[label] for pair, label in labelled_pairs(wordnet("en"), words, {("owl", "bird")}).items()}
    pairs = [("hot", "cold"), ("cold", "tasty"), ("bird", "fowl"), ("crow", "bird"), ("bird", "wing"), ("owl", "bird")]
    assert [named.get(pair) for pair in pairs] == ["antonym", "opposed", "synonym", "hypernym", "part", None]
    assert [RELATIONS[INVERSES[RELATIONS.index(name)]] for name in ("antonym", "part")] == ["antonym", "part, reversed"]
    assert [INVERSES[label] for label in INVERSES] == list(range(len(RELATIONS)))


def test_the_whole_chain_learns_no_benchmark_pair(
    fresh, cache, roberta, relata, vectors, brief_lexnet, tmp_path, monkeypatch
):
    shutil.copytree(cache, tmp_path / "cache", symlinks=True)
    shutil.copytree(roberta, tmp_path / "cache" / "sources" / "roberta")
    monkeypatch.setenv("RELATA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(lessons, "ReaderConfig", SMALL)
    monkeypatch.setattr(lessons, "_PAIRS", 2000)
    monkeypatch.setitem(recipes.RECIPES, "fused", replace(recipes.FUSED, batch_size=64))
    relata("build", "fused", "--minutes", "0.03", "--corpus", tiny.write_corpus(tmp_path / "tiny.conllu"))

    taught, barred = Lessons.load(fresh.folder_of(lessons.LESSONS.name)), benchmark_pairs()
    assert {("owl", "bird"), ("bird", "owl"), ("teapot", "owl"), ("dog", "paw")} <= barred
    for rows in (taught.related, taught.read):
        assert len(rows) > 20
        assert not {(vectors.words[a], vectors.words[b]) for a, b in rows} & barred

    pairs = [("owl", "beak"), ("beak", "owl")]
    live, quick = (
        choose(fresh, PairModel, "fused-lm").embed(fresh, pairs),
        choose(fresh, PairModel, "fused").embed(fresh, pairs),
    )
    assert live[:, :600] == pytest.approx(quick[:, :600])
    assert live[0, -256:] == pytest.approx(live[1, -512:-256])
    assert not np.allclose(live, quick, atol=0.01)
    assert len(relata.json("pair", "owl", "beak", "--model", "fused-lm", "--top", "3")["similar"]) == 3
    assert len(relata.json("analogy", "dog", "puppy", "cat", "--model", "fused-lm")["items"]) == 10

    monkeypatch.setattr(evaluation, "SEEDS", (0,))
    monkeypatch.setattr(evaluation, "TUNING", BRIEF_TUNING)
    build(fresh, [evaluation.FUSED_CLASSIFIERS["fused-lm"]])
    alone, joined = (fresh.summary_of(job.name)["EVALution"] for job in evaluation.FUSED_CLASSIFIERS.values())
    assert alone["f1"][0] > 0.9
    votes = np.load(fresh.folder_of(evaluation.TUNED.name) / "EVALution.npy")
    lexnet = np.load(fresh.folder_of(evaluation.FUSED_CLASSIFIERS["fused"].name) / "EVALution-0.npy")
    is_test = relation_dataset("full", "EVALution")["part"] == "test"
    assert joined["predicted"] == "".join(map(str, (votes + 0.5 * lexnet)[is_test].argmax(axis=1)))

    monkeypatch.setattr(PairReader, "read", None)  # so that only the cache can answer
    assert (choose(fresh, PairModel, "fused-lm").embed(fresh, pairs) == live).all()
