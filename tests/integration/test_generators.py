import math
from dataclasses import replace
from itertools import pairwise

import pytest
import torch
from relata.core.definitions import lstm_trainer
from relata.core.definitions.decoding import Decoding, Rules, generate, perplexity
from relata.core.definitions.examples import Request
from relata.core.definitions.flan import AdapterConfig, FlanGenerator
from relata.core.definitions.lstm_generator import LstmGenerator
from relata.core.definitions.text import is_content, tokens
from relata.core.spans import inflections
from relata.precompute.train import generators as training
from relata.precompute.train.generators import LSTM_RECIPES
from relata.resources.models.generators import GeneratorModel, guessed_hypernyms
from relata.resources.models.registry import choose
from relata.resources.vectors import english_vectors

from relata.definitions import read_question
from relata.lexicon import Lexicon
from tests.tiny_definitions import definition_sources, write_flan  # noqa: F401

CPU = torch.device("cpu")
SENSES = {
    "bank": ("She paid the money into her account at the bank.", "They fished from the grassy bank of the river."),
    "base": ("They camped at the base of the mountain.", "The runner slid into second base before the pitcher threw."),
    "bat": ("A bat flew out of the cave at night to hunt insects.", "He swung the bat and hit the ball."),
}


class Bigrams:
    """A generator whose next token depends only on the last. It starts from row 0, which is also the end."""

    end = 0

    def __init__(self, pieces, table):
        self.pieces, self._table = pieces, torch.tensor(table).log()

    def start(self, requests):
        return self._table[[0] * len(requests)], lambda _, chosen: self._table[chosen]


def constant(module, weight, bias):
    for name, parameter in module.named_parameters():
        torch.nn.init.constant_(parameter, bias if name.endswith("bias") else weight)
    return module


@pytest.mark.parametrize(
    ("term", "text", "allowed"),
    [
        ("goose", "a flock of geese", False),
        ("bat", "used for batting", False),
        ("bat", "used in battle", True),
        ("ice cream", "frozen cream", True),
        ("ice cream", "like ice cream", False),
        ("artist", "a person who is a person", False),
        ("artist", "one of the best of the", False),
        ("artist", "a maker of a", True),
        ("artist", "an artiszt who", False),
    ],
)
def test_the_rules_refuse_loops_misspellings_and_the_word_itself(vectors, term, text, allowed):
    assert Rules(term, vectors).allow_last(text.split()) == allowed


def test_the_search_by_hand(vectors):
    pieces = [None, None, " big", " ow", "l", " bird"]  # the end, <unk>, and "owl" in two pieces
    table = [[0, 0.5, 0.5, 0, 0, 0], [1, 0, 0, 0, 0, 0], [0.1, 0, 0.4, 0.3, 0, 0.2], [0, 0, 0, 0, 1, 0]]
    model = Bigrams(pieces, table + [[1, 0, 0, 0, 0, 0]] * 2)
    decoding = Decoding(beams=2, length_exponent=1, fewest_words=2)
    owl, crow = generate(model, [Request("owl"), Request("crow")], vectors, decoding)
    assert owl[0] == ("big bird", pytest.approx(math.log(0.5 * 0.2) / 3))
    assert [candidate.text for candidate in crow] == ["big owl", "big bird"]


def test_the_context_gain_by_hand(vectors):
    class Swayed(Bigrams):
        def start(self, requests):
            first = torch.tensor([[0.01, 0.59, 0.4] if r.context else [0.01, 0.79, 0.2] for r in requests])
            return first.log(), super().start(requests)[1]

    model, asked = Swayed([None, " bird", " tool"], [[0.98, 0.01, 0.01]] * 3), [Request("crane", "a crane lifts")]
    plain, guided = (generate(model, asked, vectors, Decoding(1, 0, 1, context_gain=gain))[0][0] for gain in (0, 1))
    assert plain == ("bird", pytest.approx(math.log(0.59 * 0.98)))
    odds = [0.01, 0.59**2 / 0.79, 0.4**2 / 0.2]
    assert guided == ("tool", pytest.approx(math.log(odds[2] / sum(odds) * 0.98)))


@pytest.mark.parametrize("name", ["define-lstm", "define-context", "flan"])
def test_step_by_step_agrees_with_reading_a_whole_definition(vectors, tmp_path, name, precision):
    if name == "flan":
        model = FlanGenerator(write_flan(tmp_path), AdapterConfig(rank=2), CPU)
    else:
        model = LstmGenerator(replace(LSTM_RECIPES[name].config, hidden_dim=8), ["a", "bird"], vectors, CPU)
    requests = [Request("knife"), Request("owl", "an owl flew", (("bird", 1.0),))]
    path = [model.pieces.index(" a"), model.pieces.index(" bird"), model.end]
    with torch.no_grad():
        first, step = model.start(requests)
        total = first[1, path[0]] + step(torch.tensor([1, 0]), torch.tensor([path[0]] * 2))[0, path[1]]
        total += step(torch.tensor([0]), torch.tensor([path[1]]))[0, path[2]]
    assert perplexity(model, requests[1:], ["a bird"]) == pytest.approx(math.exp(-total / 3), rel=1e-4)


def test_the_pair_model_guesses_hypernyms(fresh):
    guessed = guessed_hypernyms(fresh, ["sparrow", "violin", "zzzxqy"])
    assert {word: found[0][0] for word, found in guessed.items()} == {"sparrow": "bird", "violin": "instrument"}


@pytest.mark.parametrize("name", LSTM_RECIPES)
def test_a_shipped_lstm_keeps_to_the_rules(fresh, name):
    words = ["artist", "adolescence", "walk", "happy", "kettle", "selfie", "ice cream", "the"]
    model = choose(fresh, GeneratorModel, name)
    found = model.write(fresh, model.requests(fresh, [(word, "") for word in words]))
    for word, candidates in zip(words, found, strict=True):
        assert len(candidates) > 1
        for written in (tokens(candidate.text) for candidate in candidates):
            content = list(filter(is_content, written))
            assert len(set(content)) == len(content)
            assert len(set(pairwise(written))) == len(written) - 1
            assert not set(written) & (inflections(word) | {"<unk>"})


@pytest.mark.parametrize(
    ("word", "name"),
    [
        *((word, "define-context") for word in SENSES),
        ("bank", "define-context-rel"),
        ("base", "define-context-rel"),
        pytest.param("bat", "define-context-rel", marks=pytest.mark.xfail(reason="It gives both bats one definition.")),
    ],
)
def test_different_sentences_give_different_definitions(fresh, word, name):
    first, second = (
        Lexicon(fresh).define(word, context=sentence, model=name).definitions[0] for sentence in SENSES[word]
    )
    assert first.candidates[0].text != second.candidates[0].text


def test_define_works_with_nothing_downloaded(fresh, relata):
    found = relata.json("define", " Cranes ", "--context", "Two cranes flew over the marsh.")
    assert (found["word"], found["wordnet"]) == ("crane", ["a tall bird that wades", "a machine that lifts"])
    assert [each["model"] for each in found["definitions"]] == list(LSTM_RECIPES)
    assert [each["used_context"] for each in found["definitions"]] == [False, False, True, True]
    for each in found["definitions"]:
        assert {row["word"] for row in each["relations"]} == set(filter(is_content, tokens(each["text"])))
    trained = [relata.json("define", word, "--model", "lstm")["definitions"][0] for word in ("bank", "artist")]
    assert [each["in_training"] for each in trained] == [True, False]
    assert "generated by models" in relata("define", "owl")


def test_define_refuses_what_it_cannot_use(fresh, relata):
    assert "Did you mean" in relata.error("define", "acadmician")
    assert "1,000 at most" in relata.error("define", "owl", "--context", "owl " * 300)
    assert "Choose define-flan" in relata.error("define", "owl", "--model", "gpt")
    assert "Could not get flan-t5" in relata.error("define", "owl", "--model", "flan")
    assert "does not have" in read_question(english_vectors(), "owl", "<b>It flew.</b>").notes[0]


def test_evaluate_falls_back_on_the_recorded_scores(fresh, relata):
    found = relata.json("evaluate", "definitions")
    assert found["measured"] == []
    assert {run["model"] for run in found["recorded"]} >= {*LSTM_RECIPES, "constant", "constant-short"}
    assert "Effect of L_rel" in relata("evaluate", "definitions")


@pytest.mark.usefixtures("definition_sources")
def test_evaluate_scores_every_test_word(fresh, relata):
    runs = {(run["model"], run["benchmark"]): run for run in relata.json("evaluate", "definitions")["measured"]}
    plain, related = (runs[name, "without context"] for name in ("define-lstm", "define-lstm-rel"))
    assert plain["items"] == 2
    assert related["gain"]["mean"] == pytest.approx(related["bleu"]["mean"] - plain["bleu"]["mean"])
    assert runs["constant", "in context"]["text"].startswith("an animal with")  # from dev, not from test


@pytest.mark.parametrize("name", ["define-lstm-rel", "define-context-rel", "define-flan"])
def test_a_retrained_model_has_learned_and_replaces_the_shipped_one(
    definition_sources,  # noqa: F811
    fresh,
    relata,
    monkeypatch,
    name,
    precision,
):
    recipe = LSTM_RECIPES.get(name) or training.AdapterRecipe()
    recipe = replace(recipe, schedule=replace(recipe.schedule, steps=24, learning_rate=0.01, mixed_precision=False))
    if name in LSTM_RECIPES:
        monkeypatch.setitem(LSTM_RECIPES, name, replace(recipe, config=replace(recipe.config, hidden_dim=16)))
    else:
        write_flan(definition_sources / "flan-t5")
        monkeypatch.setattr(training, "AdapterRecipe", lambda: recipe)
    monkeypatch.setattr(lstm_trainer, "_DEV_CHECKS", 1)  # the tiny dev set would pick the first weights
    relata("build", name)
    entry = choose(fresh, GeneratorModel, name)
    card = entry.card(fresh)
    assert (card["command"], card["steps"]) == (f"relata build {name}", 24)
    assert card["losses"][-1] < card["losses"][0]
    model, asked = entry.load(fresh), entry.requests(fresh, [("knife", "")])
    assert perplexity(model, asked, ["a tool made of steel"]) < perplexity(model, asked, ["steel of made tool a"])
    assert [Lexicon(fresh).define(word, model=name).by(entry).in_training for word in ("knife", "bank")] == [
        True,
        False,
    ]
