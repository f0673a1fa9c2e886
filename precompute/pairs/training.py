"""Jobs that train pair models from nothing."""

import shutil
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import numpy as np

from core.errors import UserError
from core.pairs.predictor import PairModel
from core.pairs.reader import READER_FILE
from core.pairs.recipes import RECIPES, Recipe
from core.pairs.seen import SeenPairs
from core.pairs.triples import TripleStore
from core.pairs.typed_patterns import TypedPatterns
from core.training import History, Schedule, choose_device
from precompute.jobs import Job, Output, folder_of, summary_of
from precompute.languages import PAIR_LANGUAGES
from precompute.models import SHIPPED, budgeted, write_card
from precompute.pairs.counts import JAPANESE_TRIPLES, TRIPLES
from precompute.pairs.lessons import LESSONS
from precompute.workspace import Workspace

STRONGEST_PAIRS_FILE = "pairs.tsv"

_STRONGEST_PAIRS = 20_000
_EVERYDAY_WORDS = 15_000
_TYPED_FIT, _TYPED_REFIT = Schedule(steps=1500, learning_rate=3e-3), Schedule(steps=200, learning_rate=5e-4)


def language_of_recipe(name: str) -> str:
    return "ja" if name.endswith("-ja") else "en"


def _counts_job(lang: str) -> Job:
    return JAPANESE_TRIPLES if lang == "ja" else TRIPLES


def trained(
    workspace: Workspace, recipe: Recipe, lang: str, checkpoint: Path
) -> tuple[PairModel, History, TripleStore, dict[str, float]]:
    """With its triples, and its scores on the pairs that were held out."""
    from core.pairs.fusion import LessonLoss, Lessons, lesson_scores
    from core.pairs.held_out import reciprocal_ranks
    from core.pairs.trainer import recipe_triples, train_pair_model

    if summary_of(workspace, _counts_job(lang))["lang"] != lang:
        raise UserError("This model learns from English, and this workspace's corpus is not. Build own instead.")
    device, vectors = choose_device(workspace.device), PAIR_LANGUAGES[lang].vectors()
    store = recipe_triples(TripleStore.load(folder_of(workspace, _counts_job(lang))), recipe)
    lessons = Lessons.load(folder_of(workspace, LESSONS)) if recipe.has_lessons else None
    more_loss = LessonLoss(lessons, recipe, device) if lessons else None
    start = PairModel.load(SHIPPED / recipe.starts_from, vectors, device) if recipe.starts_from else None
    model, history = train_pair_model(store, vectors, recipe, device, checkpoint, more_loss, start)
    return model, history, store, reciprocal_ranks(model, store) | (lesson_scores(model, lessons) if lessons else {})


def save_with_corpus_facts(model: PairModel, store: TripleStore, counts: Path, folder: Path, words: int) -> None:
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


def _train(name: str, workspace: Workspace, folder: Path) -> Output:
    recipe, lang = _recipe(name, workspace), language_of_recipe(name)
    model, history, store, scores = trained(workspace, recipe, lang, folder / "checkpoint")
    save_with_corpus_facts(model, store, folder_of(workspace, _counts_job(lang)), folder, _EVERYDAY_WORDS)
    data = summary_of(workspace, _counts_job(lang))
    if name in ("nlra", "fused"):
        start = recipe.starts_from
        typed = TypedPatterns.load(SHIPPED / start, model) if start else TypedPatterns(model)
        typed.fit(model, budgeted(_TYPED_REFIT if start else _TYPED_FIT, workspace, share=0.1))
        typed.save(folder)
    if recipe.has_lessons:
        shutil.copyfile(folder_of(workspace, LESSONS) / READER_FILE, folder / READER_FILE)
        data |= summary_of(workspace, LESSONS)
    return Output(write_card(workspace, folder, name, history, data=data, settings=asdict(recipe), scores=scores))


def _training_job(name: str) -> Job:
    needs = (_counts_job(language_of_recipe(name)), *([LESSONS] if RECIPES[name].has_lessons else []))
    return Job(name, f"Training {name}", partial(_train, name), needs, lambda w: asdict(_recipe(name, w)))


PAIR_TRAINING = {name: _training_job(name) for name in RECIPES}
