"""Adapts a trained pair model to another corpus, without its forgetting what it knew."""

import copy
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from relata.core.devices import device_of
from relata.core.pairs.baselines import Pair
from relata.core.pairs.phrases import gist
from relata.core.pairs.predictor import PairPredictor
from relata.core.pairs.recipes import ADAPTATION, Recipe
from relata.core.pairs.sampling import Sampler, in_random_order, seeded
from relata.core.pairs.trainer import Nlra, finished, limited
from relata.core.pairs.triples import TripleStore
from relata.core.patterns import Pattern
from relata.core.schedule import History
from relata.core.training import train
from relata.core.vectors import WordVectors
from torch import Tensor, nn
from torch.nn.functional import mse_loss

_REHEARSED = 256  # pairs of the old model's in each step
_PATTERNS_PER_PAIR = 4
_REHEARSED_PAIRS = 5000
_STEADINESS = 4.0  # weight on keeping the old outputs for those
_EVEN_AT = 50_000  # triples at which the corpus's pattern counts weigh as much as the old ones
_TABLE_GAIN = 20.0  # new patterns start from nothing, and must learn faster than the network


class _Table(nn.Module):
    def __init__(self, start: Tensor, is_new: Tensor) -> None:
        super().__init__()
        self.register_buffer("start", start, persistent=False)
        self.register_buffer("gain", torch.where(is_new, _TABLE_GAIN, 1.0)[:, None], persistent=False)
        self.change = nn.Embedding.from_pretrained(torch.zeros_like(start), freeze=False)

    def forward(self, patterns: Tensor) -> Tensor:
        return self.get_buffer("start")[patterns] + self.get_buffer("gain")[patterns] * self.change(patterns)


def _joined_table(base: PairPredictor, store: TripleStore) -> tuple[TripleStore, list[Pattern], _Table]:
    """The old patterns, then the corpus's new ones. One that says what an old one does starts from its vector."""
    old = list(base.patterns[::2])
    numbers = {pattern.identity: number for number, pattern in reversed(list(enumerate(old)))}
    new = [pattern for pattern in store.patterns if pattern.identity not in numbers][: ADAPTATION.table_size]
    numbers |= {pattern.identity: number for number, pattern in enumerate(new, len(old))}
    store = store.renumbered(np.array([numbers.get(p.identity, -1) for p in store.patterns]), old + new)
    patterns = [form for pattern in store.patterns for form in (pattern, pattern.mirrored())]
    alike = {gist(pattern): row for row, pattern in reversed(list(enumerate(base.patterns)))}
    vectors = torch.cat([base.pattern_vectors, torch.zeros_like(base.pattern_vectors[:1])])
    rows = [*range(len(base.patterns)), *(alike.get(gist(p), -1) for p in patterns[len(base.patterns) :])]
    return store, patterns, _Table(vectors[rows], torch.arange(len(rows)) >= len(base.patterns))


@torch.no_grad()
def _old_beliefs(base: PairPredictor, pairs: Sequence[Pair], prior: Tensor) -> Tensor:
    """(pairs, 2, a few): patterns drawn as the old model expects them, for both orders of each pair."""

    def drawn(batch: Sequence[Pair]) -> Tensor:
        return torch.multinomial((base.affinities(batch) + prior).softmax(dim=1), _PATTERNS_PER_PAIR, True)

    there = torch.cat([drawn(pairs[start : start + 1000]) for start in range(0, len(pairs), 1000)])
    return torch.stack([there, there ^ 1], dim=1)


def adapt(
    base: PairPredictor,
    known_pairs: Sequence[Pair],
    store: TripleStore,
    vectors: WordVectors,
    recipe: Recipe = ADAPTATION,
    checkpoint: Path | None = None,
) -> tuple[PairPredictor, History]:
    """Each step also rehearses some of `known_pairs`. `vectors` are the old model's, with the corpus's own terms."""
    torch.manual_seed(recipe.seed)
    device = device_of(base.encoder)
    known_pairs = list(filter(base.vectors.covers, known_pairs))[:_REHEARSED_PAIRS]
    store, patterns, table = _joined_table(base, store)
    sampler = Sampler(store, recipe, len(vectors.words), device)
    old_counts = nn.functional.pad(base.log_counts.cpu().double().exp(), (0, len(patterns) - len(base.patterns)))
    old_shares = old_counts ** (1 + recipe.pattern_power) / (old_counts ** (1 + recipe.pattern_power)).sum()
    # The corpus's counts are scaled up to the old ones, less so the smaller it is.
    triples = sampler.pattern_counts.sum()
    new_counts = torch.from_numpy(sampler.pattern_counts.repeat(2)) * old_counts.sum() / 2 / (triples + _EVEN_AT)
    counts = (old_counts + new_counts).clamp(min=1)
    rehearsed = _REHEARSED / (_REHEARSED + recipe.batch_size)

    words = torch.cat([base.inputs(list(part)) for part in np.array_split(np.array(base.vectors.words, object), 20)])
    terms = np.arange(len(words), len(vectors.words))
    words = torch.cat([words, torch.from_numpy(vectors.standardise(vectors.at(terms))).to(device)])
    shares = (1 - rehearsed) * sampler.pattern_shares + rehearsed * old_shares
    model = Nlra(copy.deepcopy(base.encoder), table, shares, words, terms).to(device)
    prior = (counts ** (1 + recipe.pattern_power)).float().to(device)
    known = torch.tensor([[vectors.rows[word] for word in pair] for pair in known_pairs], device=device)
    beliefs = _old_beliefs(base, known_pairs, old_shares[: len(base.patterns)].log().float().to(device))

    def loss_at(step: int) -> Tensor:
        rng = seeded(recipe.seed, step, device)
        rows = torch.randint(len(known), (_REHEARSED,), generator=rng, device=device)
        a, b, turned = in_random_order(known[rows], rng)
        old, (x, y, new) = beliefs[rows, turned, step % _PATTERNS_PER_PAIR], sampler.draw(recipe.batch_size, rng, step)
        # The corpus's patterns must win its own pairs though they are rare, and lose the others though they are common.
        learned = model.softmax_loss(x, y, torch.cat([new, old]), prior)
        kept = model.softmax_loss(a, b, torch.cat([old, new]))
        with torch.no_grad():
            before = base.encoder.outputs(words[a], words[b])
        outputs = zip(model.encoder.outputs(words[a], words[b]), before, strict=True)
        drift = sum(mse_loss(now.float(), was.float()) / was.float().var() for now, was in outputs if was.numel())
        return (learned + kept) / 2 + _STEADINESS * drift

    schedule = limited(recipe.schedule, recipe, triples)
    history = train(model, loss_at, schedule, checkpoint=checkpoint, title="Adapting the pair model")
    own_rows = np.array([*(vectors.rows[word] for word in base.own_words), *terms], np.int64)
    return finished(model, vectors, patterns, counts, own_rows), history
