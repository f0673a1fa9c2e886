"""The state of a workspace: jobs, sources, models, device and disk use. A visitor is shown no path."""

import json
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import assets
from core.training import CURVE_FILE, choose_device
from core.weights import CARD_FILE, read_card
from db.jobs import read_result
from precompute import sources
from precompute.cache import cache_folder
from precompute.catalogue import all_jobs, default_jobs
from precompute.corpus import corpus_name
from precompute.jobs import Job, finished_folder, in_order, status, working_folder
from precompute.models import SHIPPED
from precompute.workspace import Workspace


@dataclass(frozen=True)
class StoredModel:
    name: str
    is_shipped: bool
    folder: Path

    @property
    def title(self) -> str:
        return self.name if self.is_shipped else f"{self.name} (trained here)"

    @property
    def megabytes(self) -> float:
        return _megabytes(self.folder)

    def card(self, workspace: Workspace) -> dict[str, Any]:
        card = read_card(self.folder)
        if workspace.is_public and not self.is_shipped:  # these may name the owner's files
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
    now, result = status(workspace, job), read_result(workspace.engine, job.name)
    state: str = now.state
    detail = ""
    if now.activity and not workspace.is_public and state != "cancelled":  # steps and errors may name files
        detail = now.activity.error or now.activity.step
    elif result and not now.activity:
        detail = f"{result.finished_at[:16].replace('T', ' ')} UTC, took {result.seconds:.0f} s"
    if not is_owed and not now.activity:  # whatever its settings were
        state = "done" if result and finished_folder(workspace, job.name) else "on request"
    progress = now.activity.fraction if now.activity else None
    return {"name": job.name, "makes": job.title, "state": state, "progress": progress, "detail": detail}


def job_rows(workspace: Workspace) -> list[dict[str, Any]]:
    owed = {job.name for job in in_order(workspace, default_jobs(workspace))}
    return [_job_row(workspace, job, name in owed) for name, job in all_jobs(workspace).items()]


def losses_so_far(workspace: Workspace, name: str) -> list[float]:
    """Of a job that is training a model now."""
    with suppress(FileNotFoundError):
        return json.loads((working_folder(workspace, name) / CURVE_FILE).read_bytes())
    return []


def source_rows() -> list[dict[str, Any]]:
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


def folder_rows(workspace: Workspace) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "path": None if workspace.is_public else str(path),
            "megabytes": round(_megabytes(path)),
            "free_megabytes": shutil.disk_usage(path).free // 10**6 if path.is_dir() else None,
        }
        for name, path in {"workspace": workspace.home, "cache": cache_folder()}.items()
    ]


def stored_models(workspace: Workspace) -> list[StoredModel]:
    """Those trained here, then those that ship."""
    folders = {name: finished_folder(workspace, name) for name in all_jobs(workspace)}
    own = [StoredModel(name, False, found) for name, found in folders.items() if found and (found / CARD_FILE).exists()]
    return own + [StoredModel(card.parent.name, True, card.parent) for card in sorted(SHIPPED.glob(f"*/{CARD_FILE}"))]


def device_name(workspace: Workspace) -> str:
    return str(choose_device(workspace.device))


def overview(workspace: Workspace) -> dict[str, Any]:
    return {
        "jobs": job_rows(workspace),
        "sources": source_rows(),
        "folders": folder_rows(workspace),
        "corpus": corpus_name(workspace),
        "device": device_name(workspace),
    }
