"""Runs jobs: skips those that are up to date, and commits each one's results in one step."""

import hashlib
import json
import shutil
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout
from sqlalchemy.exc import OperationalError

import db.jobs as records
from core import __version__
from core.errors import UserError, explained
from core.progress import reporting_to
from db.jobs import Activity, Result
from precompute import sources
from precompute.cache import is_cached
from precompute.workspace import Workspace

State = Literal["done", "running", "failed", "stopped", "cancelled", "out of date", "not run"]

_CANCELLED = "Cancelled"

_probing = threading.Lock()  # or one page's probe of a job's lock would look to another like the job running


@dataclass(frozen=True)
class Output:
    summary: dict[str, Any] = field(default_factory=dict)
    rows: records.Rows = field(default_factory=dict)


@dataclass(frozen=True)
class Job:
    """`run` may keep files in the folder that it is given, and finds them there after a kill."""

    name: str
    title: str
    run: Callable[[Workspace, Path], Output]
    needs: Sequence["Job"] | Callable[[Workspace], Sequence["Job"]] = ()
    inputs: Callable[[Workspace], object] = lambda _: None  # data, settings and seeds, as JSON
    optional: tuple[str, ...] = ()  # sources that it uses if they can be had
    cached: tuple[str, ...] = ()  # cache folders that must still be there
    version: int = 1  # raised when the code changes what the job makes

    def needed(self, workspace: Workspace) -> Sequence["Job"]:
        return self.needs(workspace) if callable(self.needs) else self.needs


@dataclass(frozen=True)
class Status:
    job: Job
    state: State
    activity: Activity | None = None


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def _recipe(workspace: Workspace, job: Job) -> dict[str, Any]:
    return {
        "version": job.version,
        "inputs": job.inputs(workspace),
        "sources": [name for name in job.optional if sources.is_fetched(name)],
        "needs": {need.name: digest(_recipe(workspace, need)) for need in job.needed(workspace)},
    }


def is_current(workspace: Workspace, job: Job) -> bool:
    fingerprint = records.read_fingerprint(workspace.engine, job.name)
    if fingerprint is None or fingerprint != digest(_recipe(workspace, job)):
        return False
    return _folder(workspace, job.name, fingerprint).is_dir() and all(map(is_cached, job.cached))


def _folder(workspace: Workspace, name: str, fingerprint: str) -> Path:
    return workspace.home / "jobs" / name / fingerprint


def working_folder(workspace: Workspace, name: str) -> Path:
    """Of the job's latest run, finished or not. Its inputs may not be this process's, as under `--minutes`."""
    runs = workspace.home / "jobs" / name
    return max(runs.glob("*/"), key=lambda folder: folder.stat().st_mtime_ns, default=runs)


def finished_folder(workspace: Workspace, name: str) -> Path | None:
    """Where the job's last complete run left its files. Its name makes a good cache key."""
    if not (workspace.home / "jobs" / name).is_dir():  # pages ask often about models that were never trained
        return None
    fingerprint = records.read_fingerprint(workspace.engine, name)
    return folder if fingerprint and (folder := _folder(workspace, name, fingerprint)).is_dir() else None


def folder_of(workspace: Workspace, job: Job) -> Path:
    if folder := finished_folder(workspace, job.name):
        return folder
    raise UserError(f"The job {job.name} has not run. Run: relata build {job.name}")


def summary_of(workspace: Workspace, job: Job) -> dict[str, Any]:
    result = records.read_result(workspace.engine, job.name)
    return result.summary if result else {}


def _lock(workspace: Workspace, job: Job) -> FileLock:
    return FileLock(workspace.home / "jobs" / f"{job.name}.lock")


def _is_running(workspace: Workspace, job: Job) -> bool:
    try:
        with _probing, _lock(workspace, job).acquire(timeout=0):
            return False
    except Timeout:
        return True


def status(workspace: Workspace, job: Job) -> Status:
    activity = records.read_activity(workspace.engine, job.name)
    is_running = activity and _is_running(workspace, job)  # asked first, since it may finish meanwhile
    if is_current(workspace, job):
        return Status(job, "done")
    if not activity:
        return Status(job, "out of date" if finished_folder(workspace, job.name) else "not run")
    if is_running:
        return Status(job, "running", activity)
    return Status(
        job, "failed" if activity.error else "cancelled" if activity.step == _CANCELLED else "stopped", activity
    )


def record_cancelled(workspace: Workspace, job: Job) -> None:
    """So that the app does not run it again until someone asks."""
    if not is_current(workspace, job):
        records.save_activity(workspace.engine, Activity(job.name, _CANCELLED))


def in_order(workspace: Workspace, jobs: Iterable[Job]) -> list[Job]:
    """The jobs and all that they need, each once and after what it needs."""
    ordered: dict[str, Job] = {}
    for job in jobs:
        ordered |= {step.name: step for step in [*in_order(workspace, job.needed(workspace)), job]}
    return list(ordered.values())


def build(workspace: Workspace, jobs: Iterable[Job], tell: Callable[[str], object] = lambda _: None) -> None:
    """Run what is not up to date. A job that fails holds up only the jobs that need it."""
    failures: dict[str, Exception] = {}
    tried: set[str] = set()
    for wanted in jobs:
        for name in {name for job in in_order(workspace, [wanted]) for name in job.optional} - tried:
            sources.fetch_if_possible(name)
            tried.add(name)
        for job in in_order(workspace, [wanted]):  # what it needs may depend on what could be fetched
            if job.name in failures or is_current(workspace, job):
                continue
            try:
                for need in job.needed(workspace):
                    if need.name in failures:
                        raise failures[need.name]
                tell(f"{job.title}{': waiting for another build' if _is_running(workspace, job) else ''}…")
                with _lock(workspace, job):
                    if not is_current(workspace, job):  # another build may just have run it
                        _run(workspace, job)
            except Exception as error:
                failures[job.name] = error
                with suppress(OperationalError):  # a full disk has no room for the record either
                    records.save_activity(workspace.engine, Activity(job.name, "Failed", error=explained(error)))
    if failures:
        raise next(iter(failures.values()))


def ensure(workspace: Workspace, *jobs: Job) -> None:
    """`build` for commands that answer a question: no network when everything is up to date."""
    build(workspace, [job for job in in_order(workspace, jobs) if not is_current(workspace, job)])


def _run(workspace: Workspace, job: Job) -> None:
    def record(step: str, fraction: float | None) -> None:
        records.save_activity(workspace.engine, Activity(job.name, step, fraction))

    started, recipe = time.monotonic(), _recipe(workspace, job)
    folder = _folder(workspace, job.name, digest(recipe))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "card.json").unlink(missing_ok=True)  # a killed run's, which would not match this run's weights
    record("Starting", None)
    with reporting_to(record):
        output = job.run(workspace, folder)
    record("Saving", None)
    now = datetime.now(UTC).isoformat(timespec="seconds")
    provenance = recipe | {"relata": __version__}
    result = Result(job.name, folder.name, provenance, output.summary, time.monotonic() - started, now)
    records.save_result(workspace.engine, result, output.rows)
    for earlier in folder.parent.iterdir():
        if earlier != folder:
            shutil.rmtree(earlier, ignore_errors=True)
