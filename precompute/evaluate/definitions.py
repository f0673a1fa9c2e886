"""Scores the definition generators on Noraset's test words, and on the same words in sentences."""

import json
from dataclasses import asdict
from functools import partial
from pathlib import Path

from relata.core.definitions.decoding import perplexity
from relata.core.definitions.examples import Part
from relata.core.definitions.scoring import DefinitionTest
from relata.core.progress import announce
from relata.precompute.fetching import VECTORS, WORDNET
from relata.precompute.runner import Job, Output
from relata.resources.cards import shipped_hash
from relata.resources.datasets import definition_data
from relata.resources.models.generators import GeneratorModel
from relata.resources.models.registry import entries
from relata.resources.workspace import Workspace

PLAIN, IN_CONTEXT = "without context", "in context"

_WRITTEN_FILE = "written.json"
_CONTEXTS = 300  # of a list that is already in random order


def tests_of(part: Part) -> dict[str, DefinitionTest]:
    parts = {PLAIN: part.plain, IN_CONTEXT: part.in_context[:_CONTEXTS]}
    return {title: DefinitionTest(examples) for title, examples in parts.items() if examples}


def _score_model(model: GeneratorModel, workspace: Workspace, folder: Path) -> Output:
    runs, written = [], {}
    for title, benchmark in tests_of(definition_data(with_gcide=False).test).items():
        requests = dict(zip(benchmark.items, model.requests(workspace, benchmark.items), strict=True))
        found = model.write(workspace, list(requests.values()))
        written[title] = [candidates[0].text if candidates else "" for candidates in found]
        announce("Measuring perplexity")
        most = model.most_perplexity_examples
        stride = max(1, len(benchmark.examples) // most) if most else 1
        examples = benchmark.examples[::stride]
        asked = [requests[example.word, example.context] for example in examples]
        measured = perplexity(model.load(workspace), asked, [e.definition for e in examples])
        runs.append(
            {"model": model.name, "benchmark": title, "perplexity": measured, **benchmark.scores(written[title])}
        )
    (folder / _WRITTEN_FILE).write_text(json.dumps(written), encoding="utf-8")
    return Output({"runs": runs})


def _job(model: GeneratorModel) -> Job:
    def inputs(workspace: Workspace) -> object:
        return model.identity(workspace), asdict(model.decoding), shipped_hash("nlra")

    return Job(
        f"{model.name}-scores", f"Scoring {model.name}", partial(_score_model, model), (VECTORS, WORDNET), inputs
    )


SCORE_JOBS = {model.name: _job(model) for model in entries(GeneratorModel)}


def _downloaded() -> dict[str, GeneratorModel]:
    return {model.name: model for model in entries(GeneratorModel) if model.is_downloaded}


def _compare(workspace: Workspace, _: Path) -> Output:
    """Gathers the models' runs, and adds the effect of L_rel and the constant baselines."""
    data = definition_data(with_gcide=False)
    jobs = {name: SCORE_JOBS[name] for name in _downloaded()}
    dev, test = tests_of(data.dev), tests_of(data.test)
    written = {
        name: json.loads((workspace.folder_of(job.name) / _WRITTEN_FILE).read_bytes()) for name, job in jobs.items()
    }
    runs = [run for job in jobs.values() for run in workspace.summary_of(job.name)["runs"]]
    for run in runs:
        name, title = run["model"], run["benchmark"]
        if twin := _downloaded()[name].without_relation_loss:
            run["gain"] = test[title].gain(written[name][title], over=written[twin][title])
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
    lambda _: [SCORE_JOBS[name] for name in _downloaded()],
)
