"""Trains the pair model on triples, under any recipe."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, logsigmoid

from core.errors import UserError
from core.pairs.model import EncodedPatterns, PairEncoder, SequenceEncoder
from core.pairs.patterns import Pattern
from core.pairs.predictor import PairModel
from core.pairs.recipes import Recipe
from core.pairs.seen import is_held_out
from core.pairs.triples import Triples
from core.training import History, train
from core.vectors import WordVectors

_NOISE_POWER = 0.75
_NOISE_POOL = 100  # a batch shares its negatives, so that few patterns need encoding
_WHITENING_SAMPLE = 20_000
_MOST_PASSES = 3
_FEWEST_STEPS = 100


def recipe_triples(triples: Triples, recipe: Recipe) -> Triples:
    """The triples of the recipe's own table of patterns."""

    def suits(pattern: Pattern) -> bool:
        slots_suit = all(token.pos in recipe.slot_pos for token in pattern.tokens if token.is_slot)
        links = sum(token.role == "link" for token in pattern.tokens)
        return (
            pattern.kind in recipe.kinds and slots_suit and recipe.shortest_pattern <= links <= recipe.longest_pattern
        )

    table = [position for position, p in enumerate(triples.patterns) if suits(p)][: recipe.table_size]
    if not table:
        raise UserError("The corpus has no patterns that this model can learn from. Add more text.")
    renumbered = np.full(len(triples.patterns), -1, np.int32)
    renumbered[table] = np.arange(len(table))
    kept = triples.where(renumbered[triples.pattern] >= 0)
    return Triples(kept.a, kept.b, renumbered[kept.pattern], kept.count, [triples.patterns[p] for p in table])


class Sampler:
    """Draws triples in proportion to their weights, each in a random one of its two orders.

    Pattern 2p has X on the left, and 2p + 1 is its mirror image.
    """

    def __init__(self, triples: Triples, recipe: Recipe, vocabulary_size: int) -> None:
        self._triples = triples
        self.word_counts = sum(np.bincount(words, triples.count, vocabulary_size) for words in (triples.a, triples.b))
        weights = (
            triples.count**recipe.count_power
            * (triples.pattern_counts().clip(1) ** recipe.pattern_power)[triples.pattern]
        )
        if recipe.subsample:
            kept = np.sqrt(recipe.subsample * np.sum(self.word_counts) / np.clip(self.word_counts, 1, None)).clip(max=1)
            weights *= kept[triples.a] * kept[triples.b]
        self.pattern_shares = np.bincount(triples.pattern, weights / weights.sum() / 2, len(triples.patterns)).repeat(2)
        self._cumulative = np.cumsum(weights, out=weights)

    def draw(self, size: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        rows = np.searchsorted(self._cumulative, np.sort(rng.random(size)) * self._cumulative[-1])
        a, b, pattern = self._triples.a[rows], self._triples.b[rows], self._triples.pattern[rows]
        mirrored = rng.random(size) < 0.5
        return np.where(mirrored, b, a), np.where(mirrored, a, b), 2 * pattern.astype(np.int64) + mirrored


class Nlra(nn.Module):
    """Everything that is trained, and the losses."""

    shares: Tensor

    def __init__(self, recipe: Recipe, words: Tensor, patterns: nn.Module, shares: Tensor) -> None:
        super().__init__()
        self.words = nn.Embedding.from_pretrained(words, freeze=not recipe.train_words, sparse=True)
        self.encoder = PairEncoder(recipe.encoder)
        self.patterns = patterns
        self.register_buffer("shares", shares.float().clamp(min=1e-12))

    def pair(self, a: Tensor, b: Tensor) -> Tensor:
        return self.encoder(self.words(a), self.words(b))

    def softmax_loss(self, a: Tensor, b: Tensor, pattern: Tensor) -> Tensor:
        """Softmax over the batch's patterns, corrected so that h·v estimates their PMI with the pair."""
        candidates, target = pattern.unique(return_inverse=True)
        shares = self.shares[candidates]
        chance_in_batch = -torch.expm1(len(pattern) * torch.log1p(-shares))
        logits = nn.functional.linear(self.pair(a, b), self.patterns(candidates), (shares / chance_in_batch).log())
        return cross_entropy(logits, target)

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
    inputs = torch.from_numpy(vectors.standardise(vectors.matrix))
    if dim < vectors.dim:
        inputs = inputs @ torch.linalg.eigh(inputs.T @ inputs).eigenvectors[:, -dim:]
        inputs /= inputs.std()
    return inputs


def train_pair_model(
    triples: Triples,
    vectors: WordVectors,
    recipe: Recipe,
    device: torch.device,
    checkpoint: Path | None = None,
) -> tuple[PairModel, History]:
    """Train on the recipe's own `triples`, all but the held-out pairs."""
    torch.manual_seed(recipe.seed)
    triples = triples.where(~is_held_out(triples.a, triples.b))
    sampler = Sampler(triples, recipe, len(vectors.words))
    patterns = [form for pattern in triples.patterns for form in (pattern, pattern.mirrored())]
    model = Nlra(
        recipe,
        _word_inputs(vectors, recipe.encoder.word_dim),
        _pattern_encoder(patterns, vectors, recipe),
        torch.from_numpy(sampler.pattern_shares),
    ).to(device)
    pattern_noise, word_noise = (np.cumsum(c**_NOISE_POWER) for c in (sampler.pattern_shares, sampler.word_counts))

    def loss_at(step: int) -> Tensor:
        rng = np.random.default_rng([recipe.seed, step])

        def noise(cumulative: np.ndarray, *copies: int) -> Tensor:
            pool = np.searchsorted(cumulative, rng.random(_NOISE_POOL) * cumulative[-1])
            return torch.from_numpy(rng.choice(pool, (*copies, recipe.batch_size, recipe.negatives))).to(device)

        a, b, pattern = (torch.from_numpy(column).to(device) for column in sampler.draw(recipe.batch_size, rng))
        if recipe.loss == "softmax":
            return model.softmax_loss(a, b, pattern)
        words = noise(word_noise, 2) if recipe.loss == "multivariate" else None
        return model.sampling_loss(a, b, pattern, noise(pattern_noise), words)

    schedule = recipe.schedule
    if schedule.steps:  # a small corpus is learned by heart long before the steps run out
        passes = _MOST_PASSES * int(triples.count.sum()) // recipe.batch_size
        schedule = replace(schedule, steps=min(schedule.steps, max(passes, _FEWEST_STEPS)))
    history = train(model, loss_at, schedule, checkpoint=checkpoint, title="Training the pair model")
    a, b, _ = (
        torch.from_numpy(column).to(device) for column in sampler.draw(_WHITENING_SAMPLE, np.random.default_rng(0))
    )
    with torch.no_grad():
        model.encoder.fit_whitening(model.words(a), model.words(b))
        table = torch.cat([model.patterns(ids) for ids in torch.arange(len(patterns), device=device).split(4096)])
    own_inputs = recipe.train_words or recipe.encoder.word_dim != vectors.dim
    counts = torch.from_numpy(triples.pattern_counts().clip(1).repeat(2)).float()
    inputs = model.words.weight.detach() if own_inputs else None
    return PairModel(vectors, model.encoder, patterns, table, counts.log().to(device), inputs), history
