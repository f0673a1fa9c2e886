"""Where trained models live, and the card that says how each was made."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

import assets
from core import __version__
from core.training import History, Schedule, choose_device
from core.weights import CARD_FILE, WEIGHTS_FILE, checksum, read_card
from precompute.jobs import Job, finished_folder
from precompute.workspace import Workspace

SHIPPED = assets.FOLDER / "models"


def model_folder(workspace: Workspace, training: Job) -> Path:
    """The model that this workspace trained, or else the one that ships."""
    return finished_folder(workspace, training.name) or SHIPPED / training.name


def model_identity(workspace: Workspace, training: Job) -> str:
    """What a job that uses the model counts among its inputs."""
    return read_card(model_folder(workspace, training))["sha256"]


def shipped_identity(name: str) -> str:
    return read_card(SHIPPED / name)["sha256"]


def budgeted(schedule: Schedule, workspace: Workspace, share: float = 1.0) -> Schedule:
    """The schedule, or its share of the time that `--minutes` allows."""
    return replace(schedule, steps=None, seconds=60 * workspace.minutes * share) if workspace.minutes else schedule


def write_card(workspace: Workspace, folder: Path, name: str, history: History, **facts: object) -> dict[str, Any]:
    """`facts` are the data, settings (with the seed) and scores."""
    minutes = f" --minutes {workspace.minutes:g}" if workspace.minutes else ""
    card = {
        "model": name,
        "command": f"relata build {name}{minutes}",
        **facts,
        "sha256": checksum(folder / WEIGHTS_FILE),
        "relata": __version__,
        "device": str(choose_device(workspace.device)),
        "threads": torch.get_num_threads(),
        "steps": history.steps,
        "seconds": round(history.seconds),
        "losses": [round(loss, 3) for loss in history.losses],
        "dev_scores": [round(score, 4) for score in history.dev_scores],
    }
    (folder / CARD_FILE).write_text(json.dumps(card, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    return card
