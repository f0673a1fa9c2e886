"""Jobs that train pair models from nothing."""

import shutil
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import numpy as np
from relata.core.devices import choose_device
from relata.core.errors import UserError
from relata.core.pairs.fusion import LessonLoss, Lessons, lesson_scores
from relata.core.pairs.held_out import reciprocal_ranks
from relata.core.pairs.predictor import PairPredictor
from relata.core.pairs.reader import READER_FILE
from relata.core.pairs.recipes import RECIPES, Recipe
from relata.core.pairs.seen import SeenPairs
from relata.core.pairs.trainer import recipe_triples, train_pair_model
from relata.core.pairs.triples import TripleStore
from relata.core.pairs.typed_patterns import TypedPatterns
from relata.core.pairs.typed_patterns_trainer import fit_typed_patterns
from relata.core.schedule import History, Schedule
from relata.precompute.counts import SHIPPED_TRIPLES
from relata.precompute.new_cards import budgeted, write_card
from relata.precompute.runner import Job, Output
from relata.precompute.train.lessons import LESSONS
from relata.resources.cards import SHIPPED
from relata.resources.models.pair_weights import STRONGEST_PAIRS_FILE
from relata.resources.models.pairs import PairModel
from relata.resources.models.registry import entries
from relata.resources.vectors import vectors_for_pairs
from relata.resources.workspace import Workspace

_STRONGEST_PAIRS = 20_000
_EVERYDAY_WORDS = 15_000
_TYPED_FIT, _TYPED_REFIT = Schedule(steps=1500, learning_rate=3e-3), Schedule(steps=200, learning_rate=5e-4)


def trained(
    workspace: Workspace, recipe: Recipe, lang: str, checkpoint: Path
) -> tuple[PairPredictor, History, TripleStore, dict[str, float]]:
    """With its triples, and its scores on the pairs that were held out."""

    if workspace.summary_of(SHIPPED_TRIPLES[lang].name)["lang"] != lang:
        raise UserError("This model learns from English, and this workspace's corpus is not. Build own instead.")
    device, vectors = choose_device(workspace.device), vectors_for_pairs(lang)
    store = recipe_triples(TripleStore.load(workspace.folder_of(SHIPPED_TRIPLES[lang].name)), recipe)
    lessons = Lessons.load(workspace.folder_of(LESSONS.name)) if recipe.has_lessons else None
    more_loss = LessonLoss(lessons, recipe, device) if lessons else None
    start = PairPredictor.load(SHIPPED / recipe.starts_from, vectors, device) if recipe.starts_from else None
    model, history = train_pair_model(store, vectors, recipe, device, checkpoint, more_loss, start)
    return model, history, store, reciprocal_ranks(model, store) | (lesson_scores(model, lessons) if lessons else {})


def save_with_corpus_facts(model: PairPredictor, store: TripleStore, counts: Path, folder: Path, words: int) -> None:
    """With the pairs that its corpus linked, and the strongest of those among the first `words` headwords."""
    model.save(folder)
    vectors = model.vectors
    rows = store.strongest_pairs(_STRONGEST_PAIRS, np.isin(np.arange(len(vectors.words)), vectors.headwords[:words]))
    lines = (f"{vectors.words[a]}\t{vectors.words[b]}\n" for a, b in rows)
    (folder / STRONGEST_PAIRS_FILE).write_text("".join(lines), encoding="utf-8")
    for file in SeenPairs.FILES:
        shutil.copyfile(counts / file, folder / file)


def _recipe(name: str, workspace: Workspace) -> Recipe:
    return replace(RECIPES[name], schedule=budgeted(RECIPES[name].schedule, workspace))


def _train(entry: PairModel, workspace: Workspace, folder: Path) -> Output:
    recipe, lang = _recipe(entry.weights, workspace), entry.lang
    model, history, store, scores = trained(workspace, recipe, lang, folder / "checkpoint")
    save_with_corpus_facts(model, store, workspace.folder_of(SHIPPED_TRIPLES[lang].name), folder, _EVERYDAY_WORDS)
    data = workspace.summary_of(SHIPPED_TRIPLES[lang].name)
    if entry.reads_typed_patterns:
        start = recipe.starts_from
        typed = TypedPatterns.load(SHIPPED / start, model) if start else TypedPatterns(model)
        fit_typed_patterns(typed, model, budgeted(_TYPED_REFIT if start else _TYPED_FIT, workspace, share=0.1))
        typed.save(folder)
    if recipe.has_lessons:
        shutil.copyfile(workspace.folder_of(LESSONS.name) / READER_FILE, folder / READER_FILE)
        data |= workspace.summary_of(LESSONS.name)
    built_on = [recipe.starts_from] if recipe.starts_from else []
    facts = {"data": data, "settings": asdict(recipe), "scores": scores}
    return Output(write_card(workspace, folder, entry.weights, history, built_on, **facts))


def _training_job(entry: PairModel) -> Job:
    name, needs = entry.weights, [SHIPPED_TRIPLES[entry.lang]]
    if RECIPES[name].has_lessons:
        needs.append(LESSONS)
    return Job(name, f"Training {name}", partial(_train, entry), needs, lambda w: asdict(_recipe(name, w)))


PAIR_TRAINING = {entry.name: _training_job(entry) for entry in entries(PairModel) if entry.name in RECIPES}
