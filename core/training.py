"""The one training loop: mixed precision, schedule, early stopping and checkpoints."""

import copy
import json
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from relata.core.devices import device_of, fast_precision
from relata.core.io.exports import write_whole, writing_whole
from relata.core.progress import Progress
from relata.core.schedule import CURVE_FILE, CURVE_POINTS, History, Schedule
from torch import Tensor, nn

_CHECKPOINT_SECONDS = 60
_WARM_UP = 0.05


@dataclass(frozen=True)
class EarlyStopping:
    """Keeps the weights with the highest dev score, and stops when it has stopped rising."""

    score: Callable[[], float]
    every: int
    patience: int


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
