"""The LexNET family on four data sets, and the tables that the Relations page and its command show."""

import json
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import Any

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
from precompute.pairs.models import shipped_nlra
from precompute.recorded import published, recorded
from precompute.workspace import Workspace

SPLITS = {"nouns": "Noun splits", "full": "Full splits", "lexical": "No shared words"}
SEEDS = (0, 1, 2)

Summary = dict[str, Any]  # `corpus`, and `datasets`: for each, its sizes, coverage and models' scores

_MEASURES = ("f1", "f1_new_pairs", "dev_f1", "pathless_f1")
_read = cache(read_dataset)


def source_of(split: str) -> str:
    return "relations-nouns" if split == "nouns" else "relations-full"


def dataset(split: str, name: str) -> pl.DataFrame:
    data = _read(sources.fetch(source_of(split)), name)
    return split_by_word(data) if split == "lexical" else data


def _run_split(split: str, workspace: Workspace, folder: Path) -> Output:
    from core.relations.experiment import Experiment
    from core.relations.paths import count_paths

    data, vectors = {name: dataset(split, name) for name in DATASETS}, english_vectors()
    pairs = pl.concat(data.values()).select("a", "b").unique().rows()
    terms = {word: term for word in {word for pair in pairs for word in pair} if (term := find(vectors, word))}
    shards = corpus_tokens(workspace, "Finding paths")
    paths = count_paths(shards, vectors.rows, [(terms[a], terms[b]) for a, b in pairs if a in terms and b in terms])
    results = {}
    for name, table in data.items():
        experiment = Experiment(table, terms, paths, shipped_nlra(workspace).model)
        runs: dict[str, list[dict[str, Any]]] = {model: [] for model in MODELS}
        for model, seed in Progress([(model, seed) for model in MODELS for seed in SEEDS], desc=f"Training on {name}"):
            file = folder / f"{DATASETS[name]}-{model}-{seed}.json"
            if not file.exists():
                write_whole(file, json.dumps(experiment.scores(experiment.predictions(MODELS[model], seed))))
            runs[model].append(json.loads(file.read_bytes()))
        results[name] = {
            "classes": experiment.classes,
            "sizes": {part: len(rows) for part, rows in experiment.rows.items()},
            "with_path": int(experiment.has_path.sum()),
            "unknown": int((~experiment.has_vectors).sum()),
            # The confusion matrix and the predictions are the first seed's.
            "models": {
                model: found[0] | {m: [run[m] for run in found] for m in _MEASURES} for model, found in runs.items()
            },
        }
    return Output({"corpus": corpus_name(workspace), "datasets": results})


def _inputs(_: Workspace) -> object:
    return shipped_identity("nlra"), SEEDS, {name: asdict(config) for name, config in MODELS.items()}


LEXNET = {
    split: Job(f"lexnet-{split}", f"LexNET: {title.lower()}", partial(_run_split, split), (VECTORS, CORPUS), _inputs)
    for split, title in SPLITS.items()
}


def summaries(workspace: Workspace, split: str) -> dict[str, Summary]:
    """Our recorded run, and this workspace's if it has made one."""
    job = LEXNET[split]
    return {"recorded": recorded(job.name)} | (
        {"measured": summary_of(workspace, job)} if is_current(workspace, job) else {}
    )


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
        for model in MODELS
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
