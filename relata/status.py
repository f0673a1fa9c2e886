"""The state of a workspace: jobs, sources, models, device and disk use. A visitor is shown no path."""

import json
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from relata import assets
from relata.core.devices import choose_device
from relata.core.schedule import CURVE_FILE
from relata.core.weights import CARD_FILE, read_card
from relata.db.jobs import read_result
from relata.precompute.catalogue import all_jobs, default_jobs
from relata.precompute.corpus_builds import OWN_JOBS
from relata.precompute.runner import Job, in_order, job_status
from relata.resources import sources
from relata.resources.cache import cache_folder
from relata.resources.cards import SHIPPED
from relata.resources.corpora import corpus_name
from relata.resources.workspace import Workspace
from relata.results import Result, Section


@dataclass(frozen=True)
class StoredModel:
    name: str
    is_shipped: bool
    folder: Path
    is_public: bool

    @property
    def title(self) -> str:
        return self.name if self.is_shipped else f"{self.name} (trained here)"

    @property
    def megabytes(self) -> float:
        return _megabytes(self.folder)

    def card(self) -> dict[str, Any]:
        card = read_card(self.folder)
        if self.is_public and not self.is_shipped:  # these may name the owner's files
            return {key: value for key, value in card.items() if key not in ("command", "data")}
        return card


def without_paths(workspace: Workspace, message: str) -> str:
    """The message as a visitor may see it."""
    if workspace.is_public:
        folders = {workspace.home: "workspace", cache_folder(): "cache", assets.FOLDER: "assets"}
        for folder in sorted(folders, reverse=True):  # a folder inside another comes first
            message = message.replace(str(folder), folders[folder])
    return message


def _megabytes(folder: Path) -> float:
    total = 0
    with suppress(FileNotFoundError):
        for path in folder.rglob("*"):
            with suppress(FileNotFoundError):  # a running job may just have removed it
                total += path.stat().st_size
    return round(total / 1e6, 1)


def _job_row(workspace: Workspace, job: Job, is_owed: bool) -> dict[str, Any]:
    now, result = job_status(workspace, job), read_result(workspace.engine, workspace.key(job.name))
    state: str = now.state
    detail = ""
    if now.activity and not workspace.is_public and state != "cancelled":  # steps and errors may name files
        detail = now.activity.error or now.activity.step
    elif result and not now.activity:
        detail = f"{result.finished_at[:16].replace('T', ' ')} UTC, took {result.seconds:.0f} s"
    if not is_owed and not now.activity:  # whatever its settings were
        state = "done" if result and workspace.finished_folder(job.name) else "on request"
    progress = now.activity.fraction if now.activity else None
    return {"name": job.name, "makes": job.title, "state": state, "progress": progress, "detail": detail}


class Status(Result):
    """Each part is measured when it is first asked for."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self.notes = workspace, []
        self.corpus, self.device = corpus_name(workspace), str(choose_device(workspace.device))

    @cached_property
    def jobs(self) -> list[dict[str, Any]]:
        owed = {job.name for job in in_order(self._workspace, default_jobs(self._workspace))}
        jobs = all_jobs(self._workspace)
        # A first corpus's own jobs join the others only once its build has finished.
        jobs |= {job.name: job for job in OWN_JOBS if job_status(self._workspace, job).state == "running"}
        return [_job_row(self._workspace, job, name in owed) for name, job in jobs.items()]

    @cached_property
    def sources(self) -> list[dict[str, Any]]:
        return [
            {
                "name": source.name,
                "title": source.title,
                "credit": source.credit,
                "licence": source.licence,
                "fetched": sources.is_fetched(source.name),
            }
            for source in sources.manifest().values()
        ]

    @cached_property
    def folders(self) -> list[dict[str, Any]]:
        return [
            {
                "name": name,
                "path": None if self._workspace.is_public else str(path),
                "megabytes": round(_megabytes(path)),
                "free_megabytes": shutil.disk_usage(path).free // 10**6 if path.is_dir() else None,
            }
            for name, path in {"workspace": self._workspace.home, "cache": cache_folder()}.items()
        ]

    @cached_property
    def models(self) -> list[StoredModel]:
        """Those trained here, then those that ship."""
        folders = {name: self._workspace.finished_folder(name) for name in all_jobs(self._workspace)}
        here = [(name, False, found) for name, found in folders.items() if found and (found / CARD_FILE).exists()]
        shipped = [(card.parent.name, True, card.parent) for card in sorted(SHIPPED.glob(f"*/{CARD_FILE}"))]
        return [StoredModel(*model, self._workspace.is_public) for model in here + shipped]

    def losses_so_far(self, name: str) -> list[float]:
        """Of a job that is training a model now."""
        with suppress(FileNotFoundError):
            return json.loads((self._workspace.working_folder(name) / CURVE_FILE).read_bytes())
        return []

    def to_dict(self) -> dict[str, Any]:
        tables = {"jobs": self.jobs, "sources": self.sources, "folders": self.folders}
        return tables | {"corpus": self.corpus, "device": self.device}

    def to_frame(self) -> pl.DataFrame:
        return pl.DataFrame(self.jobs)

    def sections(self) -> Iterator[Section]:
        for title, rows in (("Jobs", self.jobs), ("Sources", self.sources), ("Folders", self.folders)):
            yield Section(title, pl.DataFrame(rows))
        yield Section(f"Corpus: {self.corpus}\nDevice: {self.device}")
