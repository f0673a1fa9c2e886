"""The state of a workspace: jobs, sources, device and disk use."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from core.training import choose_device
from db.jobs import read_result
from precompute import sources
from precompute.cache import cache_folder
from precompute.catalogue import TRAINING_JOBS, all_jobs
from precompute.corpus import corpus_name
from precompute.jobs import Job, status
from precompute.workspace import Workspace


def _megabytes(folder: Path) -> int:
    total = 0
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):  # a running job may just have removed it
            total += path.stat().st_size
    return round(total / 1e6)


def _job_row(workspace: Workspace, job: Job) -> dict[str, Any]:
    now, result = status(workspace, job), read_result(workspace.engine, job.name)
    state: str = now.state
    detail = ""
    if now.activity:
        fraction = now.activity.fraction
        detail = now.activity.error or now.activity.step + (f" {fraction:.0%}" if fraction else "")
    elif result:
        detail = f"{result.finished_at[:16].replace('T', ' ')} UTC, took {result.seconds:.0f} s"
    if job in TRAINING_JOBS and not now.activity:  # training is never owed, whatever its settings were
        state = "done" if result else "on request"
    return {"name": job.name, "makes": job.title, "state": state, "detail": detail}


def overview(workspace: Workspace) -> dict[str, Any]:
    folders = {"workspace": workspace.home, "cache": cache_folder()}
    return {
        "jobs": [_job_row(workspace, job) for job in all_jobs(workspace).values()],
        "sources": [
            {
                "name": source.name,
                "title": source.title,
                "licence": source.licence,
                "fetched": sources.is_fetched(source.name),
            }
            for source in sources.manifest().values()
        ],
        "folders": [{"name": name, "path": str(path), "megabytes": _megabytes(path)} for name, path in folders.items()],
        "corpus": corpus_name(workspace),
        "device": str(choose_device(workspace.device)),
    }
