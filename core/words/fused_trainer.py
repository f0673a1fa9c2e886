"""Trains the similar half of `fused` to pull WordNet's alike words together and push its opposites apart."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import polars as pl
import torch
from relata.core.schedule import History, Schedule
from relata.core.training import train
from relata.core.words.fused import FusedWords, FusedWordsConfig
from torch import Tensor
from torch.nn.functional import cross_entropy

_COMMON_WORDS = 3000  # a word of this rank is drawn half as often as the commonest


@dataclass(frozen=True)
class FusedWordsRecipe:
    schedule: Schedule = field(default_factory=lambda: Schedule(steps=2400, learning_rate=3e-3))
    alike: Mapping[str, float] = field(default_factory=lambda: {"synonym": 1.0, "similar": 1.0, "hypernym": 0.5})
    opposite: Mapping[str, float] = field(default_factory=lambda: {"antonym": 1.0, "indirect antonym": 1.0})
    alike_batch: int = 512
    opposite_batch: int = 128
    temperature: float = 0.08
    opposite_weight: float = 4.0
    opposite_cosine: float = -0.3  # opposites are pushed until they reach it
    undefined_share: float = 0.05  # of words read without their definition, as those that WordNet lacks will be
    held_out_share: float = 0.1  # of the synonyms and antonyms among common words
    seed: int = 0


def alike_loss(pairs: Tensor, temperature: float) -> Tensor:  # (batch, 2, dim), of unit length
    """Each word picks its partner out of the batch."""
    logits = (pairs[:, 0] @ pairs[:, 1].T).float() / temperature
    partners = torch.arange(len(pairs), device=pairs.device)
    return (cross_entropy(logits, partners) + cross_entropy(logits.T, partners)) / 2


def opposite_loss(pairs: Tensor, cosine: float) -> Tensor:  # (batch, 2, dim), of unit length
    return (pairs.prod(dim=1).sum(dim=1) - cosine).relu().mean()


def _sampler(links: pl.DataFrame, shares: Mapping[str, float]) -> Callable[[np.random.Generator, int], np.ndarray]:
    """Favours first senses and common words, and damps the words that have very many links."""
    weight = pl.col("weight")
    rarity = (1 + pl.col("a") / _COMMON_WORDS) * (1 + pl.col("b") / _COMMON_WORDS)
    drawn = (
        links.filter(pl.col("relation").is_in(list(shares)))
        .with_columns(weight * pl.col("relation").replace_strict(shares, return_dtype=pl.Float64) / rarity)
        .with_columns(weight / (weight.sum().over("a") * weight.sum().over("b")) ** 0.25)
    )
    pairs, ends = drawn.select("a", "b").to_numpy(), drawn["weight"].to_numpy().cumsum()
    return lambda rng, size: pairs[np.searchsorted(ends, rng.random(size) * ends[-1])] if len(pairs) else pairs


def train_fused_words(
    inputs: Tensor, links: pl.DataFrame, recipe: FusedWordsRecipe, checkpoint: Path | None = None
) -> tuple[FusedWords, History]:
    """`inputs` has the commonest words first, and the a and b of `links` are its rows."""
    torch.manual_seed(recipe.seed)
    model = FusedWords(FusedWordsConfig()).to(inputs.device)
    draw_alike, draw_opposite = _sampler(links, recipe.alike), _sampler(links, recipe.opposite)

    def loss_at(step: int) -> Tensor:
        rng = np.random.default_rng([recipe.seed, step])
        rows = np.concatenate([draw_alike(rng, recipe.alike_batch), draw_opposite(rng, recipe.opposite_batch)]).ravel()
        words = inputs[rows]
        words[np.flatnonzero(rng.random(len(rows)) < recipe.undefined_share), model.config.word_dim :] = 0
        pairs = model.similar(words).unflatten(0, (-1, 2))
        loss, opposites = alike_loss(pairs[: recipe.alike_batch], recipe.temperature), pairs[recipe.alike_batch :]
        return (
            loss + recipe.opposite_weight * opposite_loss(opposites, recipe.opposite_cosine) if len(opposites) else loss
        )

    history = train(model, loss_at, recipe.schedule, checkpoint=checkpoint)
    model.fit_projection(inputs)
    return model, history
