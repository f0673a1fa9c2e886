"""The LexNET family on four data sets, and the tables that the Relations page and its command show."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from core.exports import kept_array
from core.lookup import find
from core.pairs.baselines import Pair
from core.progress import Progress
from core.relations.datasets import DATASETS, read_dataset, split_by_word
from core.relations.lexnet import EVERYTHING, MODELS, LexNetConfig
from core.relations.tuned import TUNING, tuned_logits
from core.training import choose_device
from precompute import sources
from precompute.corpus import CORPUS, corpus_name, corpus_tokens
from precompute.english import VECTORS, english_vectors
from precompute.jobs import Job, Output, folder_of, is_current, summary_of
from precompute.models import shipped_identity
from precompute.pairs.lessons import LANGUAGE_MODEL
from precompute.pairs.models import LIVE, ROBERTA, shipped_nlra, trained_model
from precompute.recorded import published, recorded
from precompute.workspace import Workspace

if TYPE_CHECKING:
    from core.relations.experiment import Experiment

# The full splits that each is run on. RoBERTa takes too long on a CPU over the two large ones.
FUSED_MODELS = {"fused": list(DATASETS), LIVE: ["ROOT09", "EVALution"]}
SPLITS = {"full": "Full splits", "nouns": "Noun splits", "lexical": "No shared words"}
SEEDS = (0, 1, 2)

Summary = dict[str, Any]  # `corpus`, and `datasets`: for each, its sizes, coverage and models' scores

_MEASURES = ("f1", "f1_new_pairs", "dev_f1", "pathless_f1")
_LEXNET_WEIGHT = 0.5  # beside tuned RoBERTa's logits, chosen on dev
_read = cache(read_dataset)


def source_of(split: str) -> str:
    return "relations-nouns" if split == "nouns" else "relations-full"


def dataset(split: str, name: str) -> pl.DataFrame:
    data = _read(sources.fetch(source_of(split)), name)
    return split_by_word(data) if split == "lexical" else data


def _looked_up(workspace: Workspace, split: str) -> tuple[dict[str, str], Mapping[Pair, Any]]:
    """Each word of the split as it is looked up, and the corpus's paths for each of its pairs."""
    from core.relations.paths import count_paths

    pairs = pl.concat(dataset(split, name) for name in DATASETS).select("a", "b").unique()
    terms = {word: term for word in {*pairs["a"], *pairs["b"]} if (term := find(english_vectors(), word))}
    known = [(terms[a], terms[b]) for a, b in pairs.iter_rows() if a in terms and b in terms]
    return terms, count_paths(corpus_tokens(workspace, "Finding paths"), english_vectors().rows, known)


def _seeds(experiment: "Experiment", config: LexNetConfig, stem: Path) -> list[np.ndarray]:
    return [
        kept_array(stem.with_name(f"{stem.name}-{seed}.npy"), partial(experiment.logits, config, seed))
        for seed in SEEDS
    ]


def _model_scores(experiment: "Experiment", seeds: list[np.ndarray]) -> dict[str, Any]:
    """The confusions and predictions are the first seed's."""
    runs = [experiment.scores(logits) for logits in seeds]
    return runs[0] | {measure: [run[measure] for run in runs] for measure in _MEASURES}


def _run_split(split: str, workspace: Workspace, folder: Path) -> Output:
    from core.relations.experiment import Experiment

    found, results = _looked_up(workspace, split), {}
    for name in DATASETS:
        experiment = Experiment(dataset(split, name), *found, shipped_nlra(workspace).model)
        results[name] = {
            "classes": experiment.classes,
            "sizes": {part: len(rows) for part, rows in experiment.rows.items()},
            "with_path": int(experiment.has_path.sum()),
            "unknown": int((~experiment.has_vectors).sum()),
            "models": {
                model: _model_scores(experiment, _seeds(experiment, config, folder / f"{DATASETS[name]}-{model}"))
                for model, config in Progress(MODELS.items(), desc=f"Training on {name}")
            },
        }
    return Output({"corpus": corpus_name(workspace), "datasets": results})


def _tune(workspace: Workspace, folder: Path) -> Output:
    roberta, device = sources.fetch(LANGUAGE_MODEL), choose_device(workspace.device)
    for name in FUSED_MODELS[LIVE]:
        tune = partial(tuned_logits, dataset("full", name), roberta, TUNING, device, folder / "checkpoint")
        kept_array(folder / f"{DATASETS[name]}.npy", tune)
    return Output()


TUNED = Job("roberta-tuned", "Tuning RoBERTa on relations", _tune, (ROBERTA,), lambda _: [asdict(TUNING), FUSED_MODELS])


def _run_fused(model: str, workspace: Workspace, folder: Path) -> Output:
    from core.relations.experiment import Experiment

    found, fused, results = _looked_up(workspace, "full"), trained_model(workspace, model).model, {}
    kept = folder_of(workspace, FUSED_CLASSIFIERS["fused"]) if model == LIVE else folder
    for name in Progress(FUSED_MODELS[model], desc="Training classifiers"):
        experiment = Experiment(dataset("full", name), *found, fused)
        seeds = _seeds(experiment, EVERYTHING, kept / DATASETS[name])
        if model == LIVE:
            tuned = np.load(folder_of(workspace, TUNED) / f"{DATASETS[name]}.npy")
            seeds = [tuned + _LEXNET_WEIGHT * logits for logits in seeds]
        results[name] = _model_scores(experiment, seeds)
    return Output(results)


def _fused_inputs(workspace: Workspace) -> object:
    return trained_model(workspace, "fused").card["sha256"], asdict(EVERYTHING), FUSED_MODELS, _LEXNET_WEIGHT


def _fused_job(model: str, *needs: Job) -> Job:
    return Job(f"lexnet-{model}", f"LexNET with {model}", partial(_run_fused, model), needs, _fused_inputs)


FUSED_CLASSIFIERS = {"fused": _fused_job("fused", VECTORS, CORPUS)}
FUSED_CLASSIFIERS[LIVE] = _fused_job(LIVE, FUSED_CLASSIFIERS["fused"], TUNED)


def _inputs(_: Workspace) -> object:
    return shipped_identity("nlra"), SEEDS, {name: asdict(config) for name, config in MODELS.items()}


LEXNET = {
    split: Job(f"lexnet-{split}", f"LexNET: {title.lower()}", partial(_run_split, split), (VECTORS, CORPUS), _inputs)
    for split, title in SPLITS.items()
}


def summaries(workspace: Workspace, split: str) -> dict[str, Summary]:
    """Our recorded run, and this workspace's if it has made one."""
    job = LEXNET[split]
    readers: dict[str, Callable[[Job], Summary]] = {"recorded": lambda step: recorded(step.name)}
    if is_current(workspace, job):
        readers["measured"] = partial(summary_of, workspace)
    fused = FUSED_CLASSIFIERS if split == "full" else {}
    return {
        origin: _joined(read(job), {model: read(fused[model]) for model in fused}) for origin, read in readers.items()
    }


def _joined(summary: Summary, fused: dict[str, Summary]) -> Summary:
    def models(name: str) -> dict[str, Any]:
        return summary["datasets"][name]["models"] | {
            model: runs[name] for model, runs in fused.items() if name in runs
        }

    return summary | {"datasets": {name: d | {"models": models(name)} for name, d in summary["datasets"].items()}}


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
        | {
            name: cell(results["models"].get(model, {}).get(measure, []))
            for name, results in summary["datasets"].items()
        }
        for model in dict.fromkeys(model for results in summary["datasets"].values() for model in results["models"])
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
