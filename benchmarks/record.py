"""Copies a workspace's trained models and scores into `assets/`, to ship with Relata.

python -m benchmarks.record model nlra
python -m benchmarks.record scores semeval semeval-lra --into semeval
"""

import json
import shutil
from typing import Any

import typer

import assets
from core.errors import UserError
from core.pairs.seen import SeenPairs
from precompute.catalogue import all_jobs
from precompute.jobs import build, folder_of, summary_of
from precompute.models import SHIPPED, read_card
from precompute.workspace import Workspace

cli = typer.Typer(add_completion=False)


@cli.command()
def model(name: str) -> None:
    """Ship the model that this workspace trained."""
    workspace = Workspace()
    shutil.rmtree(SHIPPED / name, ignore_errors=True)
    shutil.copytree(folder_of(workspace, all_jobs(workspace)[name]), SHIPPED / name)
    if name != "nlra" and read_card(SHIPPED / name)["data"].get("name") == read_card(SHIPPED / "nlra")["data"]["name"]:
        for file in SeenPairs.FILES:  # one record of a corpus's pairs serves all its models
            (SHIPPED / name / file).unlink(missing_ok=True)


def _identity(run: dict[str, Any]) -> tuple[object, ...]:
    return tuple(run.get(key) for key in ("model", "training", "benchmark", "method"))


@cli.command()
def scores(jobs: list[str], into: str | None = None) -> None:
    """Run the jobs and record their summaries. A run replaces the recorded one of its model and budget."""
    workspace = Workspace()
    target = assets.FOLDER / "results" / f"{into or jobs[0]}.json"
    for name in jobs:
        build(workspace, [all_jobs(workspace)[name]])
        summary = summary_of(workspace, all_jobs(workspace)[name])
        if "runs" in summary:
            if not summary["runs"]:
                raise UserError(f"{name} could not get its benchmark. Set RELATA_SOURCES.")
            earlier = json.loads(target.read_bytes())["runs"] if target.exists() else []
            runs = {
                _identity(run): run
                for run in [*earlier, *summary["runs"]]
                if not run.get("model", "").endswith("-shipped")
            }
            summary["runs"] = list(runs.values())
        rounded = json.loads(json.dumps(summary), parse_float=lambda number: round(float(number), 6))
        target.write_text(json.dumps(rounded, separators=(",", ":"), ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    cli()
