"""Each model trains on a GPU, and then answers there as it does on the CPU. Only made-up vectors are needed."""

from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl
import pytest
import torch
from relata.core.definitions.decoding import Decoding, generate, perplexity
from relata.core.definitions.examples import DefinitionData, Example, Part, Request
from relata.core.definitions.flan import FlanGenerator
from relata.core.definitions.flan_trainer import AdapterRecipe, train_adapter
from relata.core.definitions.lstm import LstmConfig
from relata.core.definitions.lstm_generator import LstmGenerator
from relata.core.definitions.lstm_trainer import LstmRecipe, train_lstm
from relata.core.pairs.adaptation import adapt
from relata.core.pairs.fusion import LessonLoss, Lessons
from relata.core.pairs.phrases import PatternRanker
from relata.core.pairs.predictor import PairPredictor
from relata.core.pairs.reader import PairReader, ReaderConfig
from relata.core.pairs.recipes import ADAPTATION, RECIPES
from relata.core.pairs.search import Candidates, fill_slot
from relata.core.pairs.trainer import recipe_triples, train_pair_model
from relata.core.pairs.typed_patterns import TypedPatterns
from relata.core.pairs.typed_patterns_trainer import fit_typed_patterns
from relata.core.relations.classifier import RelationClassifier
from relata.core.relations.classifier_trainer import train_own
from relata.core.relations.experiment import Experiment
from relata.core.relations.lexnet import LEXNETS
from relata.core.relations.tuned import TuningRecipe, tuned_logits
from relata.core.schedule import Schedule
from relata.core.senses.autoextend import AutoExtendConfig
from relata.core.senses.autoextend_trainer import extend
from relata.core.vectors import WordVectors
from relata.core.words.cpae import CpaeConfig
from relata.core.words.cpae_trainer import CpaeRecipe, train_cpae
from relata.core.words.encoder import DefinitionEncoder, EntryTensors
from relata.core.words.fused import FusedWords
from relata.core.words.fused_trainer import FusedWordsRecipe, train_fused_words
from relata.resources.models.registry import CLASSIFIER
from relata.resources.workspace import Workspace

from tests import tiny
from tests.tiny_definitions import write_flan

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")

CPU, GPU = torch.device("cpu"), torch.device("cuda" if torch.cuda.is_available() else "cpu")
TOLERANCE = 2e-3  # cuDNN's LSTMs use TensorFloat-32
PAIRS, LABELS = [(a, b) for _, a, b, _ in tiny.related_pairs()], [name for *_, name in tiny.related_pairs()]
WORDS = sorted({word for pair in PAIRS for word in pair} | {"be", "have", "like", "has", "a"})
VECTORS = WordVectors(WORDS, np.random.default_rng(0).normal(size=(len(WORDS), 300)), headwords=range(len(WORDS)))


def agree(on_gpu, on_cpu):
    np.testing.assert_allclose(on_gpu, on_cpu, atol=TOLERANCE)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    sentences = [tiny.SENTENCES[name].format(a=a, b=b) for (a, b), name in zip(PAIRS, LABELS, strict=True)]
    return tiny.counted(tmp_path_factory.mktemp("counts"), VECTORS.rows, sentences)


def trained(name, store, folder, more_loss=None):
    """As saved, on the GPU and on the CPU."""
    recipe = replace(RECIPES[name], batch_size=32, schedule=replace(RECIPES[name].schedule, steps=80, seconds=None))
    model, history = train_pair_model(recipe_triples(store, recipe), VECTORS, recipe, GPU, None, more_loss)
    assert np.mean(history.losses[-5:]) < 0.8 * history.losses[0]
    model.save(folder)
    return [PairPredictor.load(folder, VECTORS, device) for device in (GPU, CPU)]


@pytest.fixture(scope="module")
def nlra(store, tmp_path_factory):
    return trained("nlra", store, tmp_path_factory.mktemp("nlra"))


@pytest.mark.parametrize("name", ["nlra", "nlra-3.5", "nlra-3.6.4", "nlra-4.4.1"])
def test_pair_recipes(name, store, tmp_path):
    models = trained(name, store, tmp_path)
    agree(*(model.embed(PAIRS) for model in models))
    agree(*([found.score for found in PatternRanker(model).predict(PAIRS[:1], 3)[0]] for model in models))


def test_fused_and_its_reader(store, tmp_path):
    reader = PairReader(tiny.write_roberta(tmp_path / "roberta"), ReaderConfig(layers=2)).to(GPU).eval()
    reader.fit(PAIRS)
    reader.save(tmp_path)
    lessons = Lessons.of(VECTORS, dict.fromkeys(PAIRS[:40], 6), PAIRS, reader.read(PAIRS))
    models = trained("fused", store, tmp_path, LessonLoss(lessons, replace(RECIPES["fused"], batch_size=64), GPU))
    read = [PairReader.load(tmp_path, tmp_path / "roberta", device).read(PAIRS[:8]) for device in (GPU, CPU)]
    agree(*(model.embed(PAIRS[:8], features) for model, features in zip(models, read, strict=True)))


def test_adaptation_and_typed_patterns(nlra, store, tmp_path):
    adapted, _ = adapt(nlra[0], PAIRS, store, VECTORS, replace(ADAPTATION, schedule=Schedule(5)))
    adapted.save(tmp_path)
    typed = TypedPatterns(adapted)
    fit_typed_patterns(typed, adapted, Schedule(5))
    typed.save(tmp_path)
    shares = []
    for model in (PairPredictor.load(tmp_path, VECTORS, device) for device in (GPU, CPU)):
        pattern = TypedPatterns.load(tmp_path, model)(["X", "has", "a", "Y"])
        shares.append([share for _, share in fill_slot(model, Candidates.of(VECTORS), pattern, "owl", True, 5)])
    agree(*shares)


def test_cpae(nlra, tmp_path):
    entries = [(a, [b, "a", b]) for a, b in PAIRS]
    recipe = CpaeRecipe(Schedule(10))
    model, _ = train_cpae(EntryTensors(entries, nlra[0], True), CpaeConfig(pair_dim=600, whitening=0), recipe)
    DefinitionEncoder(model, nlra[0]).save(tmp_path)
    agree(*(DefinitionEncoder.load(tmp_path, pairs).embed(entries) for pairs in nlra))


def test_fused_words(tmp_path):
    inputs = np.tile(VECTORS.features(WORDS), 2)
    rows = [(VECTORS.rows[a], VECTORS.rows[b], "synonym", 1.0) for a, b in PAIRS]
    links = pl.DataFrame(rows, ["a", "b", "relation", "weight"], orient="row")
    recipe = FusedWordsRecipe(Schedule(10), alike_batch=16)
    model, history = train_fused_words(torch.from_numpy(inputs).to(GPU), links, recipe)
    assert history.losses[-1] < history.losses[0]
    model.save(tmp_path)
    agree(*(FusedWords.load(tmp_path).to(device).embed(inputs) for device in (GPU, CPU)))


def test_classifiers(nlra, tmp_path):
    network = train_own(nlra[0], PAIRS, LABELS)[0].network
    on_gpu = RelationClassifier(network, nlra[0]).probabilities(PAIRS)
    agree(on_gpu, RelationClassifier(network.cpu(), nlra[1]).probabilities(PAIRS))
    agree(*(CLASSIFIER.load(Workspace(tmp_path, device)).probabilities(PAIRS) for device in ("cuda", "cpu")))
    parts = [("train", "train", "train", "val", "test")[row % 5] for row in range(len(PAIRS))]
    data = pl.DataFrame(PAIRS, ["a", "b"], orient="row").with_columns(label=pl.Series(LABELS), part=pl.Series(parts))
    experiment = Experiment(data, dict(zip(WORDS, WORDS, strict=True)), {}, nlra[0])
    assert experiment.scores(experiment.logits(LEXNETS["LexNET_Pair"], 0))["f1"] > 0.9


def test_tuned_roberta(tmp_path):
    rows = [(a, b, b, part) for part in ("train", "test") for a in ("ox", "elk", "yak") for b in ("fur", "hay")]
    data = pl.DataFrame(rows * 4, ["a", "b", "label", "part"], orient="row")
    recipe = TuningRecipe(ReaderConfig(layers=2, dim=1), schedule=Schedule(30, learning_rate=0.01), most_passes=30)
    logits = tuned_logits(data, tiny.write_roberta(tmp_path), recipe, GPU)
    assert logits[data["part"] == "test"].argmax(axis=1).tolist() == [0, 1] * 12


@pytest.mark.parametrize("kind", ["gated", "attending", "flan"])
def test_generators(kind, nlra, tmp_path):
    examples = [Example(a, f"a {b}", "wordnet", f"{a} like {b}") for a, b in PAIRS]
    part, guessed = Part(examples, examples), {a: ((b, 1.0),) for a, b in PAIRS}
    data, schedule = DefinitionData(part, part, part, [], {}), Schedule(30, learning_rate=0.01)
    if kind == "flan":
        base = write_flan(tmp_path / "base")
        model, history, _ = train_adapter(data, guessed, base, AdapterRecipe(schedule=schedule), GPU)
        load = partial(FlanGenerator.load, tmp_path, base)
    else:
        config = LstmConfig(True, *[kind == "gated"] * 3, kind == "attending")
        model, history = train_lstm(data, guessed, nlra[0], LstmRecipe(config, 1.0, schedule))
        load = partial(LstmGenerator.load, tmp_path, VECTORS)
    assert history.losses[-1] < history.losses[0]
    model.save(tmp_path)
    models, asked = [load(device) for device in (GPU, CPU)], [Request(e.word, e.context) for e in examples]
    on_gpu, on_cpu = (perplexity(each, asked, [e.definition for e in examples]) for each in models)
    assert on_gpu == pytest.approx(on_cpu, rel=0.05)  # flan-t5 runs in bfloat16
    assert len(generate(models[0], asked[:3], VECTORS, Decoding(context_gain=1))) == 3


def test_autoextend():
    lexemes = np.array([0, 0, 1, 2, 2]), np.array([0, 1, 1, 0, 2])
    words = VECTORS.raw(WORDS[:3])
    agree(*(extend(words, *lexemes, np.array([[0, 1]]), AutoExtendConfig(), device)[1] for device in (GPU, CPU)))
