"""Jobs that count the corpus's triples and train pair models on them."""

import shutil
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import numpy as np

from core.pairs.recipes import RECIPES, Recipe
from core.pairs.seen import SeenPairs
from core.training import Schedule, choose_device
from precompute.corpus import CORPUS, corpus_shards
from precompute.english import VECTORS, english_vectors
from precompute.jobs import Job, Output, folder_of, summary_of
from precompute.models import budgeted, write_card
from precompute.workspace import Workspace

STRONGEST_PAIRS_FILE = "pairs.tsv"

_TABLE_SIZE = 30_000
_STRONGEST_PAIRS = 20_000
_EVERYDAY_WORDS = 15_000
_TYPED_PATTERN_SCHEDULE = Schedule(steps=1500, learning_rate=3e-3)


def _count(workspace: Workspace, folder: Path) -> Output:
    from core.pairs.triples import count_triples

    vectors = english_vectors()
    triples, seen = count_triples(corpus_shards(workspace), vectors.rows, _TABLE_SIZE)
    triples.save(folder)
    SeenPairs.write(folder, seen, vectors.words)
    return Output({"triples": int(triples.count.sum()), "distinct_triples": len(triples.a), "pairs": len(seen)})


TRIPLES = Job("triples", "Pair and pattern counts", _count, needs=(VECTORS, CORPUS), inputs=lambda _: _TABLE_SIZE)


def _recipe(name: str, workspace: Workspace) -> Recipe:
    return replace(RECIPES[name], schedule=budgeted(RECIPES[name].schedule, workspace))


def _train(name: str, workspace: Workspace, folder: Path) -> Output:
    from core.pairs.held_out import reciprocal_ranks
    from core.pairs.trainer import recipe_triples, train_pair_model
    from core.pairs.triples import Triples
    from core.pairs.typed_patterns import TypedPatterns

    vectors, recipe, counts = english_vectors(), _recipe(name, workspace), folder_of(workspace, TRIPLES)
    triples = recipe_triples(Triples.load(counts), recipe)
    model, history = train_pair_model(triples, vectors, recipe, choose_device(workspace.device), folder / "checkpoint")
    model.save(folder)
    if name == "nlra":
        typed = TypedPatterns(model)
        typed.fit(model, budgeted(_TYPED_PATTERN_SCHEDULE, workspace, share=0.1))
        typed.save(folder)
        rows = triples.strongest_pairs(_STRONGEST_PAIRS, np.array(vectors.headwords[:_EVERYDAY_WORDS]))
        lines = (f"{vectors.words[a]}\t{vectors.words[b]}\n" for a, b in rows)
        (folder / STRONGEST_PAIRS_FILE).write_text("".join(lines), encoding="utf-8")
    for file in SeenPairs.FILES:
        shutil.copyfile(counts / file, folder / file)
    data = summary_of(workspace, CORPUS) | summary_of(workspace, TRIPLES)
    scores = reciprocal_ranks(model, triples)
    return Output(write_card(workspace, folder, name, history, data=data, settings=asdict(recipe), scores=scores))


def _training_job(name: str) -> Job:
    return Job(name, f"Training {name}", partial(_train, name), (TRIPLES,), lambda w: asdict(_recipe(name, w)))


PAIR_TRAINING = {name: _training_job(name) for name in RECIPES}
NLRA = PAIR_TRAINING["nlra"]
