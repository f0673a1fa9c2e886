"""Trained weights on disk: safetensors, with large matrices in int8 and the rest in float16."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from relata.core.errors import UserError
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn

from relata import assets

WEIGHTS_FILE = "weights.safetensors"  # in a model's folder
CARD_FILE = "card.json"


_SMALLEST_QUANTISED = 100_000
_SCALE = ":scale"


def save_weights(path: Path, tensors: dict[str, Tensor], settings: dict[str, Any]) -> None:
    stored = {}
    for name, tensor in tensors.items():
        tensor = tensor.detach().cpu().contiguous()
        if not tensor.is_floating_point():
            stored[name] = tensor
        elif tensor.dim() == 2 and tensor.numel() >= _SMALLEST_QUANTISED:
            scale = tensor.abs().amax(dim=1, keepdim=True).clamp(min=1e-12) / 127
            stored[name], stored[name + _SCALE] = (tensor / scale).round().to(torch.int8), scale
        else:
            stored[name] = tensor.half()
    path.write_bytes(save(stored, {"settings": json.dumps(settings)}))


def _damaged(path: Path) -> UserError:
    is_shipped = path.is_relative_to(assets.FOLDER)
    remedy = "Reinstall Relata" if is_shipped else "Restore it, or delete its folder and run its job again"
    return UserError(f"{path} is missing or damaged. {remedy}.")


def read_card(folder: Path) -> dict[str, Any]:
    try:
        return json.loads((folder / CARD_FILE).read_bytes())
    except FileNotFoundError, ValueError:
        raise _damaged(folder / CARD_FILE) from None


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def load_weights(path: Path) -> tuple[dict[str, Tensor], dict[str, Any]]:
    """A model's weights are checked against its card, since safetensors notices damage only to its header."""
    try:
        has_card = path.name == WEIGHTS_FILE and path.with_name(CARD_FILE).exists()
        if has_card and checksum(path) != read_card(path.parent)["sha256"]:
            raise _damaged(path)
        with safe_open(path, "pt") as file:
            names, settings = file.keys(), json.loads(file.metadata()["settings"])
            stored = {name: file.get_tensor(name) for name in names}
    except SafetensorError, FileNotFoundError:
        raise _damaged(path) from None
    tensors = {
        name: tensor * stored[name + _SCALE] if name + _SCALE in stored else tensor
        for name, tensor in stored.items()
        if not name.endswith(_SCALE)
    }
    return {name: t.float() if t.is_floating_point() else t for name, t in tensors.items()}, settings


def save_model(folder: Path, model: nn.Module, settings: dict[str, Any]) -> None:
    save_weights(folder / WEIGHTS_FILE, model.state_dict(), settings)


def load_model[Model: nn.Module](folder: Path, build: Callable[[dict[str, Any]], Model]) -> Model:
    """Ready to infer. `build` makes the untrained model from its saved settings."""
    tensors, settings = load_weights(folder / WEIGHTS_FILE)
    model = build(settings)
    model.load_state_dict(tensors)
    return model.eval()
