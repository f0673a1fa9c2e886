"""The relation of a pair: as the classifier predicts it, and as the wordnet records it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from relata.core.pairs.baselines import Pair
from relata.core.relations.labels import NAMES, SENTENCES
from relata.core.relations.lexicon import RecordedRelations
from relata.core.vectors import WordVectors
from relata.precompute.fetching import WORDNETS
from relata.precompute.runner import is_current
from relata.resources.loaded import loaded
from relata.resources.models.registry import CLASSIFIER
from relata.resources.wordnets import wordnet
from relata.resources.workspace import Workspace

_recorded = loaded(megabytes=60)(RecordedRelations)


@dataclass(frozen=True)
class Relation:
    name: str  # which reads from A to B, unless it is `reversed`
    reversed: bool
    label: str  # what B is to A
    probability: float
    sentence: str


def _sentence(label: str, pair: Pair) -> str:
    return SENTENCES[label].format(a=pair[0], b=pair[1])


def name_relations(workspace: Workspace, pairs: Sequence[Pair], vectors: WordVectors) -> list[list[Relation]]:
    """For each pair every label, likeliest first. There are none for a language that the classifier lacks."""
    if vectors.lang != CLASSIFIER.lang:
        return [[] for _ in pairs]
    general = CLASSIFIER.load(workspace)
    classifier = replace(general, pairs=replace(general.pairs, vectors=vectors))  # for a corpus's own terms
    named = []
    for pair, shares in zip(pairs, classifier.probabilities(pairs).tolist(), strict=True):
        ranked = sorted(zip(classifier.labels, shares, strict=True), key=lambda item: -item[1])
        named.append([Relation(*NAMES[label], label, share, _sentence(label, pair)) for label, share in ranked])
    return named


def wordnet_record(workspace: Workspace, pair: Pair, lang: str) -> tuple[list[str] | None, str]:
    """The labels that WordNet itself holds for some senses of the pair, and the same in words."""
    if not is_current(workspace, WORDNETS[lang]):
        return None, "WordNet is not ready yet, so its own record is not shown."
    recorded = _recorded(wordnet(lang))
    if missing := [word for word in pair if word not in recorded]:
        return [], f"WordNet does not list {missing[0]}."
    if not (labels := recorded.between(*pair)):
        return [], "WordNet records none of these relations between them."
    statements = "; and that ".join(_sentence(label, pair) for label in labels)
    return labels, f"WordNet records that, in some sense, {statements}."
