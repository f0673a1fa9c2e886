"""What each ingredient and setting adds: short trainings that differ in one thing, scored alike."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from relata.core.io.exports import write_whole
from relata.core.lang import ENGLISH
from relata.core.pairs.domains import mean_purity, purities, read_bless
from relata.core.pairs.recipes import FUSED, Recipe
from relata.core.patterns import Kind
from relata.core.schedule import Schedule
from relata.precompute.clusters import looked_up_domains
from relata.precompute.counts import TRIPLES
from relata.precompute.evaluate.semeval import evaluate_scores, likeness_scores
from relata.precompute.new_cards import budgeted
from relata.precompute.runner import Job, Output
from relata.precompute.train.lessons import LESSONS
from relata.precompute.train.pairs import trained
from relata.resources import sources
from relata.resources.workspace import Workspace

_SCHEDULE = Schedule(steps=450, learning_rate=2e-3)
_PLAIN = Recipe(schedule=_SCHEDULE, passes=100)
_WORDNET = {"relations": FUSED.encoder.relations, "relation_share": FUSED.encoder.relation_share}
_TEACHER = {"teacher_dim": FUSED.encoder.teacher_dim, "teacher_share": FUSED.encoder.teacher_share}


def _varied(encoder: dict[str, Any] | None = None, **settings: Any) -> Recipe:
    return replace(_PLAIN, encoder=replace(_PLAIN.encoder, **encoder or {}), **settings)


REFERENCE = "patterns alone"
VARIANTS: dict[tuple[str, str], Recipe] = {
    ("Reference", REFERENCE): _PLAIN,
    ("Corpus size", "1/256"): _varied(corpus_share=1 / 256),
    ("Corpus size", "1/16"): _varied(corpus_share=1 / 16),
    ("Width", "100"): _varied({"hidden_dims": (100, 100)}),
    ("Width", "300"): _varied({"hidden_dims": (300, 300)}),
    ("Pattern kind", "word sequences only"): _varied(kinds=(Kind.SEQUENCE,)),
    ("Pattern kind", "paths, no outside word"): _varied(kinds=(Kind.PATH,)),
    ("Loss", "negative sampling"): _varied(loss="negative"),
    ("Ingredient", "+ WordNet"): _varied(_WORDNET, relation_weight=FUSED.relation_weight),
    ("Ingredient", "+ teacher"): _varied(_TEACHER, teacher_weight=FUSED.teacher_weight),
    ("Ingredient", "+ both"): replace(FUSED, schedule=_SCHEDULE, starts_from=None),
}


def run_variant(workspace: Workspace, folder: Path, number: int) -> dict[str, Any]:
    (setting, value), recipe = list(VARIANTS.items())[number]
    file = folder / f"{number}.json"
    if not file.exists():
        recipe = replace(recipe, schedule=budgeted(recipe.schedule, workspace))
        model, history, _, _ = trained(workspace, recipe, ENGLISH.code, folder / f"checkpoint-{number}")
        semeval = evaluate_scores(likeness_scores(model.embed))
        run = {"setting": setting, "value": value, "steps": history.steps, "dev": semeval["dev"]}
        run |= {"test": semeval["spearman"]["mean"], "categories": semeval["categories"]}
        run["purity"] = mean_purity(purities(looked_up_domains(read_bless(sources.fetch("bless"))), model.embed))
        write_whole(file, json.dumps(run))
    return json.loads(file.read_bytes())


def _run(workspace: Workspace, folder: Path) -> Output:
    variants = [run_variant(workspace, folder, number) for number in range(len(VARIANTS))]
    return Output(
        {"corpus": workspace.summary_of(TRIPLES.name)["name"], "batch": FUSED.batch_size, "variants": variants}
    )


ABLATION = Job(
    "ablation", "Training each variant", _run, (LESSONS,), lambda w: [w.minutes, *map(asdict, VARIANTS.values())]
)
