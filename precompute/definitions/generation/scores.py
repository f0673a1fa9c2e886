"""Scores the definition generators on Noraset's test words, and on the same words in sentences."""

import json
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from core.definitions.generation.decoding import perplexity
from core.definitions.generation.examples import Part
from core.definitions.generation.scoring import Benchmark
from core.progress import announce
from precompute import sources
from precompute.definitions.generation.data import definition_data
from precompute.definitions.generation.models import (
    GENERATORS,
    available_generators,
    generator,
    requests_for,
    write_definitions,
)
from precompute.definitions.generation.training import FLAN, GENERATOR_TRAINING
from precompute.english import VECTORS
from precompute.jobs import Job, Output, folder_of, is_current, summary_of
from precompute.models import model_identity, shipped_identity
from precompute.recorded import published, recorded
from precompute.wordnets import WORDNET
from precompute.workspace import Workspace

SOURCE = "noraset"
PLAIN, IN_CONTEXT = "without context", "in context"
PAIRS = {"define-lstm-rel": "define-lstm", "define-context-rel": "define-context"}  # with L_rel, and without

_WRITTEN_FILE = "written.json"
_CONTEXTS = 300  # of a list that is already in random order
_FLAN_PERPLEXITY_SAMPLE = 400  # definitions, evenly spaced; all of them would take as long as the rest of its scores

Run = dict[str, Any]  # a model, a benchmark and the scores


def benchmarks_of(part: Part) -> dict[str, Benchmark]:
    parts = {PLAIN: part.plain, IN_CONTEXT: part.in_context[:_CONTEXTS]}
    return {title: Benchmark(examples) for title, examples in parts.items() if examples}


def _score_model(name: str, workspace: Workspace, folder: Path) -> Output:
    runs, written = [], {}
    for title, benchmark in benchmarks_of(definition_data(with_gcide=False).test).items():
        requests = dict(zip(benchmark.items, requests_for(workspace, name, benchmark.items), strict=True))
        found = write_definitions(workspace, name, list(requests.values()))
        written[title] = [candidates[0].text if candidates else "" for candidates in found]
        announce("Measuring perplexity")
        stride = max(1, len(benchmark.examples) // _FLAN_PERPLEXITY_SAMPLE) if name == FLAN else 1
        examples = benchmark.examples[::stride]
        asked = [requests[example.word, example.context] for example in examples]
        measured = perplexity(generator(workspace, name), asked, [e.definition for e in examples])
        runs.append({"model": name, "benchmark": title, "perplexity": measured, **benchmark.scores(written[title])})
    (folder / _WRITTEN_FILE).write_text(json.dumps(written), encoding="utf-8")
    return Output({"runs": runs})


def _inputs(name: str, workspace: Workspace) -> object:
    identity = model_identity(workspace, GENERATOR_TRAINING[name])
    return identity, asdict(GENERATORS[name].decoding), shipped_identity("nlra")


SCORE_JOBS = {
    name: Job(
        f"{name}-scores", f"Scoring {name}", partial(_score_model, name), (VECTORS, WORDNET), partial(_inputs, name)
    )
    for name in GENERATORS
}


def _compare(workspace: Workspace, _: Path) -> Output:
    """Gathers the models' runs, and adds the effect of L_rel and the constant baselines."""
    data = definition_data(with_gcide=False)
    jobs = {name: SCORE_JOBS[name] for name in available_generators()}
    dev, test = benchmarks_of(data.dev), benchmarks_of(data.test)
    written = {name: json.loads((folder_of(workspace, job) / _WRITTEN_FILE).read_bytes()) for name, job in jobs.items()}
    runs = [run for job in jobs.values() for run in summary_of(workspace, job)["runs"]]
    for run in runs:
        name, title = run["model"], run["benchmark"]
        if name in PAIRS:
            run["gain"] = test[title].gain(written[name][title], over=written[PAIRS[name]][title])
    announce("Choosing constant definitions on dev")
    for title, benchmark in test.items():
        for name, fewest_words in (("constant", 3), ("constant-short", 1)):
            text = dev[title].best_constant(fewest_words)
            scores = benchmark.scores([text] * len(benchmark.items))
            runs.append({"model": name, "benchmark": title, "text": text, **scores})
    return Output({"runs": runs})


GENERATOR_SCORES = Job(
    "define-scores",
    "Definition scores",
    _compare,
    lambda _: [SCORE_JOBS[name] for name in available_generators()],
)


def can_score() -> bool:
    """Tries to get the test set."""
    sources.fetch_if_possible(SOURCE)
    if sources.is_fetched(SOURCE):
        sources.fetch_if_possible("semcor")
    return sources.is_fetched(SOURCE) and sources.is_fetched("semcor")


def recorded_runs() -> list[Run]:
    return recorded("definitions")["runs"]


def workspace_runs(workspace: Workspace) -> list[Run]:
    if is_current(workspace, GENERATOR_SCORES):
        return summary_of(workspace, GENERATOR_SCORES)["runs"]
    jobs = [job for job in SCORE_JOBS.values() if is_current(workspace, job)]
    return [run for job in jobs for run in summary_of(workspace, job)["runs"]]


def run_title(run: Run) -> str:
    return f"Always “{run['text']}”" if "text" in run else GENERATORS[run["model"]].title


def _with_interval(found: dict[str, Any] | None, sign: str = "") -> str | None:
    return "{:{s}.1f} ({:{s}.1f} to {:{s}.1f})".format(found["mean"], *found["interval"], s=sign) if found else None


def overview(runs: list[Run], benchmark: str) -> pl.DataFrame:
    """Table 4.7 for our runs."""
    rows = [
        {
            "Model": run_title(run),
            "Perplexity": f"{run['perplexity']:.1f}" if "perplexity" in run else None,
            "BLEU": _with_interval(run["bleu"]),
            "Effect of L_rel": _with_interval(run.get("gain"), "+"),
            "BLEU, shuffled": f"{run['shuffled_bleu']:.1f}",
            "ROUGE-L": f"{run['rouge_l']:.1f}",
            "Tokens": f"{run['length']:.1f}",
        }
        for run in runs
        if run["benchmark"] == benchmark
    ]
    return pl.DataFrame(rows).unique(maintain_order=True)  # the two constants may be the same


def by_content_words(runs: list[Run], benchmark: str) -> pl.DataFrame:
    """Figure 4.4 for our runs."""
    return pl.DataFrame(
        {"model": run["model"], "content_words": band, **scores}
        for run in runs
        if run["benchmark"] == benchmark and run["model"] in GENERATORS
        for band, scores in run["by_content_words"].items()
    )


def published_overview() -> pl.DataFrame:
    rows = [(GENERATORS[name].title, *row.values()) for name, row in published("definitions")["thesis"].items()]
    return pl.DataFrame(rows, ["Model", "Data", "Perplexity", "BLEU"], orient="row").cast(pl.String)
