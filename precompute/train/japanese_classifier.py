"""The job that trains the Japanese namer."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import polars as pl
from relata.core.devices import choose_device
from relata.core.lang import JAPANESE
from relata.core.lookup import PairFinder
from relata.core.relations import japanese_trainer as trainer
from relata.core.relations.japanese_namer import Features, JapaneseNamerConfig, JapaneseNetwork
from relata.core.relations.lessons import as_looked_up
from relata.core.relations.namer_trainer import relation_scores
from relata.precompute.fetching import VECTOR_JOBS
from relata.precompute.new_cards import write_card
from relata.precompute.runner import Job, Output
from relata.resources.cards import shipped_hashes
from relata.resources.datasets import model_labelled_pairs
from relata.resources.models.japanese_classifier import BUILT_ON, japanese_reader
from relata.resources.models.registry import JAPANESE_CLASSIFIER
from relata.resources.vectors import vectors_for_pairs
from relata.resources.workspace import Workspace

CONFIG, RECIPE = JapaneseNamerConfig(), trainer.Recipe()


def labelled_pairs() -> dict[str, pl.DataFrame]:
    finder = PairFinder(vectors_for_pairs(JAPANESE.code))
    return {part: as_looked_up(model_labelled_pairs(part, JAPANESE.code), finder) for part in ("train", "dev", "test")}


def _scores(network: JapaneseNetwork, features: Features, table: pl.DataFrame) -> dict[str, Any]:
    translated = relation_scores(trainer.through_english(features), table)
    baseline = {measure: translated[measure] for measure in ("relation", "family")}
    return relation_scores(trainer.predict(network, features), table) | {"through_english": baseline}


def _train(workspace: Workspace, folder: Path) -> Output:
    labelled, read = labelled_pairs(), japanese_reader(vectors_for_pairs(JAPANESE.code), workspace.device)
    known = {part: table.drop_nulls() for part, table in labelled.items()}
    features = {part: trainer.read_all(read, table, CONFIG) for part, table in known.items()}
    device = choose_device(workspace.device)
    network, history = trainer.fit_namer(CONFIG, RECIPE, known["train"]["target"], features["train"], device)
    trainer.calibrate(network, features["dev"], known["dev"]["target"])
    network.save(folder)
    facts = {
        "data": {"name": "Model-labelled Japanese pairs", "pairs": len(known["train"])},
        "settings": asdict(CONFIG) | asdict(RECIPE) | {"seed": 0},
        "scores": {"labelled": {part: _scores(network, features[part], labelled[part]) for part in ("dev", "test")}},
    }
    return Output(write_card(workspace, folder, JAPANESE_CLASSIFIER.weights, history, BUILT_ON, **facts))


JAPANESE_CLASSIFIER_TRAINING = Job(
    JAPANESE_CLASSIFIER.weights,
    "Training the Japanese classifier",
    _train,
    (VECTOR_JOBS[JAPANESE.code],),
    lambda _: (shipped_hashes(*BUILT_ON), asdict(CONFIG), asdict(RECIPE)),
)
