"""Jobs that train CPAE and CPAE w/ Pair on the same budget, each with its own λ."""

from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import polars as pl
from relata.core.progress import announce
from relata.core.statistics import spearman
from relata.core.weights import read_card
from relata.core.words.cpae import CpaeConfig
from relata.core.words.cpae_trainer import CpaeRecipe, train_cpae
from relata.core.words.encoder import DefinitionEncoder, EntryTensors
from relata.core.words.ratings import DEV_WEIGHTS, cosines, dev_score, filled, read_benchmarks
from relata.precompute.fetching import VECTORS, WORDNET
from relata.precompute.new_cards import budgeted, write_card
from relata.precompute.runner import Job, Output
from relata.resources import sources
from relata.resources.cards import SHIPPED, shipped_hash
from relata.resources.dictionary import dictionary
from relata.resources.models.pair_weights import shipped_nlra
from relata.resources.models.registry import CPAE, CPAE_PAIR
from relata.resources.workspace import Workspace

_LAMBDAS = (2, 4, 8, 16)


def _dev_score(encoder: DefinitionEncoder, dev: dict[str, pl.DataFrame]) -> float:
    words = sorted({word for table in dev.values() for word in (*table["a"], *table["b"])})
    entries = {word: entry for word in words if (entry := dictionary().entry(word))}
    embeddings = dict(zip(entries, encoder.embed(list(entries.values()), bulk=True), strict=True))
    return dev_score({name: spearman(t["human"].to_numpy(), filled(cosines(t, embeddings))) for name, t in dev.items()})


def _train(name: str, reads_pairs: bool, workspace: Workspace, folder: Path) -> Output:
    pairs, recipe = shipped_nlra(workspace.device).predictor, CpaeRecipe()
    config = CpaeConfig(pair_dim=pairs.embedding_dim if reads_pairs else 0)
    announce("Preparing definitions")
    entries = dictionary().entries(recipe.headwords)
    data = EntryTensors(entries, pairs, bool(config.pair_dim), bulk=True)
    benchmarks = read_benchmarks([sources.fetch("similarity")]) if sources.is_fetched("similarity") else {}
    dev = {benchmark: table for benchmark, table in benchmarks.items() if benchmark in DEV_WEIGHTS}

    # Without the dev sets there is nothing to choose by, so the shipped model's λ is used.
    lambdas = _LAMBDAS if dev else (read_card(SHIPPED / name)["settings"]["consistency"],)
    trials = {}
    for consistency in lambdas:
        trial = replace(
            recipe, schedule=budgeted(recipe.schedule, workspace, 1 / len(lambdas)), consistency=consistency
        )
        model, history = train_cpae(data, config, trial, folder / f"checkpoint-{consistency}")
        encoder = DefinitionEncoder(model, pairs)
        trials[consistency] = (_dev_score(encoder, dev) if dev else 0.0, encoder, history, trial)
    _, encoder, history, recipe = max(trials.values(), key=lambda trial: trial[0])
    encoder.save(folder)
    about = {"name": "WordNet 3.0's definitions", "headwords": len(entries), "tokens": int(data.lengths.sum())}
    scores = {"dev_by_lambda": {consistency: trial[0] for consistency, trial in trials.items()}} if dev else {}
    settings = asdict(recipe) | asdict(config)
    return Output(write_card(workspace, folder, name, history, ["nlra"], data=about, settings=settings, scores=scores))


def _inputs(workspace: Workspace) -> object:
    return asdict(CpaeRecipe()), workspace.minutes, shipped_hash("nlra")


CPAE_TRAINING = {
    name: Job(
        name,
        f"Training {name}",
        partial(_train, name, reads_pairs),
        (VECTORS, WORDNET),
        _inputs,
        optional=("similarity",),
    )
    for name, reads_pairs in ((CPAE.weights, False), (CPAE_PAIR.weights, True))
}
