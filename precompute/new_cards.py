"""What every job that trains a model shares: its time budget, and the card that says how the model was made."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from relata.core import __version__
from relata.core.devices import choose_device
from relata.core.schedule import History, Schedule
from relata.core.weights import CARD_FILE, WEIGHTS_FILE, checksum
from relata.resources.cards import shipped_hashes
from relata.resources.workspace import Workspace


def budgeted(schedule: Schedule, workspace: Workspace, share: float = 1.0) -> Schedule:
    """The schedule, or its share of the time that `--minutes` allows."""
    return replace(schedule, steps=None, seconds=60 * workspace.minutes * share) if workspace.minutes else schedule


def write_card(
    workspace: Workspace, folder: Path, name: str, history: History, built_on: Sequence[str] = (), **facts: object
) -> dict[str, Any]:
    """`facts` are the data, settings (with the seed) and scores. `built_on` names the shipped weights that it needs."""
    minutes = f" --minutes {workspace.minutes:g}" if workspace.minutes else ""
    card = {
        "model": name,
        "command": f"relata build {name}{minutes}",
        **facts,
        "sha256": checksum(folder / WEIGHTS_FILE),
        "built_on": shipped_hashes(*built_on),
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
