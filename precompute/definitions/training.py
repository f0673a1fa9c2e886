"""Jobs that train CPAE and CPAE w/ Pair on the same budget, each with its own λ."""

from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import polars as pl

from core.definitions.benchmarks import DEV_WEIGHTS, cosines, dev_score, filled, read_benchmarks
from core.definitions.cpae import CpaeConfig
from core.definitions.encoder import DefinitionEncoder, Definitions
from core.definitions.trainer import CpaeRecipe, train_cpae
from core.progress import announce
from core.statistics import spearman
from precompute import sources
from precompute.definitions.dictionary import dictionary
from precompute.definitions.fused import FUSED_WORDS
from precompute.english import VECTORS
from precompute.jobs import Job, Output
from precompute.models import SHIPPED, budgeted, read_card, shipped_identity, write_card
from precompute.pairs.models import shipped_nlra
from precompute.wordnets import WORDNET
from precompute.workspace import Workspace

_LAMBDAS = (2, 4, 8, 16)


def _dev_score(encoder: DefinitionEncoder, dev: dict[str, pl.DataFrame]) -> float:
    words = sorted({word for table in dev.values() for word in (*table["a"], *table["b"])})
    entries = {word: entry for word in words if (entry := dictionary().entry(word))}
    embeddings = dict(zip(entries, encoder.embed(list(entries.values()), bulk=True), strict=True))
    return dev_score({name: spearman(t["human"].to_numpy(), filled(cosines(t, embeddings))) for name, t in dev.items()})


def _train(name: str, workspace: Workspace, folder: Path) -> Output:
    pairs, recipe = shipped_nlra(workspace).model, CpaeRecipe()
    config = CpaeConfig(pair_dim=pairs.embedding_dim if name == "cpae-pair" else 0)
    announce("Preparing definitions")
    entries = dictionary().entries(recipe.headwords)
    data = Definitions(entries, pairs, bool(config.pair_dim), bulk=True)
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
    return Output(write_card(workspace, folder, name, history, data=about, settings=settings, scores=scores))


def _inputs(workspace: Workspace) -> object:
    return asdict(CpaeRecipe()), workspace.minutes, shipped_identity("nlra")


CPAE_TRAINING = {
    name: Job(name, f"Training {name}", partial(_train, name), (VECTORS, WORDNET), _inputs, optional=("similarity",))
    for name in ("cpae", "cpae-pair")
}
WORD_TRAINING = CPAE_TRAINING | {FUSED_WORDS.name: FUSED_WORDS}
