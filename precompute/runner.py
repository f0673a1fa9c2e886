"""Runs jobs: skips those that are up to date, and commits each one's results in one step."""

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

import relata.db.jobs as records
from filelock import FileLock, Timeout
from relata.core import __version__
from relata.core.errors import explained
from relata.core.progress import reporting_to
from relata.db.jobs import Activity, JobRecord
from relata.resources import sources
from relata.resources.cache import digest, is_cached
from relata.resources.workspace import Workspace
from sqlalchemy.exc import OperationalError

State = Literal["done", "running", "failed", "stopped", "cancelled", "out of date", "not run"]

_CANCELLED = "Cancelled"

_probing = threading.Lock()  # or one page's probe of a job's lock would look to another like the job running


@dataclass(frozen=True)
class Output:
    summary: dict[str, Any] = field(default_factory=dict)
    rows: records.Rows = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Job:
    """`run` may keep files in the folder that it is given, and finds them there after a kill."""

    name: str
    title: str
    run: Callable[[Workspace, Path], Output]
    needs: Sequence[Job] | Callable[[Workspace], Sequence[Job]] = ()
    inputs: Callable[[Workspace], object] = lambda _: None  # data, settings and seeds, as JSON
    optional: tuple[str, ...] = ()  # sources that it uses if they can be had
    cached: tuple[str, ...] = ()  # cache folders that must still be there
    version: int = 1  # raised when the code changes what the job makes

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Job) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def needed(self, workspace: Workspace) -> Sequence[Job]:
        return self.needs(workspace) if callable(self.needs) else self.needs


@dataclass(frozen=True)
class JobStatus:
    job: Job
    state: State
    activity: Activity | None = None


def _recipe(workspace: Workspace, job: Job) -> dict[str, Any]:
    return {
        "version": job.version,
        "inputs": job.inputs(workspace),
        "sources": [name for name in job.optional if sources.is_fetched(name)],
        "needs": {need.name: digest(_recipe(workspace, need)) for need in job.needed(workspace)},
    }


def is_current(workspace: Workspace, job: Job) -> bool:
    fingerprint = records.read_fingerprint(workspace.engine, workspace.key(job.name))
    if fingerprint is None or fingerprint != digest(_recipe(workspace, job)):
        return False
    return workspace.run_folder(job.name, fingerprint).is_dir() and all(map(is_cached, job.cached))


def _lock(workspace: Workspace, job: Job) -> FileLock:
    return FileLock(workspace.home / "jobs" / f"{job.name}.lock")


def _is_running(workspace: Workspace, job: Job) -> bool:
    try:
        with _probing, _lock(workspace, job).acquire(timeout=0):
            return False
    except Timeout:
        return True


def job_status(workspace: Workspace, job: Job) -> JobStatus:
    latest = records.read_latest_activity(workspace.engine, job.name)
    if latest and _is_running(workspace, job):  # asked first, since it may finish meanwhile
        return JobStatus(job, "running", latest)
    if is_current(workspace, job):
        return JobStatus(job, "done")
    if not (activity := records.read_activity(workspace.engine, workspace.key(job.name))):
        return JobStatus(job, "out of date" if workspace.finished_folder(job.name) else "not run")
    if activity.error:
        return JobStatus(job, "failed", activity)
    return JobStatus(job, "cancelled" if activity.step == _CANCELLED else "stopped", activity)


def record_cancelled(workspace: Workspace, job: Job) -> None:
    """So that the app does not run it again until someone asks."""
    if not is_current(workspace, job):
        records.save_activity(workspace.engine, Activity(workspace.key(job.name), _CANCELLED))


def in_order(workspace: Workspace, jobs: Iterable[Job]) -> list[Job]:
    """The jobs and all that they need, each once and after what it needs."""
    ordered: dict[str, Job] = {}
    for job in jobs:
        ordered |= {step.name: step for step in [*in_order(workspace, job.needed(workspace)), job]}
    return list(ordered.values())


def build(workspace: Workspace, jobs: Iterable[Job], tell: Callable[[str], object] = lambda _: None) -> None:
    """Run what is not up to date. A job that fails holds up only the jobs that need it."""
    workspace = workspace.about(workspace.corpus)  # so that a switch meanwhile cannot mix two corpora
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
                    records.save_activity(
                        workspace.engine, Activity(workspace.key(job.name), "Failed", error=explained(error))
                    )
    if failures:
        raise next(iter(failures.values()))


class NotReadyError(Exception):
    """An answer needs jobs that have not run, in a workspace that leaves them to the scheduler."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        super().__init__(f"Waiting for {', '.join(job.name for job in jobs)}")
        self.jobs = jobs


def ensure(workspace: Workspace, *jobs: Job) -> None:
    """`build` for answering a question: no network when everything is up to date."""
    if workspace.runs_jobs:
        if missing := [job for job in in_order(workspace, jobs) if not is_current(workspace, job)]:
            build(workspace, missing)
    elif missing := [job for job in jobs if not is_current(workspace, job)]:
        raise NotReadyError(missing)


def _run(workspace: Workspace, job: Job) -> None:
    def record(step: str, fraction: float | None) -> None:
        records.save_activity(workspace.engine, Activity(workspace.key(job.name), step, fraction))

    started, recipe = time.monotonic(), _recipe(workspace, job)
    folder = workspace.run_folder(job.name, digest(recipe))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "card.json").unlink(missing_ok=True)  # a killed run's, which would not match this run's weights
    record("Starting", None)
    with reporting_to(record):
        output = job.run(workspace, folder)
    record("Saving", None)
    now = datetime.now(UTC).isoformat(timespec="seconds")
    provenance = recipe | {"relata": __version__}
    result = JobRecord(
        workspace.key(job.name), folder.name, provenance, output.summary, time.monotonic() - started, now
    )
    records.save_result(workspace.engine, result, output.rows)
    workspace.delete_unused_runs(job.name)


def forget(workspace: Workspace, job: Job, keys: Iterable[str]) -> None:
    """Delete what the job made for some corpora."""
    with _lock(workspace, job):
        for key in keys:
            records.delete_result(workspace.engine, key)
        workspace.delete_unused_runs(job.name)
