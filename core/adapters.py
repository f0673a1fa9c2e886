"""Low-rank adapters: a few trained weights beside a large frozen model."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import nn

from core.training import device_of, fast_precision


def fast_dtype(device: torch.device) -> torch.dtype:
    with fast_precision(device):
        return torch.bfloat16 if torch.is_autocast_enabled(device.type) else torch.float32


def with_adapter(model: Any, rank: int, layers: Sequence[str]) -> Any:
    """`layers` are the last parts of linear layers' names."""
    from peft import LoraConfig, get_peft_model  # it takes seconds to import
    from peft.tuners.lora import LoraLayer

    settings = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=list(layers))
    adapted = get_peft_model(model, settings)
    for layer in adapted.modules():
        if isinstance(layer, LoraLayer):
            layer.cast_input_dtype_enabled = False  # to float32, only for autocast to turn it back
    return adapted


def adapter_of(model: nn.Module) -> nn.ParameterList:
    """What to train, so that checkpoints leave the frozen weights out. Those are cast once here, not in every step."""
    for parameter in model.parameters():
        if not parameter.requires_grad:
            parameter.data = parameter.data.to(fast_dtype(device_of(model)))
    return nn.ParameterList(parameter for parameter in model.parameters() if parameter.requires_grad)
