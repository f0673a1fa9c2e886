"""Jobs that train the four LSTMs, each pair on the same budget, and flan-t5's adapter."""

from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from core.definitions.generation.bloom import BloomFilter
from core.definitions.generation.examples import Example, Hypernyms
from core.definitions.generation.flan_trainer import AdapterRecipe, adapter_examples, train_adapter
from core.definitions.generation.lstm import LstmConfig
from core.definitions.generation.lstm_trainer import LstmRecipe, lstm_examples, train_lstm
from core.training import choose_device, fast_precision
from precompute import sources
from precompute.definitions.generation.data import definition_data, guessed_hypernyms
from precompute.english import VECTORS
from precompute.jobs import Job, Output
from precompute.models import budgeted, shipped_identity, write_card
from precompute.pairs.models import shipped_nlra
from precompute.wordnets import WORDNET
from precompute.workspace import Workspace

FLAN, FLAN_SOURCE = "define-flan", "flan-t5"
HEADWORDS_FILE = "headwords.bloom"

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
    return {
        "name": "WordNet 3.0"
        + " and GCIDE 0.48" * any(example.source == "gcide" for example in examples)
        + ", with contexts from WordNet and SemCor" * bool(in_context),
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
    generator, history = train_lstm(data, guessed, shipped_nlra(workspace).model, recipe, folder / "checkpoint")
    generator.save(folder)
    about = record_examples(folder, lstm_examples(data, recipe.config))
    scores = {"dev_perplexity": -max(history.dev_scores)} if history.dev_scores else {}
    return Output(write_card(workspace, folder, name, history, data=about, settings=asdict(recipe), scores=scores))


def _train_flan(workspace: Workspace, folder: Path) -> Output:
    base, data, recipe = sources.fetch(FLAN_SOURCE), definition_data(), AdapterRecipe()
    recipe, examples = replace(recipe, schedule=budgeted(recipe.schedule, workspace)), adapter_examples(data)
    guessed = _guess_in_bulk(workspace, examples + data.dev.plain + data.dev.in_context)
    device = choose_device(workspace.device)
    generator, history, scores = train_adapter(data, guessed, base, recipe, device, folder / "checkpoint")
    generator.save(folder)
    about, settings = record_examples(folder, examples), asdict(replace(recipe, config=generator.config))
    return Output(write_card(workspace, folder, FLAN, history, data=about, settings=settings, scores=scores))


def _inputs(name: str, workspace: Workspace) -> object:
    return asdict(LSTM_RECIPES.get(name) or AdapterRecipe()), workspace.minutes, shipped_identity("nlra")


GENERATOR_TRAINING = {
    name: Job(name, f"Training {name}", run, (VECTORS, WORDNET), partial(_inputs, name))
    for name, run in ({name: partial(_train_lstm, name) for name in LSTM_RECIPES} | {FLAN: _train_flan}).items()
}
