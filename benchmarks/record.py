"""Copies a workspace's trained models and scores into `assets/`, to ship with Relata.

python -m benchmarks.record model nlra
python -m benchmarks.record scores semeval semeval-lra --into semeval
"""

import json
import shutil
from typing import Any

import typer
from relata.core.errors import UserError
from relata.core.pairs.seen import SeenPairs
from relata.core.weights import read_card
from relata.precompute.catalogue import all_jobs
from relata.precompute.runner import build
from relata.resources.cards import SHIPPED, shipped_hash, shipped_hashes
from relata.resources.models.base import Model
from relata.resources.models.registry import MODELS
from relata.resources.workspace import Workspace

from relata import assets

_ALL_WORD_WEIGHTS = ("nlra", "cpae", "cpae-pair", "fused-words")
# The shipped weights behind each file that is not a list of runs by model.
BUILT_ON = {
    "ablation": (),  # each variant is trained from nothing
    "clusters": ("fused", "nlra"),
    "gloss-scores": ("gloss", "gloss-ja"),
    "jwsan": ("fused-words",),
    "similarity": _ALL_WORD_WEIGHTS,
    **dict.fromkeys(("lexnet-full", "lexnet-nouns", "lexnet-lexical"), ("nlra",)),
    **dict.fromkeys(("lexnet-fused", "lexnet-fused-lm"), ("fused",)),
}

cli = typer.Typer(add_completion=False)


@cli.command()
def model(name: str) -> None:
    """Ship the model that this workspace trained."""
    workspace = Workspace()
    shutil.rmtree(SHIPPED / name, ignore_errors=True)
    shutil.copytree(workspace.folder_of(all_jobs(workspace)[name].name), SHIPPED / name)
    if name != "nlra" and read_card(SHIPPED / name)["data"].get("name") == read_card(SHIPPED / "nlra")["data"]["name"]:
        for file in SeenPairs.FILES:  # one record of a corpus's pairs serves all its models
            (SHIPPED / name / file).unlink(missing_ok=True)


def weights_behind(run: dict[str, Any]) -> list[str]:
    """Its model's own, and those that they were built on. A run with a time budget is of weights that do not ship."""
    model = next((model for model in MODELS if model.name == run.get("model")), None)
    if not model or not model.ships or run.get("training"):
        return []
    return [model.weights, *read_card(SHIPPED / model.weights)["built_on"]]


def _differs(workspace: Workspace, model: Model) -> bool:
    """A model trained under a time budget is recorded as such, and stands for no shipped one."""
    if not model.weights or "--minutes" in model.card(workspace)["command"]:
        return False
    return model.identity(workspace) != shipped_hash(model.weights)


def _identity(run: dict[str, Any]) -> tuple[object, ...]:
    return tuple(run.get(key) for key in ("model", "training", "benchmark", "method"))


@cli.command()
def scores(jobs: list[str], into: str | None = None) -> None:
    """Run the jobs and record their summaries. A run replaces the recorded one of its model and budget."""
    workspace = Workspace()
    target = assets.FOLDER / "results" / f"{into or jobs[0]}.json"
    if retrained := [model.weights for model in MODELS if model.ships and _differs(workspace, model)]:
        raise UserError(f"This workspace has its own {retrained[0]}. Ship that first, or use another workspace.")
    for name in jobs:
        build(workspace, [all_jobs(workspace)[name]])
        summary = workspace.summary_of(all_jobs(workspace)[name].name)
        if "runs" in summary:
            if not summary["runs"]:
                raise UserError(f"{name} could not get its benchmark. Set RELATA_SOURCES.")
            new = [run | {"built_on": shipped_hashes(*weights_behind(run))} for run in summary["runs"]]
            earlier = json.loads(target.read_bytes())["runs"] if target.exists() else []
            runs = {_identity(run): run for run in [*earlier, *new] if not run.get("model", "").endswith("-shipped")}
            summary["runs"] = list(runs.values())
        else:
            summary["built_on"] = shipped_hashes(*BUILT_ON[target.stem])
        rounded = json.loads(json.dumps(summary), parse_float=lambda number: round(float(number), 6))
        target.write_text(json.dumps(rounded, separators=(",", ":"), ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    cli()
