"""Runs missing jobs behind the app, each in a process of its own so that its memory is given back."""

import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import assets
from precompute.catalogue import BENCHMARKS, FIRST_JOBS, default_jobs
from precompute.jobs import Job, in_order, is_current
from precompute.workspace import Workspace

_NICENESS = 15


def _environment(workspace: Workspace) -> dict[str, str]:
    folders = {name: os.environ.get(name) for name in ("RELATA_CACHE", "RELATA_SOURCES")}
    absolute = {name: str(Path(folder).expanduser().absolute()) for name, folder in folders.items() if folder}
    threads = max(1, (os.cpu_count() or 1) - 1)  # one core is left for the pages
    return os.environ | absolute | {"RELATA_HOME": str(workspace.home), "OMP_NUM_THREADS": str(threads)}


class BackgroundBuild:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._wanted: Sequence[Job] = ()
        self._failed: set[str] = set()
        self._process: subprocess.Popen[bytes] | None = None
        self._is_stopped = False
        self._wake, self._starting = threading.Event(), threading.Lock()

    def start(self) -> None:
        threading.Thread(target=self._work, daemon=True).start()

    def want(self, jobs: Sequence[Job]) -> None:
        """Run these next, since someone is waiting for them."""
        self._wanted = jobs
        self._wake.set()

    def has_failed(self, job: Job) -> bool:
        return job.name in self._failed

    def retry(self) -> None:
        self._failed.clear()
        self._wake.set()

    def stop(self) -> None:
        with self._starting:
            self._is_stopped = True
            if self._process:
                self._process.kill()  # jobs are made to survive this

    def _next(self) -> Job | None:
        for job in (*FIRST_JOBS, *self._wanted, *default_jobs(self._workspace)):
            steps = [step for step in in_order(self._workspace, [job]) if not is_current(self._workspace, step)]
            if steps and not any(map(self.has_failed, steps)):
                return steps[0]
        return None

    def _work(self) -> None:
        (self._workspace.home / "build.log").unlink(missing_ok=True)
        if is_current(self._workspace, BENCHMARKS):  # one that was out of reach last time may not be now
            self._run(BENCHMARKS)
        while not self._is_stopped:
            self._wake.clear()
            if job := self._next():
                self._run(job)
            else:
                self._wake.wait()

    def _run(self, job: Job) -> None:
        with self._starting, (self._workspace.home / "build.log").open("ab") as log:
            if self._is_stopped:
                return
            command = [sys.executable, "-m", "app", "build", job.name]
            self._process = subprocess.Popen(
                command,
                cwd=assets.FOLDER.parent,
                env=_environment(self._workspace),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        if hasattr(os, "setpriority"):
            os.setpriority(os.PRIO_PROCESS, self._process.pid, _NICENESS)
        if self._process.wait() and not is_current(self._workspace, job):
            self._failed.add(job.name)


@cache
def background_build() -> BackgroundBuild:
    """The one that this server runs."""
    return BackgroundBuild(Workspace())
