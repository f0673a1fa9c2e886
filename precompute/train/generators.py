"""Jobs that train the four LSTMs, each pair on the same budget, and flan-t5's adapter."""

from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from relata.core.definitions.bloom import BloomFilter
from relata.core.definitions.examples import Example, Hypernyms
from relata.core.definitions.flan_trainer import AdapterRecipe, adapter_examples, train_adapter
from relata.core.definitions.lstm import LstmConfig
from relata.core.definitions.lstm_trainer import LstmRecipe, lstm_examples, train_lstm
from relata.core.devices import choose_device, fast_precision
from relata.precompute.fetching import VECTORS, WORDNET
from relata.precompute.new_cards import budgeted, write_card
from relata.precompute.runner import Job, Output
from relata.resources import sources
from relata.resources.cards import shipped_hash
from relata.resources.datasets import definition_data
from relata.resources.models.generators import HEADWORDS_FILE, guessed_hypernyms
from relata.resources.models.pair_weights import shipped_nlra
from relata.resources.models.registry import FLAN
from relata.resources.workspace import Workspace

_GATED, _ATTENDING = LstmConfig(gate=True, characters=True, hypernyms=True), LstmConfig(attention=True)
_RELATION_WEIGHT = 1.0
_ATTENDING_SCHEDULE = replace(LstmRecipe(_ATTENDING).schedule, steps=1500)

LSTM_RECIPES = {
    "define-lstm": LstmRecipe(_GATED),
    "define-lstm-rel": LstmRecipe(_GATED, _RELATION_WEIGHT),
    "define-context": LstmRecipe(_ATTENDING, 0.0, _ATTENDING_SCHEDULE),
    "define-context-rel": LstmRecipe(_ATTENDING, _RELATION_WEIGHT, _ATTENDING_SCHEDULE),
}


def record_examples(folder: Path, examples: list[Example]) -> dict[str, object]:
    """Keeps the headwords with the model, and gives its card's account of the data."""
    headwords = {example.word for example in examples}
    (folder / HEADWORDS_FILE).write_bytes(BloomFilter.of(headwords).bits)
    in_context = sum(bool(example.context) for example in examples)
    name = "WordNet 3.0"
    if any(example.source == "gcide" for example in examples):
        name += " and GCIDE 0.48"
    if in_context:
        name += ", with contexts from WordNet and SemCor"
    return {
        "name": name,
        "headwords": len(headwords),
        "definitions": len(examples) - in_context,
        "definitions_in_context": in_context,
    }


def _guess_in_bulk(workspace: Workspace, examples: list[Example]) -> dict[str, Hypernyms]:
    with fast_precision(choose_device(workspace.device)):
        return guessed_hypernyms(workspace, [example.word for example in examples])


def _train_lstm(name: str, workspace: Workspace, folder: Path) -> Output:
    data, recipe = definition_data(), LSTM_RECIPES[name]
    recipe = replace(recipe, schedule=budgeted(recipe.schedule, workspace))
    guessed = _guess_in_bulk(workspace, data.train.plain + data.dev.plain if recipe.config.hypernyms else [])
    generator, history = train_lstm(
        data, guessed, shipped_nlra(workspace.device).predictor, recipe, folder / "checkpoint"
    )
    generator.save(folder)
    about = record_examples(folder, lstm_examples(data, recipe.config))
    scores = {"dev_perplexity": -max(history.dev_scores)} if history.dev_scores else {}
    return Output(
        write_card(workspace, folder, name, history, ["nlra"], data=about, settings=asdict(recipe), scores=scores)
    )


def _train_flan(workspace: Workspace, folder: Path) -> Output:
    base, data, recipe = sources.fetch(FLAN.download), definition_data(), AdapterRecipe()
    recipe, examples = replace(recipe, schedule=budgeted(recipe.schedule, workspace)), adapter_examples(data)
    guessed = _guess_in_bulk(workspace, examples + data.dev.plain + data.dev.in_context)
    device = choose_device(workspace.device)
    generator, history, scores = train_adapter(data, guessed, base, recipe, device, folder / "checkpoint")
    generator.save(folder)
    about, settings = record_examples(folder, examples), asdict(replace(recipe, config=generator.config))
    return Output(
        write_card(workspace, folder, FLAN.weights, history, ["nlra"], data=about, settings=settings, scores=scores)
    )


def _inputs(name: str, workspace: Workspace) -> object:
    return asdict(LSTM_RECIPES.get(name) or AdapterRecipe()), workspace.minutes, shipped_hash("nlra")


GENERATOR_TRAINING = {
    name: Job(name, f"Training {name}", run, (VECTORS, WORDNET), partial(_inputs, name))
    for name, run in ({name: partial(_train_lstm, name) for name in LSTM_RECIPES} | {FLAN.weights: _train_flan}).items()
}
