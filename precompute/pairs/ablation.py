"""What each ingredient and setting adds: short trainings that differ in one thing, scored alike."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import polars as pl

from core.exports import write_whole
from core.pairs.domains import mean_purity, purities, read_bless
from core.pairs.patterns import Kind
from core.pairs.recipes import FUSED, Recipe
from core.training import Schedule
from precompute import sources
from precompute.jobs import Job, Output, summary_of
from precompute.models import budgeted
from precompute.pairs.clusters import looked_up_domains
from precompute.pairs.counts import TRIPLES
from precompute.pairs.lessons import LESSONS
from precompute.pairs.semeval import score_embedder
from precompute.pairs.training import trained
from precompute.recorded import recorded
from precompute.workspace import Workspace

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
        model, history, _, _ = trained(workspace, recipe, "en", folder / f"checkpoint-{number}")
        semeval = score_embedder(model.embed)
        run = {"setting": setting, "value": value, "steps": history.steps, "dev": semeval["dev"]}
        run |= {"test": semeval["spearman"]["mean"], "categories": semeval["categories"]}
        run["purity"] = mean_purity(purities(looked_up_domains(read_bless(sources.fetch("bless"))), model.embed))
        write_whole(file, json.dumps(run))
    return json.loads(file.read_bytes())


def _run(workspace: Workspace, folder: Path) -> Output:
    variants = [run_variant(workspace, folder, number) for number in range(len(VARIANTS))]
    return Output({"corpus": summary_of(workspace, TRIPLES)["name"], "batch": FUSED.batch_size, "variants": variants})


ABLATION = Job(
    "ablation", "Training each variant", _run, (LESSONS,), lambda w: [w.minutes, *map(asdict, VARIANTS.values())]
)


def ablation_table() -> pl.DataFrame:
    """Our recorded runs."""
    measures = ("setting", "value", "dev", "test", "purity")
    return pl.DataFrame(
        {name: run[name] for name in measures}
        | {name: run["categories"][name] for name in ("Contrast", "Non-Attribute")}
        for run in recorded(ABLATION.name)["variants"]
    )
