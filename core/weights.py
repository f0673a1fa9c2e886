"""Trained weights on disk: safetensors, with large matrices in int8 and the rest in float16."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn

from core.errors import UserError

WEIGHTS_FILE = "weights.safetensors"  # in a model's folder

Model = TypeVar("Model", bound=nn.Module)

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


def load_weights(path: Path) -> tuple[dict[str, Tensor], dict[str, Any]]:
    try:
        with safe_open(path, "pt") as file:
            names, settings = file.keys(), json.loads(file.metadata()["settings"])
            stored = {name: file.get_tensor(name) for name in names}
    except (SafetensorError, FileNotFoundError):
        raise UserError(
            f"The weights in {path} are missing or damaged. Reinstall Relata, or retrain the model if it is yours."
        ) from None
    tensors = {
        name: tensor * stored[name + _SCALE] if name + _SCALE in stored else tensor
        for name, tensor in stored.items()
        if not name.endswith(_SCALE)
    }
    return {name: t.float() if t.is_floating_point() else t for name, t in tensors.items()}, settings


def save_model(folder: Path, model: nn.Module, settings: dict[str, Any]) -> None:
    save_weights(folder / WEIGHTS_FILE, model.state_dict(), settings)


def load_model(folder: Path, build: Callable[[dict[str, Any]], Model]) -> Model:
    """Ready to infer. `build` makes the untrained model from its saved settings."""
    tensors, settings = load_weights(folder / WEIGHTS_FILE)
    model = build(settings)
    model.load_state_dict(tensors)
    return model.eval()
