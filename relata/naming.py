"""The one verdict on a pair, from the namer, WordNet and the workspace's corpus."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from relata.core.errors import listed, quoted
from relata.core.lang import ENGLISH
from relata.core.lookup import PairFinder
from relata.core.pairs.baselines import Pair
from relata.core.relations.labels import LABELS, SENTENCES
from relata.core.relations.lexicon import RecordedRelations
from relata.core.relations.names import LABEL_OF, READINGS, Reading, label_shares, verdicts
from relata.core.relations.sentences import sentence
from relata.core.spelling import likely_meant
from relata.core.unfit import is_unfit
from relata.core.vectors import WordVectors
from relata.precompute.fetching import VECTORS, WORDNET, WORDNETS
from relata.precompute.runner import ensure, is_current
from relata.resources.loaded import loaded
from relata.resources.models.registry import CLASSIFIER, default_pair_model
from relata.resources.sources import UnavailableError
from relata.resources.statements import Statement, stated
from relata.resources.wordnets import english_wordnet, wordnet
from relata.resources.workspace import Workspace

SURE = 0.7
UNSURE = 0.5

_SECOND_READING = 0.15
_DOUBT = 0.6  # the share of belief that a likely typing mistake takes away
# One statement in the user's corpus just outweighs the surest prediction.
_STATED_FLOOR, _STATED_ODDS = 0.02, 80
_LISTED_ODDS = 3  # standing in one list proves much less
_NO_PREFERENCE = 1 / (len(LABELS) * np.bincount(LABEL_OF)[LABEL_OF])

_recorded = loaded(megabytes=60)(RecordedRelations)


@dataclass(frozen=True)
class Evidence:
    source: str  # recorded or corpus
    text: str


@dataclass(frozen=True)
class Relation:
    name: str  # which reads from A to B, unless it is `reversed`
    reversed: bool
    label: str  # what B is to A
    probability: float
    sentence: str
    source: str = "predicted"  # or else where the same is recorded or stated
    evidence: list[Evidence] = field(default_factory=list)

    @property
    def hedged(self) -> str:
        """Words to put before the sentence."""
        if self.probability < UNSURE:
            return "Relata is unsure. Perhaps"
        return "Most likely," if self.probability >= SURE else "Probably"


@dataclass(frozen=True)
class Verdict:
    relation: Relation
    second: Relation | None  # another reading, if one is likely too
    labels: list[Relation]  # likeliest first, each with its family's probability and its best relation
    suggestions: dict[str, list[str]]  # for a word that looks like a typing mistake


def _has_wordnet(workspace: Workspace) -> bool:
    """A command waits for WordNet. A page answers without it until it is ready."""
    if workspace.runs_jobs:
        with suppress(UnavailableError):
            ensure(workspace, WORDNET)
    return is_current(workspace, WORDNET)


def pair_finder(workspace: Workspace, vectors: WordVectors) -> PairFinder:
    has_names = vectors.lang == CLASSIFIER.lang and _has_wordnet(workspace)
    return PairFinder(vectors, english_wordnet().names if has_names else ())


def spelling_notes(suggestions: dict[str, list[str]]) -> list[str]:
    return [f"{quoted(word)} is in no dictionary. Did you mean {listed(meant)}?" for word, meant in suggestions.items()]


class Naming:
    """For English. Unless given, the vectors are the default pair model's, which have the corpus's own terms."""

    def __init__(self, workspace: Workspace, vectors: WordVectors | None = None) -> None:
        ensure(workspace, VECTORS)
        self._workspace, self.vectors = workspace, vectors or default_pair_model(workspace).load(workspace).vectors
        self._namer = CLASSIFIER.load(workspace, self.vectors, _has_wordnet(workspace))
        self._evidence = self._namer.read.evidence

    def suggestions(self, terms: Sequence[str]) -> dict[str, list[str]]:
        unlisted = (term for term in dict.fromkeys(terms) if not self._evidence or term not in self._evidence)
        words = dict.fromkeys(word for term in unlisted for word in term.split())
        unknown = (word for word in words if not self._evidence or word not in self._evidence)
        return {word: meant for word in unknown if (meant := likely_meant(word, self.vectors))}

    def probabilities(self, pairs: Sequence[Pair]) -> np.ndarray:
        """(pairs, readings)"""
        found, statements = self._namer.probabilities(pairs), stated(self._workspace, pairs)
        doubtful = self.suggestions([term for pair in pairs for term in pair]).keys()
        for row, pair in enumerate(pairs):
            if pair in statements:
                for statement in statements[pair]:
                    column = max(map(READINGS.index, _readings(statement)), key=found[row].__getitem__)
                    odds = _LISTED_ODDS if statement.relation == "sibling" else _STATED_ODDS * statement.count
                    found[row, column] = (found[row, column] + _STATED_FLOOR) * odds
                found[row] /= found[row].sum()
            elif not doubtful.isdisjoint(" ".join(pair).split()):
                found[row] = (1 - _DOUBT) * found[row] + _DOUBT * _NO_PREFERENCE
        return found

    def linked(self, term: str) -> list[str]:
        """Words that may be related to the term although their vectors are far from it."""
        recorded = self._evidence.linked(term) if self._evidence else []
        forms = sorted(self.vectors.spellings(term)[0]) if term in self.vectors else []
        return [word for word in dict.fromkeys([*forms, *recorded]) if word in self.vectors and not is_unfit(word)]

    def relation(self, pair: Pair, reading: Reading, probability: float) -> Relation:
        in_words = sentence(reading, pair, self.vectors, self._evidence)
        return Relation(reading.name, reading.reversed, reading.label, float(probability), in_words)

    def relations(self, pairs: Sequence[Pair]) -> list[Relation]:
        found = self.probabilities(pairs)
        rows = zip(pairs, found, verdicts(found), strict=True)
        return [self.relation(pair, READINGS[best], shares[best]) for pair, shares, best in rows]

    def _supported(self, pair: Pair, relation: Relation) -> Relation:
        """With what the corpus and WordNet say for it."""
        reading = Reading(relation.name, relation.reversed)
        statements = stated(self._workspace, [pair]).get(pair, [])
        found = [Evidence("corpus", each.sentence) for each in statements if reading in _readings(each)]
        labels, record = wordnet_record(self._workspace, pair, ENGLISH.code)
        if relation.label in (labels or ()):
            found.append(Evidence("recorded", record))
        source = found[0].source if found else "predicted"
        if self._evidence and relation.name != "unrelated":
            found += [
                Evidence("recorded", f"WordNet defines {term} as “{gloss}”.")
                for term, gloss in self._evidence.glosses(pair)
            ]
        return replace(relation, source=source, evidence=found)

    def verdict(self, pair: Pair) -> Verdict:
        found = self.probabilities([pair])
        [best], [shares], [families] = verdicts(found), found, label_shares(found)
        ranked = np.argsort(-shares, kind="stable").tolist()
        other = next(column for column in ranked if column != best)
        relation, second = (self.relation(pair, READINGS[column], shares[column]) for column in (best, other))
        best_of_label = {LABEL_OF[column]: READINGS[column] for column in reversed(ranked)}
        return Verdict(
            self._supported(pair, relation),
            self._supported(pair, second) if second.probability >= _SECOND_READING else None,
            [
                self.relation(pair, best_of_label[label], families[label])
                for label in np.argsort(-families, kind="stable")
            ],
            self.suggestions(pair),
        )


def _readings(statement: Statement) -> list[Reading]:
    """Kinds and individuals are stated in the same words."""
    names = ("kind", "instance") if statement.relation == "kind" else (statement.relation,)
    return [Reading(name).swapped if statement.reversed else Reading(name) for name in names]


def wordnet_record(workspace: Workspace, pair: Pair, lang: str) -> tuple[list[str] | None, str]:
    """The labels that WordNet itself holds for some senses of the pair, and the same in words."""
    if not is_current(workspace, WORDNETS[lang]):
        return None, "WordNet is not ready yet, so its own record is not shown."
    recorded = _recorded(wordnet(lang))
    if missing := [word for word in pair if word not in recorded]:
        return [], f"WordNet does not list {missing[0]}."
    if not (labels := recorded.between(*pair)):
        return [], "WordNet does not record them as kinds, parts, siblings, synonyms or opposites."
    statements = "; and that ".join(SENTENCES[label].format(a=pair[0], b=pair[1]) for label in labels)
    return labels, f"WordNet records that, in some sense, {statements}."
