"""Predicted patterns as phrases that people can read, with near-duplicates merged."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from copy import copy
from dataclasses import dataclass

import numpy as np
import torch
from relata.core.lang import language
from relata.core.pairs.baselines import Pair
from relata.core.pairs.predictor import PairPredictor
from relata.core.patterns import LISTING_DEPS, Kind, Pattern, Token
from relata.core.vectors import WordVectors, top_k

_BATCH = 512
_FRAMES = ({"between", "and"}, {"from", "to"})
_BARE_NOTES = {
    "amod": "{child} describes {head}",
    "advmod": "{child} describes {head}",
    "compound": "a compound",
    "nmod": "a compound",
    "nsubj": "{child} is the subject",
    "dobj": "{child} is the object",
    "obj": "{child} is the object",
    "acl": "{child} describes {head}",
}


def _is_idle(token: Token, pattern: Pattern) -> bool:
    """Most satellites say little of the relation. Those of "between X and Y" and "from X to Y" say much."""
    frame = token is pattern.tokens[0] and {token.lemma, pattern.tokens[-2].lemma} in _FRAMES
    return token.role == "satellite" and not frame


def _is_readable(pattern: Pattern, lang: str) -> bool:
    """A path across two clauses, as in "is X because is Y", has lost their subjects."""
    verbs = [token.lemma for token in pattern.tokens if token.role == "link" and token.pos in ("AUX", "VERB")]
    return pattern.kind != Kind.SEQUENCE and len(set(verbs)) == len(verbs) and not language(lang).is_fragment(pattern)


def gist(pattern: Pattern) -> Hashable:
    """What near-duplicates share: "X made of Y", "X is made of a Y" and "the X was made of Y"."""
    core = [token for token in pattern.tokens if token.role != "filler" and not _is_idle(token, pattern)]
    words = [token.role if token.is_slot else token.lemma.replace("’", "'") for token in core]
    is_list = all(token.role != "link" for token in core) and any(token.dep in LISTING_DEPS for token in core)
    if is_list:
        return frozenset(words) | ({"and"} if len(words) == 2 else set())  # as "Y and X" says, or "X, Y"
    return tuple(word for word in words if word != "だ" and (word != "be" or len(words) == 3))


def _is_plain(pattern: Pattern) -> bool:
    """Whether it can stand for its near-duplicates."""
    is_bare_list = len(pattern.tokens) == 2 and pattern.tokens[1].dep in LISTING_DEPS
    return not is_bare_list and not any(_is_idle(token, pattern) for token in pattern.tokens)


def _trails_off(pattern: Pattern) -> bool:
    """As "Y X with" does."""
    return pattern.tokens[-1].role == "satellite" and pattern.tokens[-1].pos != "NOUN"


def for_any_pair(pattern: Pattern) -> Pattern:
    """Without the articles that suit only some nouns: "made of a plastic"."""
    tokens = pattern.tokens
    return pattern.without(
        {
            position
            for position, token in enumerate(tokens[:-1])
            if token.role == "filler"
            and token.pos == "DET"
            and tokens[position + 1].is_slot
            and tokens[position - 1].form in ("of", "from", "with", "as", "like", "for", "into")
        }
    )


@dataclass(frozen=True)
class Phrase:
    """A pattern with a pair's words filled in."""

    pattern: Pattern
    words: list[str]
    gap: str = " "  # between words

    @classmethod
    def filled(cls, pattern: Pattern, pair: Pair, vectors: WordVectors) -> Phrase:
        grammar = language(vectors.lang)
        return cls(*grammar.fill(pattern, dict(zip("XY", pair, strict=True)), vectors), grammar.gap)

    @property
    def text(self) -> str:
        return (
            self.gap.join(self.words)
            .replace("’", "'")
            .replace(" 's", "'s")
            .replace(" n't", "n't")
            .replace(" ,", ",")
            .replace(" - ", "-")
        )

    @property
    def template(self) -> str:
        return self.gap.join(self.pattern.words)

    @property
    def note(self) -> str:
        """How two words with nothing between them are joined, which their phrase cannot show."""
        tokens = self.pattern.tokens
        if len(tokens) != 2 or tokens[1].dep in LISTING_DEPS or not self.gap:
            return ""
        child = int(tokens[1].head == 0)
        return _BARE_NOTES.get(tokens[child].dep, "side by side").format(
            child=self.words[child], head=self.words[1 - child]
        )


@dataclass(frozen=True)
class Prediction:
    pattern: Pattern
    score: float  # its share, with its near-duplicates, of the model's belief
    variants: list[Pattern]


class PatternRanker:
    """Ranks the model's dependency paths. Word sequences help it learn, but repeat what the paths say."""

    def __init__(self, model: PairPredictor) -> None:
        self._model = model
        members: dict[Hashable, list[int]] = defaultdict(list)
        for position, pattern in enumerate(model.patterns):
            if _is_readable(pattern, model.vectors.lang):
                members[gist(pattern)].append(position)
        self._members = [np.array(group) for group in members.values()]
        self._group = torch.full((len(model.patterns),), len(members))
        for group, positions in enumerate(self._members):
            self._group[positions] = group
        # A group is led by a plain member, and by a common one unless the model is sure of a rare one.
        is_plain = np.array([_is_plain(pattern) for pattern in model.patterns])
        self._standing = (0.5 * model.log_counts).exp().cpu().numpy() * np.where(is_plain, 1, 1e-9)
        self._prior = (language(model.vectors.lang).frequency_weight * model.log_counts.cpu()).masked_fill(
            self._group == len(members), -torch.inf
        )

    def reading(self, model: PairPredictor) -> PatternRanker:
        """The same ranker, for its model with more words."""
        other = copy(self)
        other._model = model
        return other

    def predict(self, pairs: Sequence[Pair], top: int, variants: int = 0) -> list[list[Prediction]]:
        predictions = []
        for start in range(0, len(pairs), _BATCH):
            beliefs = (self._model.affinities(pairs[start : start + _BATCH]).cpu() + self._prior).softmax(dim=1)
            # A plain sum would favour vague patterns just for having many variants.
            squares = torch.zeros(len(beliefs), len(self._members) + 1).index_add_(1, self._group, beliefs**2)
            totals = torch.nn.functional.normalize(squares[:, :-1].sqrt(), p=1)
            for belief, total in zip(beliefs.numpy(), totals.numpy(), strict=True):
                predictions.append([self._merge(g, belief, total[g], variants) for g in top_k(total, top)])
        return predictions

    def _merge(self, group: int, belief: np.ndarray, score: float, variants: int) -> Prediction:
        members = self._members[group]
        leader = for_any_pair(self._model.patterns[members[np.argmax(belief[members] * self._standing[members])]])
        likely = members[belief[members] > belief[members].max() / 5] if variants else members[:0]
        runners_up = (self._model.patterns[position] for position in likely[np.argsort(-belief[likely])])
        others = {pattern.template: pattern for pattern in map(for_any_pair, runners_up) if not _trails_off(pattern)}
        others.pop(leader.template, None)
        return Prediction(leader, float(score), list(others.values())[:variants])
