"""The one training loop: device, mixed precision, schedule, early stopping and checkpoints."""

import copy
import json
import math
import os
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, Self

import torch
from torch import Tensor, nn

from core.errors import UserError, check_choice, quoted
from core.exports import write_whole, writing_whole
from core.progress import Progress

CURVE_FILE = "losses.json"  # beside the checkpoint, while training lasts
CURVE_POINTS = 50

_CHECKPOINT_SECONDS = 60
_WARM_UP = 0.05


@dataclass(frozen=True)
class Schedule:
    """Training ends after `steps`, or after `seconds` of processor time on each thread."""

    steps: int | None = None
    seconds: float | None = None
    optimiser: Literal["adamw", "adam", "adagrad"] = "adamw"
    learning_rate: float = 2e-3
    weight_decay: float = 0.01
    one_cycle: bool = True
    clip: float | None = None
    mixed_precision: bool = True

    def at_most(self, steps: int) -> Self:
        return replace(self, steps=min(self.steps, max(steps, 1))) if self.steps else self


@dataclass(frozen=True)
class EarlyStopping:
    """Keeps the weights with the highest dev score, and stops when it has stopped rising."""

    score: Callable[[], float]
    every: int
    patience: int


@dataclass
class History:
    steps: int = 0
    seconds: float = 0.0
    losses: list[float] = field(default_factory=list)
    dev_scores: list[float] = field(default_factory=list)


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


def _optimiser(model: nn.Module, schedule: Schedule) -> torch.optim.Optimizer:
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    if schedule.optimiser == "adagrad":
        return torch.optim.Adagrad(parameters, schedule.learning_rate)
    decay = schedule.weight_decay if schedule.optimiser == "adamw" else 0.0
    return torch.optim.AdamW(parameters, schedule.learning_rate, weight_decay=decay, fused=True)


def _one_cycle(done: float) -> float:
    if done < _WARM_UP:
        return 0.04 + 0.96 * done / _WARM_UP
    return (1 + math.cos(math.pi * (done - _WARM_UP) / (1 - _WARM_UP))) / 2


def train(
    model: nn.Module,
    loss_at: Callable[[int], Tensor],
    schedule: Schedule,
    stopping: EarlyStopping | None = None,
    checkpoint: Path | None = None,
    title: str | None = "Training",
) -> History:
    """Minimise `loss_at(step)`. A run that was killed carries on from `checkpoint`."""
    device, optimiser = device_of(model), _optimiser(model, schedule)
    history, best = History(), None
    if checkpoint and checkpoint.exists():
        state = torch.load(checkpoint, map_location=device, weights_only=True)
        model.load_state_dict(state["model"])
        optimiser.load_state_dict(state["optimiser"])
        history, best = History(**state["history"]), state["best"]
    # Processor time, so that other work on the machine does not shrink a timed budget.
    clock = time.thread_time if device.type == "cpu" else time.monotonic
    started, saved = clock() - history.seconds, time.monotonic()

    def fraction_done() -> float:
        return history.steps / schedule.steps if schedule.steps else history.seconds / (schedule.seconds or math.inf)

    model.train()
    with Progress(total=1000, desc=title, disable=not title) as bar:
        while (done := fraction_done()) < 1:
            for group in optimiser.param_groups:
                group["lr"] = schedule.learning_rate * (_one_cycle(done) if schedule.one_cycle else 1)
            with fast_precision(device, schedule.mixed_precision):
                loss = loss_at(history.steps)
            optimiser.zero_grad()
            loss.backward()
            if schedule.clip:
                nn.utils.clip_grad_norm_(model.parameters(), schedule.clip)
            with torch.sparse.check_sparse_tensor_invariants(False):  # said outright, or torch warns
                optimiser.step()
            history.steps, history.seconds = history.steps + 1, clock() - started
            if done * CURVE_POINTS >= len(history.losses):
                history.losses.append(loss.item())
                if checkpoint:
                    write_whole(checkpoint.with_name(CURVE_FILE), json.dumps(history.losses))
            bar.update(int(done * 1000) - bar.n)

            if stopping and history.steps % stopping.every == 0:
                model.eval()
                scores = history.dev_scores
                scores.append(float(stopping.score()))
                model.train()
                since_best = len(scores) - 1 - scores.index(max(scores))
                if since_best == 0:
                    best = copy.deepcopy(model.state_dict())
                elif since_best >= stopping.patience:
                    break
            if checkpoint and time.monotonic() - saved > _CHECKPOINT_SECONDS:
                parts = {"model": model.state_dict(), "optimiser": optimiser.state_dict()}
                with writing_whole(checkpoint) as file:
                    torch.save(parts | {"history": vars(history), "best": best}, file)
                saved = time.monotonic()
    if best:
        model.load_state_dict(best)
    if checkpoint:
        checkpoint.unlink(missing_ok=True)
        checkpoint.with_name(CURVE_FILE).unlink(missing_ok=True)
    model.eval()
    return history
