"""The job that trains the namer."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from relata.core.lookup import PairFinder
from relata.core.pairs.baselines import Pair
from relata.core.progress import announce
from relata.core.relations import namer_trainer as trainer
from relata.core.relations.datasets import split_by_word
from relata.core.relations.drawing import draw_pairs
from relata.core.relations.evidence import WordnetEvidence
from relata.core.relations.lessons import as_looked_up, conceptnet_pairs, headed_phrases, without
from relata.core.relations.namer import NamerConfig, NamerNetwork, PairReader
from relata.precompute.fetching import VECTORS, WORDNET
from relata.precompute.new_cards import write_card
from relata.precompute.runner import Job, Output
from relata.precompute.train.benchmark_pairs import analogy_pairs, benchmark_pairs
from relata.resources import sources
from relata.resources.cards import shipped_hashes
from relata.resources.datasets import judged_items, listed_pairs, model_labelled_pairs
from relata.resources.models.classifier import BUILT_ON, pair_reader
from relata.resources.models.pair_weights import shipped_nlra
from relata.resources.models.registry import CLASSIFIER
from relata.resources.vectors import english_vectors
from relata.resources.wordnets import english_wordnet
from relata.resources.workspace import Workspace
from torch import Tensor

RECIPE = trainer.Recipe()


def labelled_pairs() -> dict[str, pl.DataFrame]:
    finder = PairFinder(english_vectors(), english_wordnet().names)
    return {part: as_looked_up(model_labelled_pairs(part), finder) for part in ("train", "dev", "test")}


def scored_pairs(labelled: dict[str, pl.DataFrame]) -> set[Pair]:
    ours = (pair for part in ("dev", "test") for pair in labelled[part]["a", "b"].rows())
    return benchmark_pairs() | analogy_pairs() | set(ours)


def lessons(labelled: dict[str, pl.DataFrame], evidence: WordnetEvidence, device: str) -> pl.DataFrame:
    """Columns a, b, target and origin, with no pair that anything is scored on."""
    wordnet, vectors, nlra = english_wordnet(), english_vectors(), shipped_nlra(device)
    listed = as_looked_up(listed_pairs(), PairFinder(vectors, wordnet.names)).drop_nulls()
    # The finder's judge must see how the namer reads pairs that are new to it, as well as ones that it has learned.
    judged = set(judged_items(vectors.lang).filter("held_out")["word", "item"].rows())
    origins = {
        "model-labelled": labelled["train"].drop_nulls(),
        "model-written lists": without(listed.unique(["a", "b"], keep="first", maintain_order=True), judged),
        "WordNet's phrases": headed_phrases(wordnet, vectors, evidence),
        "WordNet": draw_pairs(wordnet, vectors, nlra.strongest_pairs(), nlra.ranker).rename({"label": "target"}),
        "ConceptNet": conceptnet_pairs(sources.fetch("conceptnet") / "train.txt", vectors, evidence),
    }
    scored = scored_pairs(labelled)
    outranked = scored | set(labelled["train"]["a", "b"].rows())
    return pl.concat(
        without(table, outranked if number else scored).with_columns(origin=pl.lit(name), labelled=number < 2)
        for number, (name, table) in enumerate(origins.items())
    )


def _on_labelled(network: NamerNetwork, read: PairReader, table: pl.DataFrame) -> dict[str, Any]:
    features = trainer.read_all(read, table.drop_nulls())
    hidden = trainer.relation_scores(trainer.predict(network, trainer.hiding_evidence(network, features)), table)
    scores = trainer.relation_scores(trainer.predict(network, features), table)
    return scores | {"without_wordnet": {measure: hidden[measure] for measure in ("relation", "family")}}


def _on_unseen_words(shipped: NamerNetwork, table: pl.DataFrame, features: Tensor) -> dict[str, Any]:
    """A twin that never meets the dev and test words names their pairs from WordNet, with its evidence hidden."""
    split = split_by_word(table.with_row_index("row").with_columns(label="target"))
    rows = split.filter(part="train")["row"].to_numpy().astype(np.int64)
    twin, _ = trainer.fit_namer(shipped.config, RECIPE, table[rows], features[rows])
    twin.temperature.copy_(shipped.temperature)
    scores = {}
    for name, part in (("dev", "val"), ("test", "test")):
        if len(asked := split.filter(part=part, origin="WordNet")):
            hidden = trainer.hiding_evidence(twin, features[asked["row"].to_list()])
            scores[name] = trainer.family_scores(trainer.predict(twin, hidden), asked["target"])
    return scores


def _train(workspace: Workspace, folder: Path) -> Output:
    announce("Gathering pairs")
    vectors, labelled = english_vectors(), labelled_pairs()
    evidence, dev = WordnetEvidence(english_wordnet(), vectors.lemmas), labelled["dev"].drop_nulls()
    table = lessons(labelled, evidence, workspace.device)
    config = NamerConfig(trainer.broad_classes(evidence, table.filter("labelled")["a", "b"].to_numpy().flat))
    read = pair_reader(vectors, config.classes, True, workspace.device)
    features = trainer.read_all(read, table)
    network, history = trainer.fit_namer(config, RECIPE, table, features)
    trainer.calibrate(network, trainer.read_all(read, dev), dev["target"])
    network.save(folder)
    scores = _on_unseen_words(network, table, features)
    scores["labelled"] = {part: _on_labelled(network, read, labelled[part]) for part in ("dev", "test")}
    data = {
        "name": "Model-labelled pairs and lists, WordNet 3.0 and ConceptNet, without the benchmarks' pairs",
        "pairs": dict(sorted(table["origin"].value_counts().rows())),
    }
    settings = asdict(config) | asdict(RECIPE) | {"seed": 0, "classes": len(config.classes)}
    return Output(
        write_card(
            workspace, folder, CLASSIFIER.weights, history, BUILT_ON, data=data, settings=settings, scores=scores
        )
    )


CLASSIFIER_TRAINING = Job(
    CLASSIFIER.weights, "Training the classifier", _train, (VECTORS, WORDNET), lambda _: shipped_hashes(*BUILT_ON)
)
