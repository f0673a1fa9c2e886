"""Where a model runs, and in which precision."""

import os

import torch
from relata.core.errors import UserError, check_choice, quoted
from torch import nn


def choose_device(name: str = "auto") -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if name.partition(":")[0] not in ("cpu", "cuda"):
        raise UserError(f"There is no device {quoted(name)}. Choose auto, cpu or cuda.")
    if name != "cpu" and not torch.cuda.is_available():
        raise UserError("torch sees no CUDA GPU on this machine. Choose the device cpu.")
    return torch.device(name)


def device_of(model: nn.Module) -> torch.device:
    return next(model.parameters()).device


def fast_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it; elsewhere it is far slower than float32."""
    if forced := os.environ.get("RELATA_PRECISION"):
        return getattr(torch, check_choice("RELATA_PRECISION", forced, ("float32", "bfloat16")))
    native = torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def fast_precision(device: torch.device, enabled: bool = True) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=enabled and fast_dtype(device) == torch.bfloat16)
