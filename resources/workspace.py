"""A workspace: one SQLite file, and a folder of files for each job that has run."""

import os
import shutil
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from platformdirs import user_data_path
from relata.core.errors import UserError
from relata.db.corpora import Corpus, read_corpora, read_in_use
from relata.db.jobs import read_fingerprint, read_fingerprints, read_result
from relata.db.store import open_store
from sqlalchemy import Engine

# Jobs that each corpus has its own results of.
SENTENCE_JOBS, MODEL_JOBS = ("corpus", "evidence"), ("own-triples", "own")
GLOSSES = Corpus("", "", {})  # WordNet's, which stand in where the user has none


def default_home() -> Path:
    return Path(os.environ.get("RELATA_HOME") or user_data_path("relata")).expanduser().absolute()


@dataclass(frozen=True)
class Workspace:
    home: Path = field(default_factory=default_home)
    device: str = "auto"
    minutes: float | None = None  # a time budget that replaces each training job's own
    ray: str | None = None  # the address of a cluster that parses and counts
    is_public: bool = False  # served beyond this machine, so pages change nothing
    runs_jobs: bool = True  # pages leave that to the scheduler, and show its progress
    pinned: Corpus | None = None  # what its jobs are about, whichever corpus is current

    @cached_property
    def engine(self) -> Engine:
        try:
            (self.home / "jobs").mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(
                f"{self.home} cannot be written ({error.strerror}). Set RELATA_HOME to another folder."
            ) from None
        return open_store(self.home / "relata.sqlite", read_only=self.is_public)

    def check_writable(self) -> None:
        """For changes that do not go through the database, which refuses a visitor's by itself."""
        if self.is_public:
            raise UserError("This server is shared, so only its owner can change it. Run Relata yourself to do that.")

    @property
    def corpus(self) -> Corpus:
        if self.pinned:
            return self.pinned
        slot = read_in_use(self.engine).current
        return (
            next(corpus for corpus in (GLOSSES, *read_corpora(self.engine)) if corpus.slot == slot) if slot else GLOSSES
        )

    def about(self, corpus: Corpus) -> Self:
        pinned = replace(self, pinned=corpus)
        vars(pinned)["engine"] = self.engine
        return pinned

    def key(self, job: str) -> str:
        """What the job's rows are stored under."""
        slot = ""
        if job in SENTENCE_JOBS:
            slot = self.corpus.slot
        elif job in MODEL_JOBS:
            slot = self.corpus.slot or read_in_use(self.engine).model
        return f"{job}@{slot}" if slot else job

    def delete_unused_runs(self, job: str) -> None:
        """The caller holds the job's lock."""
        kept = read_fingerprints(self.engine, job).values()
        for run in (self.home / "jobs" / job).glob("*/"):
            if run.name not in kept:
                shutil.rmtree(run, ignore_errors=True)

    def run_folder(self, job: str, fingerprint: str) -> Path:
        return self.home / "jobs" / job / fingerprint

    def working_folder(self, job: str) -> Path:
        """Of the job's latest run, finished or not. Its inputs may not be this process's, as under `--minutes`."""
        runs = self.home / "jobs" / job
        return max(runs.glob("*/"), key=lambda folder: folder.stat().st_mtime_ns, default=runs)

    def finished_folder(self, job: str) -> Path | None:
        """Where the job's last complete run left its files. Its name makes a good key for what is loaded from it."""
        if not (self.home / "jobs" / job).is_dir():  # pages ask often about models that were never trained
            return None
        fingerprint = read_fingerprint(self.engine, self.key(job))
        return folder if fingerprint and (folder := self.run_folder(job, fingerprint)).is_dir() else None

    def folder_of(self, job: str) -> Path:
        if folder := self.finished_folder(job):
            return folder
        raise UserError(f"The job {job} has not run. Run: relata build {job}")

    def summary_of(self, job: str) -> dict[str, Any]:
        result = read_result(self.engine, self.key(job))
        return result.summary if result else {}
