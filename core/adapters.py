"""Low-rank adapters: a few trained weights beside a large frozen model."""

from collections.abc import Sequence
from typing import Any

from relata.core.devices import device_of, fast_dtype
from torch import nn


def with_adapter(model: Any, rank: int, layers: Sequence[str]) -> Any:
    """`layers` are the last parts of linear layers' names."""
    from peft import LoraConfig, get_peft_model  # it takes seconds to import

    settings = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=list(layers))
    return get_peft_model(model, settings)


def adapter_of(model: nn.Module) -> nn.ParameterList:
    """What to train, so that checkpoints leave the frozen weights out. Those are cast once here, not in every step."""
    for parameter in model.parameters():
        if not parameter.requires_grad:
            parameter.data = parameter.data.to(fast_dtype(device_of(model)))
    return nn.ParameterList(parameter for parameter in model.parameters() if parameter.requires_grad)
