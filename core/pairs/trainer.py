"""Trains the pair model on triples, under any recipe."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from relata.core.errors import UserError
from relata.core.pairs.model import EncodedPatterns, PairEncoder, SequenceEncoder
from relata.core.pairs.predictor import PairPredictor
from relata.core.pairs.recipes import Recipe
from relata.core.pairs.sampling import Sampler, draw_from, seeded
from relata.core.pairs.seen import is_held_out
from relata.core.pairs.triples import Triples, TripleStore
from relata.core.patterns import Pattern
from relata.core.schedule import History, Schedule
from relata.core.training import train
from relata.core.vectors import WordVectors
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, logsigmoid

_NOISE_POWER = 0.75
_NOISE_POOL = 100  # a batch shares its negatives, so that few patterns need encoding
_WHITENING_SAMPLE = 20_000
_FEWEST_STEPS = 100
_OFFSET_SCALE = 3.0  # a word is in few batches, so its offset needs a higher rate than the network


def recipe_triples(store: TripleStore, recipe: Recipe) -> TripleStore:
    """The triples of the recipe's own table of patterns."""

    def suits(pattern: Pattern) -> bool:
        slots_suit = all(token.pos in recipe.slot_pos for token in pattern.tokens if token.is_slot)
        links = sum(token.role == "link" for token in pattern.tokens)
        return (
            pattern.kind in recipe.kinds and slots_suit and recipe.shortest_pattern <= links <= recipe.longest_pattern
        )

    def thinned(part: Triples) -> Triples:
        count = np.random.default_rng(recipe.seed).binomial(part.count, recipe.corpus_share).astype(np.int32)
        return replace(part, count=count).where(count > 0)

    table = [position for position, p in enumerate(store.patterns) if suits(p)][: recipe.table_size]
    if not table:
        raise UserError("The corpus has no patterns that this model can learn from. Add more text.")
    numbers = np.full(len(store.patterns), -1)
    numbers[table] = np.arange(len(table))
    store = store.renumbered(numbers, [store.patterns[position] for position in table])
    return store.changed(thinned) if recipe.corpus_share < 1 else store


class Nlra(nn.Module):
    """Everything that is trained, and the losses."""

    shares: Tensor
    slots: Tensor

    def __init__(
        self,
        encoder: PairEncoder,
        patterns: nn.Module,
        shares: Tensor,
        words: Tensor,
        own_rows: np.ndarray,
        sparse: bool = False,
    ) -> None:
        super().__init__()
        self.encoder, self.patterns = encoder, patterns
        self.register_buffer("shares", shares.float().clamp(min=1e-12))
        self.register_buffer("words", words, persistent=False)
        self.register_buffer("slots", torch.zeros(len(words), dtype=torch.long), persistent=False)
        self.slots[own_rows] = torch.arange(1, len(own_rows) + 1)
        offsets = torch.zeros(len(own_rows) + 1, words.shape[1])
        self.offsets = nn.Embedding.from_pretrained(offsets, not len(own_rows), 0, sparse=sparse)

    def inputs(self, rows: Tensor) -> Tensor:
        return self.get_buffer("words")[rows] + _OFFSET_SCALE * self.offsets(self.slots[rows])

    def pair(self, a: Tensor, b: Tensor) -> Tensor:
        return self.encoder(self.inputs(a), self.inputs(b))

    def softmax_loss(self, a: Tensor, b: Tensor, pattern: Tensor, prior: Tensor | None = None) -> Tensor:
        """Softmax over the batch's patterns, corrected so that h·v estimates their PMI with the pair.

        The PMI is against `prior`, or else the patterns' shares. Patterns beyond the last pair's only compete.
        """
        candidates, target = pattern.unique(return_inverse=True)
        chance_in_batch = -torch.expm1(len(pattern) * torch.log1p(-self.shares[candidates]))
        bias = ((self.shares if prior is None else prior)[candidates] / chance_in_batch).log()
        logits = nn.functional.linear(self.pair(a, b), self.patterns(candidates), bias)
        return cross_entropy(logits, target[: len(a)])

    def sampling_loss(self, a: Tensor, b: Tensor, pattern: Tensor, noise: Tensor, words: Tensor | None) -> Tensor:
        """Eq. 3.4 against the `noise` patterns (batch, k); with noise `words` (2, batch, k), eq. 4.28."""
        candidates, position = torch.cat([pattern[:, None], noise], dim=1).unique(return_inverse=True)
        vectors = nn.functional.embedding(position, self.patterns(candidates))  # (batch, 1 + k, dim)
        scores = (vectors * self.pair(a, b)[:, None]).sum(-1)
        if words is not None:
            k = words.shape[-1]
            others = self.pair(
                torch.cat([words[0], a[:, None].expand(-1, k)], dim=1).flatten(),
                torch.cat([b[:, None].expand(-1, k), words[1]], dim=1).flatten(),
            ).view(len(a), 2 * k, -1)
            scores = torch.cat([scores, (others * vectors[:, :1]).sum(-1)], dim=1)
        scores = scores.float()
        return -(logsigmoid(scores[:, 0]) + logsigmoid(-scores[:, 1:]).sum(-1)).mean()


def _pattern_encoder(patterns: list[Pattern], vectors: WordVectors, recipe: Recipe) -> nn.Module:
    dim = recipe.encoder.output_dim
    if recipe.pattern_encoder == "table":
        return nn.Embedding.from_pretrained(torch.randn(len(patterns), dim) * 0.01, freeze=False)
    ids: dict[str, int] = {}
    sequences = [[ids.setdefault(symbol, len(ids)) for symbol in pattern.symbols] for pattern in patterns]
    symbol_vectors = torch.randn(len(ids), vectors.dim)
    known = [symbol for symbol in ids if symbol in vectors]
    symbol_vectors[[ids[symbol] for symbol in known]] = torch.from_numpy(vectors.features(known))
    encoder = SequenceEncoder(vectors.dim, dim, bidirectional=recipe.pattern_encoder == "bilstm")
    return EncodedPatterns(sequences, symbol_vectors, encoder)


def _word_inputs(vectors: WordVectors, dim: int) -> Tensor:
    """The standardised vectors, or as many of their principal components as the recipe takes."""
    parts = np.array_split(np.arange(len(vectors.words)), 20)
    inputs = torch.cat([torch.from_numpy(vectors.standardise(vectors.at(rows))) for rows in parts])
    if dim < vectors.dim:
        inputs = inputs @ torch.linalg.eigh(inputs.T @ inputs).eigenvectors[:, -dim:]
        inputs /= inputs.std()
    return inputs


@torch.no_grad()
def _start_from(start: PairPredictor, model: Nlra, patterns: list[Pattern]) -> None:
    """Its layers, which lack only the last one's further outputs, and the vectors of the patterns that it has."""
    for ours, theirs in zip(model.encoder.parameters(), start.encoder.parameters(), strict=True):
        ours[: len(theirs)] = theirs
    rows = {pattern.identity: row for row, pattern in reversed(list(enumerate(start.patterns)))}
    known = [row for row, pattern in enumerate(patterns) if pattern.identity in rows]
    model.patterns.get_parameter("weight")[known] = start.pattern_vectors[[rows[patterns[r].identity] for r in known]]


def limited(schedule: Schedule, recipe: Recipe, triples: float) -> Schedule:
    """With no more steps than the recipe's passes over that many triples."""
    return schedule.at_most(max(int(recipe.passes * triples / recipe.batch_size), _FEWEST_STEPS))


@torch.no_grad()
def finished(
    model: Nlra, vectors: WordVectors, patterns: list[Pattern], counts: Tensor, rows: np.ndarray
) -> PairPredictor:
    """`rows` are the words whose inputs are not their plain vectors."""
    device = model.shares.device
    table = torch.cat([model.patterns(ids) for ids in torch.arange(len(patterns), device=device).split(4096)])
    inputs = model.inputs(torch.from_numpy(rows).to(device)) if len(rows) else None
    words = [vectors.words[row] for row in rows]
    return PairPredictor(vectors, model.encoder, patterns, table, counts.float().log().to(device), words, inputs)


def train_pair_model(
    store: TripleStore,
    vectors: WordVectors,
    recipe: Recipe,
    device: torch.device,
    checkpoint: Path | None = None,
    more_loss: Callable[[Nlra, torch.Generator], Tensor] | None = None,
    start: PairPredictor | None = None,
) -> tuple[PairPredictor, History]:
    """Train on the recipe's own triples, all but the held-out pairs."""
    torch.manual_seed(recipe.seed)
    store = store.changed(lambda part: part.where(~is_held_out(part.a, part.b)))
    sampler, everyone = Sampler(store, recipe, len(vectors.words), device), np.arange(len(vectors.words))
    patterns = [form for pattern in store.patterns for form in (pattern, pattern.mirrored())]
    own_rows = everyone if recipe.train_words else everyone[:0]
    model = Nlra(
        PairEncoder(recipe.encoder),
        _pattern_encoder(patterns, vectors, recipe),
        sampler.pattern_shares,
        _word_inputs(vectors, recipe.encoder.word_dim),
        own_rows,
        sparse=True,
    ).to(device)
    if start:
        _start_from(start, model, patterns)
    pattern_noise, word_noise = (
        (counts**_NOISE_POWER).cumsum(0).to(device)
        for counts in (sampler.pattern_shares, torch.from_numpy(sampler.word_counts))
    )

    def loss_at(step: int) -> Tensor:
        rng = seeded(recipe.seed, step, device)

        def noise(cumulative: Tensor, *copies: int) -> Tensor:
            shape = (*copies, recipe.batch_size, recipe.negatives)
            return draw_from(cumulative, _NOISE_POOL, rng)[
                torch.randint(_NOISE_POOL, shape, generator=rng, device=device)
            ]

        a, b, pattern = sampler.draw(recipe.batch_size, rng, step)
        if recipe.loss == "softmax":
            loss = model.softmax_loss(a, b, pattern)
        else:
            words = noise(word_noise, 2) if recipe.loss == "multivariate" else None
            loss = model.sampling_loss(a, b, pattern, noise(pattern_noise), words)
        return loss + more_loss(model, rng) if more_loss else loss

    schedule = limited(recipe.schedule, recipe, sampler.pattern_counts.sum())
    history = train(model, loss_at, schedule, checkpoint=checkpoint, title="Training the pair model")
    a, b, _ = sampler.draw(_WHITENING_SAMPLE, seeded(recipe.seed, 0, device), history.steps)
    with torch.no_grad():
        model.encoder.fit_whitening(model.inputs(a), model.inputs(b))
    counts = torch.from_numpy(sampler.pattern_counts.clip(1).repeat(2))
    rows = everyone if recipe.encoder.word_dim != vectors.dim else own_rows
    return finished(model, vectors, patterns, counts, rows), history
