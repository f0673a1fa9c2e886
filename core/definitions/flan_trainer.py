"""Trains flan-t5's adapter, and lets the dev set say whether predicted hypernyms help it."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import torch
from relata.core.adapters import adapter_of
from relata.core.batches import batches_by_length
from relata.core.definitions.decoding import perplexity
from relata.core.definitions.examples import DefinitionData, Example, Hypernyms, Request
from relata.core.definitions.flan import AdapterConfig, FlanGenerator, prompt
from relata.core.devices import fast_precision
from relata.core.schedule import History, Schedule
from relata.core.training import train
from torch import Tensor

_SHORTEST_FROM_GCIDE = 3  # words; the shorter ones are lists of synonyms
_DEV_EXAMPLES = 150


@dataclass(frozen=True)
class AdapterRecipe:
    config: AdapterConfig = field(default_factory=AdapterConfig)
    schedule: Schedule = field(default_factory=lambda: Schedule(200, learning_rate=1e-3, clip=1))
    batch_size: int = 16
    hinted_share: float = 0.5
    seed: int = 0


def adapter_examples(data: DefinitionData) -> list[Example]:
    examples = data.train.plain + data.further + data.train.in_context
    return [e for e in examples if e.source == "wordnet" or len(e.definition.split()) >= _SHORTEST_FROM_GCIDE]


def train_adapter(
    data: DefinitionData,
    guessed: dict[str, Hypernyms],
    base: Path,
    recipe: AdapterRecipe,
    device: torch.device,
    checkpoint: Path | None = None,
) -> tuple[FlanGenerator, History, dict[str, float]]:
    """Also gives the dev perplexities with and without hints. The generator keeps the better choice."""
    torch.manual_seed(recipe.seed)
    generator, examples = FlanGenerator(base, recipe.config, device), adapter_examples(data)
    lengths = np.array([len(example.definition.split()) + 1 for example in examples])
    # Prompts with a sentence are several times longer, so they get batches of their own.
    sizes = lengths + 100 * np.array([bool(example.context) for example in examples])
    batch_at, mean_length = batches_by_length(sizes, recipe.batch_size, recipe.seed), float(lengths.mean())

    def loss_at(step: int) -> Tensor:
        batch = [examples[row] for row in batch_at(step)]
        hinted = np.random.default_rng([recipe.seed, step]).random(len(batch)) < recipe.hinted_share
        prompts = [
            prompt(Request(example.word, example.context, guessed[example.word] if hint else ()), example.source)
            for example, hint in zip(batch, hinted, strict=True)
        ]
        return generator.read(prompts, [example.definition for example in batch]) / (len(batch) * mean_length)

    history = train(adapter_of(generator.network), loss_at, recipe.schedule, checkpoint=checkpoint)

    dev = [example for example in data.dev.plain + data.dev.in_context if example.source == "wordnet"]
    dev = dev[:: max(1, len(dev) // _DEV_EXAMPLES)]

    def dev_perplexity(hints: bool) -> float:
        generator.config = replace(recipe.config, hints=hints)
        requests = [Request(example.word, example.context, guessed.get(example.word, ())) for example in dev]
        with fast_precision(device):
            return perplexity(generator, requests, [example.definition for example in dev], recipe.batch_size)

    hinted, plain = dev_perplexity(True), dev_perplexity(False)
    generator.config = replace(recipe.config, hints=hinted < plain)
    return generator, history, {"dev_perplexity_with_hints": hinted, "dev_perplexity_without_hints": plain}
