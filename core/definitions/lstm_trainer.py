"""Trains a definition LSTM on cross-entropy and, if asked, L_rel (thesis §4.3.2)."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from relata.core.batches import batches_by_length
from relata.core.definitions.decoding import perplexity
from relata.core.definitions.examples import DefinitionData, Example, Hypernyms, Request
from relata.core.definitions.lstm import Headwords, LstmConfig
from relata.core.definitions.lstm_generator import SPECIAL, LstmGenerator, hypernym_vectors, padded, spellings
from relata.core.definitions.text import is_content
from relata.core.devices import device_of
from relata.core.pairs.predictor import PairPredictor
from relata.core.schedule import History, Schedule
from relata.core.training import EarlyStopping, train
from torch import Tensor, nn

_DEV_CHECKS = 2


@dataclass(frozen=True)
class LstmRecipe:
    config: LstmConfig
    relation_weight: float = 0.0  # of L_rel, beside the cross-entropy of a token
    schedule: Schedule = field(default_factory=lambda: Schedule(800, learning_rate=3e-3, weight_decay=0.05, clip=5))
    batch_size: int = 128
    vocabulary: int = 8000
    guessed_share: float = 0.3  # of examples that get predicted hypernyms although WebIsA has some
    seed: int = 0


def relation_loss(predicted: Tensor, pair_embeddings: Tensor, is_content: Tensor) -> Tensor:
    """Eq. 4.23, averaged over the batch. (batch, time, pair_dim) twice, and (batch, time)."""
    errors = (pair_embeddings - predicted).square().sum(dim=2) * is_content
    return (errors.sum(dim=1) / is_content.sum(dim=1).clamp(min=1)).mean()


def lstm_examples(data: DefinitionData, config: LstmConfig) -> list[Example]:
    """A model that reads contexts learns from rows without them too, so that it can do without a sentence."""
    return data.train.plain + (data.train.in_context if config.attention else [])


def _headword_batches(
    generator: LstmGenerator,
    examples: Sequence[Example],
    listed: dict[str, Hypernyms],
    guessed: dict[str, Hypernyms],
    guessed_share: float,
) -> Callable[[Tensor], Headwords]:
    """Puts all that the network reads on its device once, and gives the part for some examples."""
    vectors, tensor = generator.vectors, generator.tensor
    words = list(dict.fromkeys(example.word for example in examples))
    seen = dict.fromkeys([*words, *(word for example in examples for word in example.context.split())])
    rows = {word: row for row, word in enumerate(word for word in seen if word in vectors)}
    features = tensor(np.vstack([vectors.features(rows), np.zeros((1, vectors.dim), np.float32)]))
    headwords = tensor(np.array([rows[example.word] for example in examples]))
    contexts = tensor(padded([[rows[word] for word in e.context.split() if word in rows] for e in examples], -1))
    letters = tensor(spellings(words))
    predicted = tensor(hypernym_vectors(vectors, [guessed.get(word, ()) for word in words]))
    best = tensor(hypernym_vectors(vectors, [listed.get(word) or guessed.get(word, ()) for word in words]))

    def batch(chosen: Tensor) -> Headwords:
        own = headwords[chosen]
        use_guess = torch.rand(len(own), 1, device=own.device) < guessed_share
        hypernyms = torch.where(use_guess, predicted[own], best[own])
        return Headwords(features[own], letters[own], hypernyms, features[contexts[chosen]])

    return batch


def train_lstm(
    data: DefinitionData,
    guessed: dict[str, Hypernyms],
    pairs: PairPredictor,
    recipe: LstmRecipe,
    checkpoint: Path | None = None,
) -> tuple[LstmGenerator, History]:
    """Keeps the weights with the lowest dev perplexity. `guessed` has the pair model's hypernyms."""
    torch.manual_seed(recipe.seed)
    examples, device = lstm_examples(data, recipe.config), device_of(pairs.encoder)
    counts = Counter(word for example in examples for word in example.definition.split() if word in pairs.vectors)
    words = [word for word, _ in counts.most_common(recipe.vocabulary)]
    generator = LstmGenerator(recipe.config, words, pairs.vectors, device)
    network, relation = generator.network, nn.Linear(recipe.config.hidden_dim, pairs.embedding_dim).to(device)

    rows = generator.targets([example.definition for example in examples])
    targets, lengths = generator.tensor(rows), (rows >= 0).sum(axis=1)
    network.bias.data.copy_(generator.tensor(np.log1p(np.bincount(rows[rows >= 0], minlength=len(network.bias)))))
    # The last entry is for padding, whose row is -1.
    content = generator.tensor(np.array([*(False for _ in SPECIAL), *map(is_content, words), False]))
    headwords_of = _headword_batches(generator, examples, data.listed_hypernyms, guessed, recipe.guessed_share)
    batch_at, mean_length = batches_by_length(lengths, recipe.batch_size, recipe.seed), float(lengths.mean())

    def loss_at(step: int) -> Tensor:
        batch = batch_at(step)
        chosen = generator.tensor(batch)
        headwords, wanted = headwords_of(chosen), targets[chosen, : lengths[batch].max()]
        surprisal, hidden = network.read(headwords, wanted)
        # Not the batch's own mean, which would give the words of short definitions more weight.
        loss = surprisal / (len(batch) * mean_length)
        if not recipe.relation_weight:
            return loss
        with torch.no_grad():
            repeated = headwords.vectors.repeat_interleave(wanted.shape[1], dim=0)
            embeddings = pairs.encoder.embed(repeated, network.word_vectors[wanted.flatten()]).view(*wanted.shape, -1)
        # The embeddings have length 1. Unscaled, the map's own noise would swamp them and shrink the hidden states.
        predicted = relation(hidden) / pairs.embedding_dim**0.5
        return loss + recipe.relation_weight * relation_loss(predicted, embeddings, content[wanted])

    dev = data.dev.in_context if recipe.config.attention else data.dev.plain
    requests = [Request(e.word, e.context, data.listed_hypernyms.get(e.word) or guessed.get(e.word, ())) for e in dev]
    stopping = EarlyStopping(
        lambda: -perplexity(generator, requests, [example.definition for example in dev], recipe.batch_size),
        every=max(1, (recipe.schedule.steps or 1000) // _DEV_CHECKS),
        patience=_DEV_CHECKS,
    )
    return generator, train(nn.ModuleList([network, relation]), loss_at, recipe.schedule, stopping, checkpoint)
