"""What `fused` learns beside patterns: WordNet's relations, and a language model's view of many pairs."""

from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import torch
from relata.core.pairs.baselines import Pair
from relata.core.pairs.model import Outputs
from relata.core.pairs.predictor import PairPredictor
from relata.core.pairs.recipes import Recipe
from relata.core.pairs.sampling import Sampler, draw_from, in_random_order, seeded
from relata.core.pairs.seen import is_held_out, pair_keys
from relata.core.pairs.trainer import Nlra
from relata.core.pairs.triples import TripleStore
from relata.core.pairs.wordnet_pairs import INVERSES, RELATIONS
from relata.core.vectors import WordVectors
from torch import Tensor
from torch.nn.functional import cosine_similarity, cross_entropy, dropout, normalize

_NEIGHBOURS = 300
_RANDOM_SHARE = 0.04
_WORD_DROPOUT = 0.15  # these pairs come round many times, and would be learned by heart
_SCORED = 20_000


def teacher_pairs(
    store: TripleStore,
    vectors: WordVectors,
    words: np.ndarray,
    labelled: dict[Pair, int],
    without: Container[Pair],
    size: int,
    device: torch.device,
) -> list[Pair]:
    """Pairs like those that people ask about: linked in the corpus or in WordNet, or near in the vectors."""
    rng, is_wanted = seeded(0, 0, device), np.isin(np.arange(len(vectors.words)), words)
    store = store.changed(lambda part: part.where(is_wanted[part.a] & is_wanted[part.b]))
    sampler = Sampler(store, Recipe(subsample=3e-5, count_power=1), len(vectors.words), device)
    linked = torch.stack(sampler.draw(size // 2, rng)[:2], dim=1).cpu().numpy()

    directions = normalize(torch.from_numpy(vectors.standardise(vectors.at(words))).to(device))
    most = min(_NEIGHBOURS, len(words))
    nearest = torch.cat([(part @ directions.T).topk(most).indices for part in directions.split(2000)]).cpu().numpy()
    random = np.random.default_rng(0)
    # Squaring favours the commoner words, and the nearer neighbours.
    first, rank = ((random.random(size // 2) ** 2 * count).astype(int) for count in (len(words), most))
    near = words[np.stack([first, nearest[first, rank]], axis=1)]
    listed = random.permutation(np.array([(vectors.rows[a], vectors.rows[b]) for a, b in labelled]).reshape(-1, 2))
    unrelated = random.choice(words, (int(_RANDOM_SHARE * size), 2))

    rows = random.permutation(np.concatenate([linked, near, listed[: size // 5], unrelated]))
    rows = rows[np.sort(np.unique(pair_keys(*rows.T), return_index=True)[1])]
    pairs = ((vectors.words[a], vectors.words[b]) for a, b in rows.tolist() if a != b)
    return [pair for pair in pairs if pair not in without][:size]


@dataclass(frozen=True, eq=False)
class Lessons:
    """Pairs are vocabulary rows."""

    related: np.ndarray  # (pairs, 2)
    relations: np.ndarray  # positions in RELATIONS
    read: np.ndarray  # (pairs, 2)
    features: np.ndarray  # (pairs, 2, teacher_dim): both orders

    @classmethod
    def of(cls, vectors: WordVectors, labelled: dict[Pair, int], read: list[Pair], features: np.ndarray) -> Self:
        unrelated = (pair for pair in read if pair not in labelled and pair[::-1] not in labelled)
        labelled = labelled | dict.fromkeys(unrelated, RELATIONS.index("none"))
        related, rows = (np.array([(vectors.rows[a], vectors.rows[b]) for a, b in pairs]) for pairs in (labelled, read))
        return cls(related, np.array(list(labelled.values())), rows, features)

    def where(self, held_out: bool) -> Self:
        related, read = (is_held_out(*pairs.T) == held_out for pairs in (self.related, self.read))
        return type(self)(self.related[related], self.relations[related], self.read[read], self.features[read])

    def save(self, folder: Path) -> None:
        for name, array in vars(self).items():
            np.save(folder / f"{name}.npy", array)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(*(np.load(folder / f"{name}.npy", mmap_mode="r") for name in cls.__dataclass_fields__))


def _with_dropout(model: Nlra, a: Tensor, b: Tensor) -> Outputs:
    return model.encoder.outputs(*(dropout(model.inputs(side), _WORD_DROPOUT) for side in (a, b)))


class LessonLoss:
    """On all but the held-out pairs."""

    def __init__(self, lessons: Lessons, recipe: Recipe, device: torch.device) -> None:
        self._recipe, lessons = recipe, lessons.where(held_out=False)
        self._related, self._relations, self._read, self._features = (
            torch.from_numpy(array).to(device) for array in vars(lessons).values()
        )
        # Rare relations, such as antonymy, are drawn half-way to evenly.
        self._cumulative = (self._relations.bincount().double() ** -0.5)[self._relations].cumsum(0)
        self._inverses = torch.tensor(INVERSES, device=device)

    def _relation_loss(self, model: Nlra, rng: torch.Generator) -> Tensor:
        rows = draw_from(self._cumulative, self._recipe.batch_size // 8, rng)
        a, b, turned = in_random_order(self._related[rows], rng)
        logits = _with_dropout(model, a, b).relations
        relations = self._relations[rows]
        return cross_entropy(logits, torch.where(turned == 1, self._inverses[relations], relations))

    def _teacher_loss(self, model: Nlra, rng: torch.Generator) -> Tensor:
        rows = torch.randint(len(self._read), (self._recipe.batch_size // 4,), generator=rng, device=rng.device)
        a, b, turned = in_random_order(self._read[rows], rng)
        imitation = _with_dropout(model, a, b).imitation
        return 1 - cosine_similarity(imitation.float(), self._features[rows, turned].float()).mean()

    def __call__(self, model: Nlra, rng: torch.Generator) -> Tensor:
        losses = (
            (self._recipe.relation_weight, self._relation_loss),
            (self._recipe.teacher_weight, self._teacher_loss),
        )
        return sum((weight * loss(model, rng) for weight, loss in losses if weight), torch.zeros((), device=rng.device))


@torch.no_grad()
def lesson_scores(model: PairPredictor, lessons: Lessons) -> dict[str, float]:
    """On the held-out pairs."""
    lessons, config, scores = lessons.where(held_out=True), model.encoder.config, {}

    def outputs(pairs: np.ndarray) -> list[Tensor]:
        sides = (model.inputs([model.vectors.words[row] for row in side]) for side in pairs[:_SCORED].T)
        return [output.cpu() for output in model.encoder.outputs(*sides)]

    if config.relations and len(lessons.related):
        is_right = outputs(lessons.related)[1].argmax(dim=1).numpy() == lessons.relations[:_SCORED]
        scores["relation_accuracy"] = float(is_right.mean())
    if config.teacher_dim and len(lessons.read):
        targets = torch.from_numpy(lessons.features[:_SCORED, 0]).float()
        scores["cosine_to_teacher"] = float(cosine_similarity(outputs(lessons.read)[2], targets).mean())
    return scores
