"""The LexNET family on four data sets, and the tables that the Relations page and its command show."""

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from core.exports import write_whole
from core.lookup import find
from core.progress import Progress
from core.relations.datasets import DATASETS, read_dataset, split_by_word
from core.relations.lexnet import MODELS
from precompute import sources
from precompute.corpus import CORPUS, corpus_name, corpus_tokens
from precompute.english import VECTORS, english_vectors
from precompute.jobs import Job, Output, is_current, summary_of
from precompute.models import shipped_identity
from precompute.pairs.models import ROBERTA, shipped_nlra, trained_model
from precompute.recorded import published, recorded
from precompute.workspace import Workspace

if TYPE_CHECKING:
    from core.relations.experiment import Experiment

FUSED_MODELS = ("fused", "fused-lm", "fused-lm-tuned")  # on the full splits
SPLITS = {"full": "Full splits", "nouns": "Noun splits", "lexical": "No shared words"}
SEEDS = (0, 1, 2)

Summary = dict[str, Any]  # `corpus`, and `datasets`: for each, its sizes, coverage and models' scores

_MEASURES = ("f1", "f1_new_pairs", "dev_f1", "pathless_f1")
_read = cache(read_dataset)


def source_of(split: str) -> str:
    return "relations-nouns" if split == "nouns" else "relations-full"


def dataset(split: str, name: str) -> pl.DataFrame:
    data = _read(sources.fetch(source_of(split)), name)
    return split_by_word(data) if split == "lexical" else data


def _terms(data: pl.DataFrame) -> dict[str, str]:
    return {word: term for word in {*data["a"], *data["b"]} if (term := find(english_vectors(), word))}


def _model_scores(
    experiment: "Experiment", folder: Path, name: str, model: str, predict: Callable[[int], np.ndarray]
) -> dict[str, Any]:
    """Each seed's run is kept, for a killed job to carry on from. The confusions and predictions are the first's."""
    runs = []
    for seed in SEEDS:
        file = folder / f"{DATASETS[name]}-{model}-{seed}.json"
        if not file.exists():
            write_whole(file, json.dumps(experiment.scores(predict(seed))))
        runs.append(json.loads(file.read_bytes()))
    return runs[0] | {measure: [run[measure] for run in runs] for measure in _MEASURES}


def _run_split(split: str, workspace: Workspace, folder: Path) -> Output:
    from core.relations.experiment import Experiment
    from core.relations.paths import count_paths

    data = {name: dataset(split, name) for name in DATASETS}
    pairs = pl.concat(data.values()).select("a", "b").unique()
    terms = _terms(pairs)
    known = [(terms[a], terms[b]) for a, b in pairs.iter_rows() if a in terms and b in terms]
    paths, results = count_paths(corpus_tokens(workspace, "Finding paths"), english_vectors().rows, known), {}
    for name, table in data.items():
        experiment = Experiment(table, terms, paths, shipped_nlra(workspace).model)
        results[name] = {
            "classes": experiment.classes,
            "sizes": {part: len(rows) for part, rows in experiment.rows.items()},
            "with_path": int(experiment.has_path.sum()),
            "unknown": int((~experiment.has_vectors).sum()),
            "models": {
                model: _model_scores(experiment, folder, name, model, partial(experiment.predictions, config))
                for model, config in Progress(MODELS.items(), desc=f"Training on {name}")
            },
        }
    return Output({"corpus": corpus_name(workspace), "datasets": results})


def fused_scores(workspace: Workspace, folder: Path, name: str) -> dict[str, Any]:
    from core.relations.experiment import Experiment
    from core.relations.fused import fused_predictions

    table, fused = dataset("full", name), trained_model(workspace, "fused")
    experiment = Experiment(table, _terms(table), {}, fused.model)
    states = cache(partial(fused.reader.read, experiment.pairs, reduced=False))
    predictors: list[Callable[[int], np.ndarray]] = [
        lambda seed: fused_predictions(experiment, seed),
        lambda seed: fused_predictions(experiment, seed, states()),
        lambda seed: fused_predictions(experiment, seed, reader=fused.reader),
    ]
    # These read no paths, so pairs without one are nothing special to them.
    return {
        model: _model_scores(experiment, folder, name, model, predict) | {"pathless_f1": [None] * len(SEEDS)}
        for model, predict in zip(Progress(FUSED_MODELS, desc=f"Training on {name}"), predictors, strict=True)
    }


FUSED_CLASSIFIERS = Job(
    "fused-relations",
    "Classifiers on the fused models",
    lambda workspace, folder: Output({name: fused_scores(workspace, folder, name) for name in DATASETS}),
    (ROBERTA,),
    lambda workspace: trained_model(workspace, "fused").card["sha256"],
)


def _inputs(_: Workspace) -> object:
    return shipped_identity("nlra"), SEEDS, {name: asdict(config) for name, config in MODELS.items()}


LEXNET = {
    split: Job(f"lexnet-{split}", f"LexNET: {title.lower()}", partial(_run_split, split), (VECTORS, CORPUS), _inputs)
    for split, title in SPLITS.items()
}


def summaries(workspace: Workspace, split: str) -> dict[str, Summary]:
    """Our recorded run, and this workspace's if it has made one."""
    job = LEXNET[split]
    found = {"recorded": _with_fused(recorded(job.name), recorded(FUSED_CLASSIFIERS.name) if split == "full" else {})}
    if is_current(workspace, job):
        fused = summary_of(workspace, FUSED_CLASSIFIERS) if split == "full" else {}
        found["measured"] = _with_fused(summary_of(workspace, job), fused)
    return found


def _with_fused(summary: Summary, fused: dict[str, Any]) -> Summary:
    datasets = summary["datasets"].items()
    return summary | {"datasets": {name: d | {"models": d["models"] | fused.get(name, {})} for name, d in datasets}}


def models_of(summary: Summary) -> list[str]:
    return list(next(iter(summary["datasets"].values()))["models"])


def _published(split: str, measure: str) -> dict[str, dict[str, float]]:
    figures = published("relations")
    return {
        model: dict(zip(figures["datasets"], scores, strict=True))
        for model, scores in figures.get(split, {}).get(measure, {}).items()
    }


def overview(split: str, summary: Summary) -> pl.DataFrame:
    """A row for each data set and model, with means over the seeds."""
    rows = [
        {"dataset": name, "model": model}
        | {measure: None if None in scores[measure] else float(np.mean(scores[measure])) for measure in _MEASURES}
        | {
            "f1_deviation": float(np.std(scores["f1"], ddof=1)),
            "published_f1": _published(split, "f1").get(model, {}).get(name),
        }
        for name, results in summary["datasets"].items()
        for model, scores in results["models"].items()
    ]
    return pl.DataFrame(rows)


def by_model(split: str, summary: Summary, measure: str) -> pl.DataFrame:
    """Tables 3.9 and 3.10: our models, then the published ones."""

    def cell(scores: list[float | None]) -> str | None:
        found = [score for score in scores if score is not None]
        return f"{np.mean(found):.3f} ± {np.std(found, ddof=1):.3f}" if found else None

    ours = [
        {"model": model}
        | {name: cell(results["models"][model][measure]) for name, results in summary["datasets"].items()}
        for model in models_of(summary)
        if model in MODELS or measure != "pathless_f1"
    ]
    theirs = [
        {"model": f"{model} (published)"} | {name: f"{score:.3f}" for name, score in scores.items()}
        for model, scores in _published(split, measure).items()
    ]
    return pl.DataFrame(ours + theirs)


def coverage(split: str, summary: Summary) -> pl.DataFrame:
    """Table 3.6."""
    figures = published("relations")
    theirs = dict(zip(figures["datasets"], figures.get(split, {}).get("coverage", []), strict=False))
    return pl.DataFrame(
        {
            "dataset": name,
            **results["sizes"],
            "with a path": results["with_path"],
            "share": results["with_path"] / sum(results["sizes"].values()),
            "published share": theirs.get(name),
            "unknown word": results["unknown"],
        }
        for name, results in summary["datasets"].items()
    )


def predicted_pairs(split: str, summary: Summary, name: str, model: str) -> pl.DataFrame:
    """The test pairs, with the first seed's predictions. Needs the data set."""
    results = summary["datasets"][name]
    predicted = [results["classes"][int(digit)] for digit in results["models"][model]["predicted"]]
    return dataset(split, name).filter(part="test").select("a", "b", "label", predicted=pl.Series(predicted))
