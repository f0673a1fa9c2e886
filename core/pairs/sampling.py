"""Draws training triples on the device, from a few parts of the store at a time."""

import numpy as np
import torch
from relata.core.pairs.recipes import Recipe
from relata.core.pairs.triples import Triples, TripleStore
from torch import Tensor

TRIPLES_IN_MEMORY = 40_000_000

_FEWEST_STEPS_PER_WINDOW = 200  # so that reading does not take longer than training


def seeded(seed: int, step: int, device: torch.device) -> torch.Generator:
    """A step's own generator, so that a resumed run draws what an unbroken one does."""
    return torch.Generator(device).manual_seed(seed * 10_000_019 + step)


def draw_from(cumulative: Tensor, size: int, rng: torch.Generator) -> Tensor:
    """Positions, in proportion to the weights whose running sum is given."""
    chances = torch.rand(size, generator=rng, dtype=cumulative.dtype, device=cumulative.device)
    return torch.searchsorted(cumulative, chances * cumulative[-1], right=True).clamp(max=len(cumulative) - 1)


def in_random_order(pairs: Tensor, rng: torch.Generator) -> tuple[Tensor, Tensor, Tensor]:
    """The two words of each row, and 1 for each pair that was turned round."""
    a, b = pairs.unbind(dim=1)
    turned = torch.rand(len(a), generator=rng, device=a.device) < 0.5
    return torch.where(turned, b, a).long(), torch.where(turned, a, b).long(), turned.long()


class Sampler:
    """Draws triples in proportion to their weights, each in a random one of its two orders.

    Pattern 2p has X on the left, and 2p + 1 is its mirror image.
    """

    def __init__(self, store: TripleStore, recipe: Recipe, vocabulary_size: int, device: torch.device) -> None:
        self._store, self._recipe, self._device = store, recipe, device
        self.word_counts, self.pattern_counts = store.word_counts(vocabulary_size), store.pattern_counts()
        kept = np.sqrt((recipe.subsample or np.inf) * self.word_counts.sum() / self.word_counts.clip(1)).clip(max=1)
        self._word_weights = torch.from_numpy(kept).to(device)
        self._pattern_weights = torch.from_numpy(self.pattern_counts.clip(1) ** recipe.pattern_power).to(device)
        shares, size = torch.zeros_like(self._pattern_weights), 0
        for part in store:
            _, _, pattern, weights = self._weighted(part)
            shares, size = shares.index_add(0, pattern, weights), size + len(weights)
        self.pattern_shares = (shares / shares.sum() / 2).repeat_interleave(2).cpu()
        self._windows = np.array_split(np.arange(store.parts), min(store.parts, size // TRIPLES_IN_MEMORY + 1))
        self._steps_per_window = max(_FEWEST_STEPS_PER_WINDOW, (recipe.schedule.steps or 0) // (3 * len(self._windows)))
        self._number, self._window = -1, list[Tensor]()

    def _weighted(self, triples: Triples) -> list[Tensor]:
        a, b, pattern, count = (torch.tensor(column, device=self._device) for column in vars(triples).values())
        weights = count.double() ** self._recipe.count_power * self._pattern_weights[pattern]
        return [a, b, pattern, weights * self._word_weights[a] * self._word_weights[b]]

    def draw(self, size: int, rng: torch.Generator, step: int = 0) -> tuple[Tensor, Tensor, Tensor]:
        if (number := step // self._steps_per_window % len(self._windows)) != self._number:
            self._window.clear()
            parts = [self._weighted(self._store.part(part)) for part in self._windows[number].tolist()]
            self._number, self._window = number, [torch.cat(column) for column in zip(*parts, strict=True)]
            self._window[-1].cumsum_(0)
        rows = draw_from(self._window[-1], size, rng)
        a, b, turned = in_random_order(torch.stack([side[rows] for side in self._window[:2]], dim=1), rng)
        return a, b, 2 * self._window[2][rows].long() + turned
