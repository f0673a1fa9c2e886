"""Moves what a sentence encoder makes of each gloss towards the synsets that it is linked to, towards its words where
sentences use them in that sense, and towards plain descriptions of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import torch
from relata.core.devices import device_of
from relata.core.schedule import History, Schedule
from relata.core.senses.gloss_reader import SCALE, Correction, GlossReader, Sense, sense_priors
from relata.core.senses.gloss_vectors import CONTRAST, GlossVectors, smoothed
from relata.core.senses.quantised import Quantised
from relata.core.senses.semcor import Tagged, Use
from relata.core.senses.sentence_encoder import SentenceEncoder
from relata.core.senses.separation import Separation
from relata.core.training import train
from relata.core.vectors import unit
from relata.core.wordnet import POS_CODES
from torch import Tensor, nn
from torch.nn.functional import normalize

_MOST_SENSES = 16
_OFTEN = 3
_CONFUSABLE = 24
_BATCH = 1024


class Description(NamedTuple):
    text: str
    words: list[str]  # any of which is right


@dataclass(frozen=True, eq=False)
class GlossLessons:
    synsets: list[str]
    texts: list[str]  # for each synset
    senses: dict[str, list[Sense]]  # of each word in lower case, the most usual first
    edges: np.ndarray  # rows of two synsets' rows
    sentences: list[Tagged]
    descriptions: list[Description]

    @cached_property
    def rows(self) -> dict[str, int]:
        return {synset: row for row, synset in enumerate(self.synsets)}

    def rows_of(self, *words: str) -> list[int]:
        return [self.rows[sense.synset] for word in words for sense in self.senses[word][:_MOST_SENSES]]

    def separation(self, split: str) -> Separation:
        words = [np.array([self.rows[sense.synset] for sense in senses]) for senses in self.senses.values()]
        return Separation.of(words, self.edges, len(self.synsets), split)


@dataclass(frozen=True)
class GlossRecipe:
    schedule: Schedule = field(default_factory=lambda: Schedule(1800, learning_rate=2e-3, weight_decay=0.1))
    hidden_dim: int = 512
    own_scale: float = 0.3  # of a sense's own correction, which sets how fast that learns
    uses: int = 384  # in a batch
    links: int = 256
    descriptions: int = 32
    confusable: int = 8  # wrong synsets for each description, of those that the encoder first took it for
    link_weight: float = 1.0
    description_weight: float = 0.3
    anchor_weight: float = 0.2  # of staying near the encoder's own vectors, which know more than these lessons
    graph_share: float = 0.4
    parts: int = 64  # bytes a vector
    seed: int = 0


class Uses(NamedTuple):
    """Words in sentences, as the encoder reads them."""

    uses: list[Use]
    states: np.ndarray

    @classmethod
    def of(cls, sentences: Sequence[Tagged], encoder: SentenceEncoder) -> Self:
        spans = [[use.span for use in each.uses] for each in sentences]
        states = encoder.in_context([each.sentence for each in sentences], spans)
        return cls([use for each in sentences for use in each.uses], states)


class Encoded(NamedTuple):
    """The lessons, as the encoder reads them."""

    glosses: np.ndarray
    descriptions: np.ndarray
    uses: Uses

    @classmethod
    def of(cls, lessons: GlossLessons, encoder: SentenceEncoder) -> Self:
        described = encoder.encode([each.text for each in lessons.descriptions])
        return cls(encoder.encode(lessons.texts, "Reading glosses"), described, Uses.of(lessons.sentences, encoder))


def _choices(lessons: GlossLessons, uses: Sequence[Use], most: int | None) -> tuple[np.ndarray, ...]:
    """Each word's senses as rows, with -1 where it has fewer; their priors; and the row that is meant."""
    listed = [lessons.senses[use.word][:most] for use in uses]
    width = max(map(len, listed))
    rows, priors = np.full((len(uses), width), -1), np.zeros((len(uses), width, 3), np.float32)
    for number, senses in enumerate(listed):
        rows[number, : len(senses)] = [lessons.rows[sense.synset] for sense in senses]
        priors[number, : len(senses)] = sense_priors(senses)
    return rows, priors, np.array([lessons.rows[use.synset] for use in uses])


def _surprisal(logits: Tensor, is_right: Tensor) -> Tensor:
    """Of any right answer, over the rows that have one."""
    scores, has_one = logits.float().log_softmax(dim=1), is_right.any(dim=1)
    return -(scores.masked_fill(~is_right, -1e4).logsumexp(dim=1) * has_one).sum() / has_one.sum().clamp(min=1)


def train_reader(
    lessons: GlossLessons, read: Encoded, edges: np.ndarray, recipe: GlossRecipe, device: torch.device
) -> tuple[GlossReader, np.ndarray, History]:
    """With a vector for each synset, before the graph smooths them."""
    torch.manual_seed(recipe.seed)

    def tensor(array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(device)

    anchors, asked = tensor(read.glosses), tensor(read.descriptions)
    reader = GlossReader(dim := anchors.shape[1]).to(device)
    of_gloss = Correction(dim, 1, recipe.hidden_dim, 0.1).to(device)
    of_pos = nn.Embedding(len(POS_CODES), dim, _weight=torch.randn(len(POS_CODES), dim) / 4).to(device)
    pos = tensor(np.array([POS_CODES.index(synset[-1]) for synset in lessons.synsets]))
    # A sense that sentences often use gets a correction of its own. The others share row 0, which stays at nothing.
    is_often = np.bincount([lessons.rows[use.synset] for use in read.uses.uses], minlength=len(anchors)) >= _OFTEN
    own_rows = tensor(is_often.cumsum() * is_often)
    of_sense = nn.Embedding(1 + int(is_often.sum()), dim, padding_idx=0).to(device)
    of_sense.weight.data.zero_()

    def vectors_of(rows: np.ndarray) -> Tensor:
        """The encoder cannot tell a verb's gloss from its noun's."""
        marked = anchors[rows] + of_pos(pos[rows]) / dim**0.5
        return normalize(marked + of_gloss(marked) + recipe.own_scale * of_sense(own_rows[rows]))

    confusable = torch.cat([(part @ anchors.T).topk(_CONFUSABLE).indices for part in asked.split(256)]).cpu().numpy()
    rivals: list[list[int]] = [[] for _ in lessons.synsets]  # the other senses of a synset's words
    for word in lessons.senses:
        for row in (rows := lessons.rows_of(word)):
            rivals[row] += [other for other in rows if other != row]

    def loss_at(step: int) -> Tensor:
        rng = np.random.default_rng([recipe.seed, step])
        used = rng.integers(len(read.uses.uses), size=recipe.uses)
        senses, priors, meant = _choices(lessons, [read.uses.uses[row] for row in used], _MOST_SENSES)
        links = rng.permuted(rng.choice(edges, recipe.links), axis=1)
        others = [rivals[row][rng.integers(len(rivals[row]))] for row in links[:, 1] if rivals[row]]
        described = rng.integers(len(asked), size=recipe.descriptions)
        fitting = [lessons.rows_of(*lessons.descriptions[row].words) for row in described]
        wrong = rng.permuted(confusable[described], axis=1)[:, : recipe.confusable]
        pool = np.unique(np.hstack([senses[senses >= 0], links.ravel(), others, wrong.ravel(), *fitting]).astype(int))
        vectors = vectors_of(pool)

        words = reader.word(tensor(read.uses.states[used]).float())
        logits = reader.logits(words, vectors[np.searchsorted(pool, senses)], tensor(priors))
        loss = _surprisal(logits.masked_fill(tensor(senses < 0), -1e4), tensor(senses == meant[:, None]))

        logits = SCALE * vectors[np.searchsorted(pool, links[:, 0])] @ vectors.T
        is_itself, is_linked = (tensor(pool == side[:, None]) for side in links.T)
        loss += recipe.link_weight * _surprisal(logits.masked_fill(is_itself, -1e4), is_linked)

        logits = SCALE * reader.description(asked[described]) @ vectors.T
        loss += recipe.description_weight * _surprisal(logits, tensor(np.array([np.isin(pool, f) for f in fitting])))
        return loss + recipe.anchor_weight * (vectors - anchors[pool]).square().sum(dim=1).mean()

    history = train(
        nn.ModuleList([reader, of_gloss, of_pos, of_sense]), loss_at, recipe.schedule, title="Training the gloss model"
    )
    with torch.no_grad():
        return reader, vectors_of(np.arange(len(anchors))).cpu().numpy(), history


@torch.no_grad()
def sense_accuracy(reader: GlossReader, vectors: np.ndarray, lessons: GlossLessons, asked: Uses) -> dict[str, float]:
    """With every sense of the word to choose from, as on the page, and with its part of speech given."""
    pos, outcomes = np.array([synset[-1] for synset in lessons.synsets]), []
    for start in range(0, len(asked.uses), _BATCH):
        rows, priors, meant = _choices(lessons, asked.uses[start : start + _BATCH], None)
        arrays = (asked.states[start : start + _BATCH], vectors[rows], priors)
        states, *senses = (torch.from_numpy(array).to(device_of(reader), torch.float) for array in arrays)
        logits = reader.logits(reader.word(states), *senses).cpu().numpy()
        picks = [
            np.where(allowed, scores, -np.inf).argmax(axis=1)
            for allowed in (rows >= 0, (rows >= 0) & (pos[rows] == pos[meant][:, None]))
            for scores in (logits, -np.arange(rows.shape[1]))
        ]
        outcomes.append(rows[np.arange(len(rows)), picks] == meant)
    names = ("accuracy", "first_sense_accuracy", "accuracy_given_pos", "first_sense_accuracy_given_pos")
    found = np.hstack(outcomes)
    return {"examples": found.shape[1], **dict(zip(names, found.mean(axis=1).tolist(), strict=True))}


def fit_gloss_model(
    lessons: GlossLessons, read: Encoded, held_out: dict[str, Uses], recipe: GlossRecipe, device: torch.device
) -> tuple[GlossReader, GlossVectors, History, dict[str, dict[str, float]]]:
    """With scores for each split of `held_out`. The links that separation is scored on are never trained on."""
    separations, edges = {split: lessons.separation(split) for split in held_out}, lessons.edges
    for separation in separations.values():
        edges = separation.without_theirs(edges)
    reader, learned, history = train_reader(lessons, read, edges, recipe, device)
    packed, every = (
        Quantised.of(smoothed(learned, lessons.edges, recipe.graph_share), recipe.parts),
        np.arange(len(learned)),
    )
    vectors, withheld = unit(packed[every]), unit(packed.holding(smoothed(learned, edges, recipe.graph_share))[every])
    scores = {
        split: sense_accuracy(reader, vectors, lessons, asked)
        | {
            "separation": separations[split].share(withheld, CONTRAST),
            "separation_with_links": separations[split].share(vectors, CONTRAST),
        }
        for split, asked in held_out.items()
    }
    return reader, GlossVectors(lessons.synsets, packed), history, scores
