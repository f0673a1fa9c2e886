"""Runs jobs behind the app, one process at a time so that each one's memory is given back."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import Literal, Self

from relata.core.errors import explained
from relata.core.io.exports import write_whole
from relata.precompute.catalogue import FIRST_JOBS, all_jobs, default_jobs, job_named
from relata.precompute.fetching import BENCHMARK_FILES
from relata.precompute.runner import Job, JobStatus, in_order, is_current, job_status, record_cancelled
from relata.resources.workspace import Workspace

_NICENESS = 5  # behind the pages; any lower in priority, and other programs would starve a job that a page waits for
_MOST_KEPT = 5  # finished orders
_QUEUE_FILE, _LOG_FILE = "queue.json", "build.log"
_LONGEST_LOG = 5_000_000  # bytes, past which a new one is begun
_ENDED_EARLY = "Its process ended early, perhaps for lack of memory."


@dataclass(eq=False)
class Order:
    """One run of the `relata` command."""

    title: str
    arguments: Sequence[str]
    state: Literal["waiting", "running", "done", "failed", "cancelled"] = "waiting"
    error: str = ""
    notes: list[str] = field(default_factory=list)

    @classmethod
    def for_job(cls, job: Job) -> Self:
        return cls(job.title, ["job", job.name])

    @property
    def is_open(self) -> bool:
        return self.state in ("waiting", "running")


@dataclass(frozen=True)
class Wait:
    job: str
    title: str
    step: str = "Starting"
    fraction: float = 0.0
    obstacle: str = ""  # why the job will not run unless the owner acts


def _environment(workspace: Workspace) -> dict[str, str]:
    folders = {name: os.environ.get(name) for name in ("RELATA_CACHE", "RELATA_SOURCES")}
    absolute = {name: str(Path(folder).expanduser().absolute()) for name, folder in folders.items() if folder}
    threads = max(1, (os.cpu_count() or 1) - 1)  # one core is left for the pages
    return os.environ | absolute | {"RELATA_HOME": str(workspace.home), "OMP_NUM_THREADS": str(threads)}


def _kill(process: subprocess.Popen[bytes]) -> None:
    """With its workers. Jobs are made to survive this."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL) if hasattr(os, "killpg") else process.kill()
    process.wait()


class Scheduler:
    """Runs what the owner asks for first, then what a page waits for, then whatever else is missing."""

    def __init__(self, workspace: Workspace, command: Sequence[str]) -> None:
        """`command` starts Relata's command line."""
        self._command = command
        self.orders: list[Order] = []  # the owner's, oldest first
        self.current: Order | None = None
        self._workspace = workspace
        self._wanted: Sequence[Job] = ()
        self._failures: dict[str, str] = {}
        self._process: subprocess.Popen[bytes] | None = None
        self._is_stopped = False
        self._wake, self._changing = threading.Event(), threading.Lock()

    def start(self) -> None:
        """With the orders that were open when the last server stopped."""
        queue = self._workspace.home / _QUEUE_FILE
        if queue.exists() and not self._workspace.is_public:
            self.orders = [Order(*order) for order in json.loads(queue.read_bytes())]
        threading.Thread(target=self._work, daemon=True).start()

    def _save_queue(self) -> None:
        if not self._workspace.is_public:
            with suppress(OSError):  # a full disk is reported by the job itself
                queue = [(order.title, order.arguments) for order in self.orders if order.is_open]
                write_whole(self._workspace.home / _QUEUE_FILE, json.dumps(queue))

    def would_run(self, job: Job) -> bool:
        """A visitor can hurry a job that the server runs anyway, but can start no other."""
        return not self._workspace.is_public or job in in_order(self._workspace, default_jobs(self._workspace))

    def want(self, jobs: Sequence[Job]) -> None:
        """Run these next, since someone is waiting for them."""
        self._wanted = [job for job in jobs if self.would_run(job)]
        self._wake.set()

    def ask(self, asked: Order) -> None:
        """Queue it, unless it is queued already."""
        self._workspace.check_writable()
        with self._changing:
            finished = [order for order in self.orders if order.state == "done" and order.title != asked.title]
            queued = [order for order in self.orders if order.is_open]
            if all(order.arguments != asked.arguments for order in queued):
                self.orders = [*finished[-_MOST_KEPT:], *queued, asked]
                self._save_queue()
        self.retry()

    def ask_for_job(self, name: str) -> None:
        self.ask(Order.for_job(job_named(self._workspace, name)))

    def wait_for(self, jobs: Sequence[Job]) -> Wait | None:
        """Run them next, and say how far they are. None once they are done."""
        workspace = self._workspace
        waiting = [now for job in in_order(workspace, jobs) if (now := job_status(workspace, job)).state != "done"]
        if not waiting:
            return None
        self.want(jobs)
        for now in waiting:
            if obstacle := self._obstacle(now):
                return Wait(now.job.name, now.job.title, obstacle=obstacle)
        last, others = waiting[-1].job, (job_status(workspace, job) for job in default_jobs(workspace))
        for now in chain(waiting, others):
            if now.state == "running" and now.activity:
                step = now.job.title if workspace.is_public else f"{now.job.title}: {now.activity.step}"
                return Wait(last.name, last.title, step, now.activity.fraction or 0.0)
        return Wait(last.name, last.title)

    def _obstacle(self, now: JobStatus) -> str | None:
        if now.state == "running" or any(order.is_open for order in self.orders):
            return None
        if now.state == "cancelled":
            return "was cancelled."
        if failure := self.failure_of(now.job):
            return "could not be made." if self._workspace.is_public else f"could not be made. {failure}"
        return None if self.would_run(now.job) else "has not been made here."

    def failure_of(self, job: Job) -> str | None:
        return self._failures.get(job.name)

    def retry(self) -> None:
        self._workspace.check_writable()
        self._failures.clear()
        self._wake.set()

    def cancel(self, order: Order) -> None:
        """Its job then waits to be started again, even after a restart."""
        self._workspace.check_writable()
        with self._changing:
            if not order.is_open:
                return
            was_running, order.state = order.state == "running", "cancelled"
            self._save_queue()
            if was_running and self._process:
                known, before = all_jobs(self._workspace), self._stopped()
                _kill(self._process)
                for name in (self._stopped() - before) | (known.keys() & set(order.arguments[:2])):
                    record_cancelled(self._workspace, known[name])

    def stop(self) -> None:
        with self._changing:
            self._is_stopped = True
            if self._process:
                _kill(self._process)
        self._wake.set()

    def _stopped(self) -> set[str]:
        jobs = all_jobs(self._workspace)
        return {name for name, job in jobs.items() if job_status(self._workspace, job).state == "stopped"}

    def _next(self) -> Job | None:
        for job in (*FIRST_JOBS, *self._wanted, *default_jobs(self._workspace)):
            steps = [step for step in in_order(self._workspace, [job]) if not is_current(self._workspace, step)]
            if steps and not any(
                self.failure_of(step) or job_status(self._workspace, step).state == "cancelled" for step in steps
            ):
                return steps[0]
        return None

    def _work(self) -> None:
        log = self._workspace.home / _LOG_FILE
        if log.exists() and log.stat().st_size > _LONGEST_LOG:
            log.replace(log.with_suffix(".log.1"))
        if self._workspace.finished_folder(BENCHMARK_FILES.name):  # one that was out of reach last time may not be now
            self._run(Order.for_job(BENCHMARK_FILES))
        while not self._is_stopped:
            self._wake.clear()
            try:
                if not self._run_next():
                    self._wake.wait()
            except Exception as error:  # such as a damaged card, which the owner may mend without a restart
                print(explained(error), file=sys.stderr)
                self._wake.wait()

    def _run_next(self) -> bool:
        """Whether there was anything to run."""
        if order := next((asked for asked in self.orders if asked.state == "waiting"), None):
            self._run(order)
        elif job := self._next():
            self._run(order := Order.for_job(job))
            if order.state == "failed" and not is_current(self._workspace, job):
                self._failures[job.name] = order.error
        return order is not None

    def _run(self, order: Order) -> None:
        try:
            error = self._build(order)
        except OSError as failure:
            error = explained(failure)
        with self._changing:
            if order.is_open and not self._is_stopped:
                order.state, order.error = "failed" if error else "done", error
                self._save_queue()
            self.current = self._process = None

    def _build(self, order: Order) -> str:
        """Why it failed, if it did."""
        with TemporaryFile() as output, TemporaryFile() as result:
            with self._changing:
                if self._is_stopped or not order.is_open:
                    return ""
                self._process = process = subprocess.Popen(
                    [*self._command, *order.arguments],
                    cwd=self._workspace.home,
                    env=_environment(self._workspace),
                    stdin=subprocess.DEVNULL,
                    stdout=result,
                    stderr=output,
                    start_new_session=True,
                )
                self.current, order.state = order, "running"
                if hasattr(os, "setpriority"):
                    with suppress(OSError):  # the server may be nicer already
                        os.setpriority(os.PRIO_PROCESS, process.pid, _NICENESS)
            if code := process.wait():
                _kill(process)  # any workers that outlived it
            output.seek(0)
            printed = output.read()
            if not code and "--json" in order.arguments:
                result.seek(0)
                order.notes = json.load(result)["notes"]
        with suppress(OSError), (self._workspace.home / _LOG_FILE).open("ab") as log:
            log.write(printed)
        last_line = re.split(r"[\r\n]", printed.decode(errors="replace").strip())[-1]
        if not code:
            return ""
        return last_line if code > 0 and last_line else _ENDED_EARLY
