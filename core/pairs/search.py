"""Search by relation: the word that completes an analogy, or that fills a pattern's other slot.

The pair model knows how two words would be joined, not whether they ever are. So the word
vectors shortlist what is related at all, and keep a say in the final score.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
import torch
from relata.core.pairs.baselines import Embedder, Pair, vecoff
from relata.core.pairs.predictor import PairPredictor
from relata.core.unfit import is_unfit
from relata.core.vectors import WordVectors, top_k, unit
from torch import Tensor

CANDIDATES = 30_000

_SHORTLIST = 1000
_COMMON_PATTERNS = 4000
_OFFSET_WEIGHT = 0.5
_ANALOGY_RELATEDNESS = 1.0
_SLOT_RELATEDNESS = 6.0

Ranking = list[tuple[str, float]]


@dataclass(frozen=True, eq=False)
class Candidates:
    """The commonest dictionary words, and a corpus's own terms, without those unfit to offer."""

    vectors: WordVectors
    words: list[str]
    directions: np.ndarray
    unfit_direction: np.ndarray  # what the unfit words have in common, or zeros

    @classmethod
    def of(cls, vectors: WordVectors) -> Candidates:
        words = [vectors.words[row] for row in vectors.headwords[:CANDIDATES]]
        words = list(dict.fromkeys([*words, *vectors.words[len(vectors.matrix) :][:CANDIDATES]]))
        directions = unit(vectors.features(words))
        is_fit = np.array([not is_unfit(word) for word in words], dtype=bool)
        return cls(vectors, list(compress(words, is_fit)), directions[is_fit], unit(directions[~is_fit].sum(axis=0)))

    def direction(self, term: str) -> np.ndarray:
        return unit(self.vectors.features([term]))[0]

    def fit(self, direction: np.ndarray) -> np.ndarray:
        # Left in, the web's use of "teen" or "wet" lists a porn site's categories, though each word is harmless.
        lean = max(float(direction @ self.unfit_direction), 0.0)
        return unit(direction - lean * self.unfit_direction)

    def shortlist(self, direction: np.ndarray, without: set[str]) -> tuple[list[str], np.ndarray]:
        closeness = self.directions @ self.fit(direction)
        rows = [row for row in top_k(closeness, _SHORTLIST) if self.words[row] not in without]
        return [self.words[row] for row in rows], closeness[rows]


def _best(words: list[str], scores: np.ndarray, top: int) -> Ranking:
    return [(words[row], float(scores[row])) for row in top_k(np.nan_to_num(scores, nan=-np.inf, neginf=-np.inf), top)]


def complete_analogy(
    embed: Embedder, candidates: Candidates, examples: Sequence[Pair], word: str, top: int, among: Sequence[str] = ()
) -> Ranking:
    """Words D for which (word, D) is most like the example pairs. They are sought `among` these, if any are given."""
    target = unit(candidates.direction(word) + _OFFSET_WEIGHT * vecoff(candidates.vectors, examples).mean(axis=0))
    if among:
        words, closeness = list(among), unit(candidates.vectors.features(among)) @ candidates.fit(target)
    else:
        words, closeness = candidates.shortlist(target, {word, *(term for pair in examples for term in pair)})
    embeddings = unit(embed([*examples, *((word, other) for other in words)]))
    likeness = embeddings[len(examples) :] @ embeddings[: len(examples)].mean(axis=0)
    return _best(words, (likeness + _ANALOGY_RELATEDNESS * closeness) / (1 + _ANALOGY_RELATEDNESS), top)


def reweighed(ranking: Ranking, agreements: np.ndarray, weight: float, top: int) -> Ranking:
    """Each score times a power of how likely its pair is to have the relation that was asked for."""
    scores = np.array([score for _, score in ranking]).clip(min=0) * agreements**weight
    return _best([word for word, _ in ranking], scores, top)


def three_cos_add(vectors: WordVectors, example: Pair, word: str) -> str:
    """The usual baseline: of the commonest words, inflected or not, the nearest to b - a + c."""
    a, b, c = unit(vectors.raw([*example, word]))
    nearest = (vectors.words[row] for row in top_k(vectors.common_directions @ (b - a + c), 4))
    return next(other for other in nearest if other not in (*example, word))


def slot_shares(
    model: PairPredictor, hidden: Tensor, pattern: Tensor, closeness: Tensor, patterns: int = _COMMON_PATTERNS
) -> Tensor:
    """Each candidate's share of the belief. `hidden` is (…, candidates, dim), and `closeness` (…, candidates)."""
    # Each pair's affinities have their own offset, which a sum over the common patterns removes.
    common = model.log_counts.topk(min(patterns, len(model.patterns)))
    fit = hidden @ pattern - (hidden @ model.pattern_vectors[common.indices].T + common.values).logsumexp(dim=-1)
    return (fit + _SLOT_RELATEDNESS * closeness).softmax(dim=-1)


@torch.no_grad()
def fill_slot(
    model: PairPredictor, candidates: Candidates, pattern: Tensor, word: str, word_is_x: bool, top: int
) -> Ranking:
    """Words for the pattern's other slot, with their shares of the model's belief."""
    words, closeness = candidates.shortlist(candidates.direction(word), {word})
    hidden = model.hidden([(word, other) if word_is_x else (other, word) for other in words])
    shares = slot_shares(model, hidden, pattern, torch.from_numpy(closeness).to(hidden.device))
    return _best(words, shares.cpu().numpy(), top)
