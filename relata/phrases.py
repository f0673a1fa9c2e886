"""The phrases that could join a pair."""

from dataclasses import dataclass, replace
from functools import partial

from relata.core.lang import ENGLISH
from relata.core.pairs.baselines import Pair
from relata.core.pairs.phrases import Phrase
from relata.core.relations.japanese_phrases import agreement, carried
from relata.core.relations.japanese_sentences import Forms
from relata.resources.models.pair_weights import PairWeights
from relata.resources.models.registry import best_shipped
from relata.resources.workspace import Workspace
from relata.verdict import Verdict

_WEIGHED = 60  # patterns, before those that contradict the verdict are ranked down
_CARRIED = 3
_LEAST = 0.005  # of a share that is worth showing
_AGREES = 0.5  # of the verdict's own probability


@dataclass(frozen=True)
class ScoredPhrase:
    phrase: Phrase
    score: float
    variants: list[Phrase]
    carried_from: str = ""  # the English pattern, if it is one put into another language

    @property
    def note(self) -> str:
        return f"from the English model's “{self.carried_from}”" if self.carried_from else self.phrase.note


def predicted_phrases(weights: PairWeights, pair: Pair, top: int, variants: int = 3) -> list[ScoredPhrase]:
    filled = partial(Phrase.filled, pair=pair, vectors=weights.vectors)
    [predictions] = weights.ranker.predict([pair], top, variants)
    return [ScoredPhrase(filled(p.pattern), p.score, list(map(filled, p.variants))) for p in predictions]


def _weighed(share: float, agreed: float) -> float:
    return share**0.5 * agreed**2


def _from_english(workspace: Workspace, words: list[Forms], verdict: Verdict) -> list[ScoredPhrase]:
    ranker, least = best_shipped(ENGLISH.code).load(workspace).ranker, _AGREES * verdict.relation.probability
    [predictions] = ranker.predict([(words[0].translation, words[1].translation)], _WEIGHED)
    found = [
        ScoredPhrase(phrase, _weighed(each.score, agreed), [], each.pattern.template)
        for each in predictions
        for phrase, agreed in carried(each.pattern, words, verdict.shares)
        if agreed >= least
    ]
    return _distinct(found)[:_CARRIED]


def _distinct(phrases: list[ScoredPhrase]) -> list[ScoredPhrase]:
    """Best first."""
    best: dict[str, ScoredPhrase] = {}
    for each in sorted(phrases, key=lambda each: -each.score):
        best.setdefault(each.phrase.text, each)
    return list(best.values())


def agreeing_phrases(
    workspace: Workspace, weights: PairWeights, pair: Pair, words: list[Forms], verdict: Verdict, top: int
) -> list[ScoredPhrase]:
    """For Japanese, whose model has read too little to be trusted alone. Each share is weighed by the verdict."""
    [predictions] = weights.ranker.predict([pair], max(top, _WEIGHED))
    agreements = [agreement(each.pattern, words, verdict.shares) for each in predictions]
    scores = [_weighed(each.score, agreed) for each, agreed in zip(predictions, agreements, strict=True)]
    least = _LEAST * sum(scores)
    found = [
        ScoredPhrase(Phrase.filled(each.pattern, pair, weights.vectors), score, [])
        for each, score in zip(predictions, scores, strict=True)
        if score > least
    ]
    if max(agreements) < _AGREES * verdict.relation.probability and verdict.relation.name != "unrelated":
        found += _from_english(workspace, words, verdict)
    ranked = _distinct(found)
    total = sum(each.score for each in ranked)
    return [replace(each, score=each.score / total) for each in ranked[:top] if each.score > _LEAST * total]
