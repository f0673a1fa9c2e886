"""Trains and scores the LexNET family on four data sets."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from relata.core.devices import choose_device
from relata.core.io.exports import kept_array
from relata.core.lookup import find
from relata.core.pairs.baselines import Pair
from relata.core.progress import Progress
from relata.core.relations.datasets import DATASETS
from relata.core.relations.experiment import Experiment
from relata.core.relations.lexnet import EVERYTHING, LEXNETS, LexNetConfig
from relata.core.relations.paths import count_paths
from relata.core.relations.tuned import TUNING, tuned_logits
from relata.precompute.corpus import CORPUS
from relata.precompute.fetching import ROBERTA, VECTORS
from relata.precompute.runner import Job, Output
from relata.resources import sources
from relata.resources.cards import shipped_hash
from relata.resources.corpora import corpus_name, corpus_tokens
from relata.resources.datasets import relation_dataset
from relata.resources.models.pair_weights import shipped_nlra
from relata.resources.models.registry import FUSED_LM, FUSED_PAIRS
from relata.resources.vectors import english_vectors
from relata.resources.workspace import Workspace

# The full splits that each is run on. RoBERTa takes too long on a CPU over the two large ones.
FUSED_MODELS = {FUSED_PAIRS.name: list(DATASETS), FUSED_LM.name: ["ROOT09", "EVALution"]}
SPLITS = {"full": "Full splits", "nouns": "Noun splits", "lexical": "No shared words"}
SEEDS = (0, 1, 2)

Summary = dict[str, Any]  # `corpus`, and `datasets`: for each, its sizes, coverage and models' scores

F1_MEASURES = ("f1", "f1_new_pairs", "dev_f1", "pathless_f1")
_LEXNET_WEIGHT = 0.5  # beside tuned RoBERTa's logits, chosen on dev


def _looked_up(workspace: Workspace, split: str) -> tuple[dict[str, str], Mapping[Pair, Any]]:
    """Each word of the split as it is looked up, and the corpus's paths for each of its pairs."""

    pairs = pl.concat(relation_dataset(split, name) for name in DATASETS).select("a", "b").unique()
    terms = {word: term for word in {*pairs["a"], *pairs["b"]} if (term := find(english_vectors(), word))}
    known = [(terms[a], terms[b]) for a, b in pairs.iter_rows() if a in terms and b in terms]
    return terms, count_paths(corpus_tokens(workspace, "Finding paths"), english_vectors().rows, known)


def _seeds(experiment: Experiment, config: LexNetConfig, stem: Path) -> list[np.ndarray]:
    return [
        kept_array(stem.with_name(f"{stem.name}-{seed}.npy"), partial(experiment.logits, config, seed))
        for seed in SEEDS
    ]


def _model_scores(experiment: Experiment, seeds: list[np.ndarray]) -> dict[str, Any]:
    """The confusions and predictions are the first seed's."""
    runs = [experiment.scores(logits) for logits in seeds]
    return runs[0] | {measure: [run[measure] for run in runs] for measure in F1_MEASURES}


def _run_split(split: str, workspace: Workspace, folder: Path) -> Output:

    found, results = _looked_up(workspace, split), {}
    for name in DATASETS:
        experiment = Experiment(relation_dataset(split, name), *found, shipped_nlra(workspace.device).predictor)
        results[name] = {
            "classes": experiment.classes,
            "sizes": {part: len(rows) for part, rows in experiment.rows.items()},
            "with_path": int(experiment.has_path.sum()),
            "unknown": int((~experiment.has_vectors).sum()),
            "models": {
                model: _model_scores(experiment, _seeds(experiment, config, folder / f"{DATASETS[name]}-{model}"))
                for model, config in Progress(LEXNETS.items(), desc=f"Training on {name}")
            },
        }
    return Output({"corpus": corpus_name(workspace), "datasets": results})


def _tune(workspace: Workspace, folder: Path) -> Output:
    roberta, device = sources.fetch(FUSED_LM.download), choose_device(workspace.device)
    for name in FUSED_MODELS[FUSED_LM.name]:
        tune = partial(tuned_logits, relation_dataset("full", name), roberta, TUNING, device, folder / "checkpoint")
        kept_array(folder / f"{DATASETS[name]}.npy", tune)
    return Output()


TUNED = Job("roberta-tuned", "Tuning RoBERTa on relations", _tune, (ROBERTA,), lambda _: [asdict(TUNING), FUSED_MODELS])


def _run_fused(adds_tuned: bool, workspace: Workspace, folder: Path) -> Output:

    found, fused, results = _looked_up(workspace, "full"), FUSED_PAIRS.load(workspace).predictor, {}
    kept = workspace.folder_of(FUSED_LEXNET.name) if adds_tuned else folder
    for name in Progress(FUSED_MODELS[FUSED_LM.name] if adds_tuned else DATASETS, desc="Training classifiers"):
        experiment = Experiment(relation_dataset("full", name), *found, fused)
        seeds = _seeds(experiment, EVERYTHING, kept / DATASETS[name])
        if adds_tuned:
            tuned = np.load(workspace.folder_of(TUNED.name) / f"{DATASETS[name]}.npy")
            seeds = [tuned + _LEXNET_WEIGHT * logits for logits in seeds]
        results[name] = _model_scores(experiment, seeds)
    return Output(results)


def _fused_inputs(workspace: Workspace) -> object:
    return FUSED_PAIRS.identity(workspace), asdict(EVERYTHING), FUSED_MODELS, _LEXNET_WEIGHT


FUSED_LEXNET = Job("lexnet-fused", "LexNET with fused", partial(_run_fused, False), (VECTORS, CORPUS), _fused_inputs)
TUNED_LEXNET = Job(
    "lexnet-fused-lm", "LexNET with fused-lm", partial(_run_fused, True), (FUSED_LEXNET, TUNED), _fused_inputs
)
FUSED_CLASSIFIERS = {FUSED_PAIRS.name: FUSED_LEXNET, FUSED_LM.name: TUNED_LEXNET}


def _inputs(_: Workspace) -> object:
    return shipped_hash("nlra"), SEEDS, {name: asdict(config) for name, config in LEXNETS.items()}


LEXNET = {
    split: Job(f"lexnet-{split}", f"LexNET: {title.lower()}", partial(_run_split, split), (VECTORS, CORPUS), _inputs)
    for split, title in SPLITS.items()
}
