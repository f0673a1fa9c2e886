"""The one verdict on a pair, from the namer, the wordnet and the workspace's corpus."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from relata.core.errors import listed, quoted
from relata.core.lang import ENGLISH, JAPANESE, language
from relata.core.lookup import PairFinder
from relata.core.pairs.baselines import Pair
from relata.core.relations.japanese_namer import JapaneseNamer
from relata.core.relations.japanese_sentences import Forms, japanese_sentence
from relata.core.relations.labels import LABELS, SENTENCES
from relata.core.relations.lexicon import RecordedRelations
from relata.core.relations.namer import Namer
from relata.core.relations.names import LABEL_OF, READINGS, Reading, label_shares, verdicts
from relata.core.relations.sentences import sentence
from relata.core.spelling import likely_meant
from relata.core.translation import JapaneseWord, Senses, Translation
from relata.core.unfit import is_unfit
from relata.core.vectors import WordVectors
from relata.phrases import ScoredPhrase, agreeing_phrases, predicted_phrases
from relata.precompute.fetching import VECTOR_JOBS, WORDNET, WORDNETS
from relata.precompute.runner import ensure, is_current
from relata.resources.loaded import loaded
from relata.resources.models.pair_weights import PairWeights, corpus_vectors
from relata.resources.models.registry import CLASSIFIER, JAPANESE_CLASSIFIER
from relata.resources.sources import UnavailableError
from relata.resources.statements import Statement, stated
from relata.resources.wordnets import english_wordnet, wordnet
from relata.resources.workspace import Workspace
from relata.verdict import Evidence, Meaning, Relation, Verdict

_SECOND_READING = 0.15
_DOUBT = 0.6  # the share of belief that a likely typing mistake takes away
# One statement in the user's corpus just outweighs the surest prediction.
_STATED_FLOOR, _STATED_ODDS = 0.02, 80
_DEFINED = 0.8  # the share of belief that a definition's head noun takes
_LISTED_ODDS = 3  # standing in one list proves much less
_NO_PREFERENCE = 1 / (len(LABELS) * np.bincount(LABEL_OF)[LABEL_OF])

_recorded = loaded(megabytes=60)(RecordedRelations)


def has_wordnet(workspace: Workspace) -> bool:
    """A command waits for WordNet. A page answers without it until it is ready."""
    if workspace.runs_jobs:
        with suppress(UnavailableError):
            ensure(workspace, WORDNET)
    return is_current(workspace, WORDNET)


def pair_finder(workspace: Workspace, vectors: WordVectors) -> PairFinder:
    has_names = vectors.lang == CLASSIFIER.lang and has_wordnet(workspace)
    return PairFinder(vectors, english_wordnet().names if has_names else ())


def spelling_notes(suggestions: dict[str, list[str]]) -> list[str]:
    return [f"{quoted(word)} is in no dictionary. Did you mean {listed(meant)}?" for word, meant in suggestions.items()]


class Naming(ABC):
    """For the pairs of one language."""

    _namer: Namer | JapaneseNamer

    def __init__(self, workspace: Workspace, vectors: WordVectors) -> None:
        self._workspace, self.vectors = workspace, vectors
        self._genera: dict[str, str] = {}

    @abstractmethod
    def _sentences(self, pair: Pair, readings: Sequence[Reading]) -> list[tuple[str, str]]:
        """Each in the pair's language and, if that is another, in English."""

    @abstractmethod
    def _recorded_near(self, term: str) -> list[str]: ...

    def suggestions(self, terms: Sequence[str]) -> dict[str, list[str]]:
        return {}

    def meaning(self, term: str) -> Meaning | None:
        """A Japanese word's reading and its likeliest sense."""
        return None

    def _definitions(self, pair: Pair) -> list[Evidence]:
        return []

    def _meanings(self, pair: Pair, reading: Reading) -> list[Meaning]:
        return []

    def phrases(self, weights: PairWeights, pair: Pair, verdict: Verdict, top: int) -> list[ScoredPhrase]:
        return predicted_phrases(weights, pair, top)

    def take_definition(self, word: str, text: str) -> None:
        """From now on the word is a kind of the text's head noun, unless the text only uses it."""
        grammar = language(self.vectors.lang).with_lemmas(self.vectors.lemmas)
        if not grammar.uses(word, text) and (genus := grammar.genus(text)) and genus in self.vectors:
            self._genera[word] = genus

    def _by_definition(self, pair: Pair, shares: np.ndarray) -> np.ndarray:
        for (word, other), kind in ((pair, Reading("kind")), (pair[::-1], Reading("kind", True))):
            if genus := self._genera.get(word):
                is_kind = (
                    genus == other or self._namer.probabilities([(genus, other)])[0, READINGS.index(Reading("kind"))]
                )
                shares = (1 - _DEFINED * is_kind) * shares
                shares[READINGS.index(kind)] += _DEFINED * is_kind
        return shares

    def probabilities(self, pairs: Sequence[Pair]) -> np.ndarray:
        """(pairs, readings)"""
        found, statements = self._namer.probabilities(pairs), stated(self._workspace, pairs, self.vectors.lang)
        doubtful = self.suggestions([term for pair in pairs for term in pair]).keys()
        for row, pair in enumerate(pairs):
            if pair in statements:
                for statement in statements[pair]:
                    column = max(map(READINGS.index, _readings(statement)), key=found[row].__getitem__)
                    odds = _LISTED_ODDS if statement.relation == "sibling" else _STATED_ODDS * statement.count
                    found[row, column] = (found[row, column] + _STATED_FLOOR) * odds
                found[row] /= found[row].sum()
            elif not self._genera.keys().isdisjoint(pair):
                found[row] = self._by_definition(pair, found[row])
            elif not doubtful.isdisjoint(" ".join(pair).split()):
                found[row] = (1 - _DOUBT) * found[row] + _DOUBT * _NO_PREFERENCE
        return found

    def linked(self, term: str) -> list[str]:
        """Words that may be related to the term although their vectors are far from it."""
        found = dict.fromkeys(self._recorded_near(term))
        return [word for word in found if word in self.vectors and not is_unfit(word)]

    def _in_words(self, pair: Pair, columns: Sequence[int], shares: Sequence[float]) -> list[Relation]:
        readings = [READINGS[column] for column in columns]
        rows = zip(readings, shares, self._sentences(pair, readings), strict=True)
        return [Relation(*reading, reading.label, float(share), *sentences) for reading, share, sentences in rows]

    def relations(self, pairs: Sequence[Pair]) -> list[Relation]:
        found = self.probabilities(pairs)
        rows = zip(pairs, found, verdicts(found), strict=True)
        return [self._in_words(pair, [best], [shares[best]])[0] for pair, shares, best in rows]

    def _supported(self, pair: Pair, relation: Relation) -> Relation:
        """With what the corpus and WordNet say for it."""
        reading = Reading(relation.name, relation.reversed)
        statements = stated(self._workspace, [pair], self.vectors.lang).get(pair, [])
        found = [Evidence("corpus", each.sentence) for each in statements if reading in _readings(each)]
        labels, record = wordnet_record(self._workspace, pair, self.vectors)
        if relation.label in (labels or ()):
            found.append(Evidence("recorded", record))
        source = found[0].source if found else "predicted"
        definitions = [] if relation.name == "unrelated" else self._definitions(pair)
        return replace(relation, source=source, evidence=found + definitions)

    def verdict(self, pair: Pair) -> Verdict:
        found = self.probabilities([pair])
        [best], [shares], [families] = verdicts(found), found, label_shares(found)
        ranked, labels = (np.argsort(-each, kind="stable").tolist() for each in (shares, families))
        other = next(column for column in ranked if column != best)
        best_of_label = {LABEL_OF[column]: column for column in reversed(ranked)}
        relation, second, *of_labels = self._in_words(
            pair, [best, other, *map(best_of_label.__getitem__, labels)], [*shares[[best, other]], *families[labels]]
        )
        return Verdict(
            self._supported(pair, relation),
            self._supported(pair, second) if second.probability >= _SECOND_READING else None,
            of_labels,
            self.suggestions(pair),
            self._meanings(pair, READINGS[best]),
            shares,
        )


class EnglishNaming(Naming):
    def __init__(self, workspace: Workspace, vectors: WordVectors) -> None:
        super().__init__(workspace, vectors)
        self._namer = namer = CLASSIFIER.load(workspace, vectors, has_wordnet(workspace))
        self._evidence = namer.read.evidence

    def suggestions(self, terms: Sequence[str]) -> dict[str, list[str]]:
        unlisted = (term for term in dict.fromkeys(terms) if not self._evidence or term not in self._evidence)
        words = dict.fromkeys(word for term in unlisted for word in term.split())
        unknown = (word for word in words if not self._evidence or word not in self._evidence)
        return {word: meant for word in unknown if (meant := likely_meant(word, self.vectors))}

    def _sentences(self, pair: Pair, readings: Sequence[Reading]) -> list[tuple[str, str]]:
        return [(sentence(reading, pair, self.vectors, self._evidence), "") for reading in readings]

    def _recorded_near(self, term: str) -> list[str]:
        forms = sorted(self.vectors.spellings(term)[0]) if term in self.vectors else []
        return [*forms, *(self._evidence.linked(term) if self._evidence else [])]

    def _definitions(self, pair: Pair) -> list[Evidence]:
        glosses = self._evidence.glosses(pair) if self._evidence else ()
        return [Evidence("recorded", f"WordNet defines {term} as “{gloss}”.") for term, gloss in glosses]


class JapaneseNaming(Naming):
    _namer: JapaneseNamer

    def __init__(self, workspace: Workspace, vectors: WordVectors) -> None:
        super().__init__(workspace, vectors)
        self._namer = JAPANESE_CLASSIFIER.load(workspace, vectors)
        self.translator, self._english = self._namer.read.translator, self._namer.read.english.read.evidence

    def _forms(self, pair: Pair, senses: Senses) -> list[Forms]:
        words = map(self.translator.word, pair)
        return [Forms(word, sense.term, self._english) for word, sense in zip(words, senses, strict=True)]

    def phrases(self, weights: PairWeights, pair: Pair, verdict: Verdict, top: int) -> list[ScoredPhrase]:
        [senses] = self._namer.senses(pair, [Reading(verdict.relation.name, verdict.relation.reversed)])
        return agreeing_phrases(self._workspace, weights, pair, self._forms(pair, senses), verdict, top)

    def _sentences(self, pair: Pair, readings: Sequence[Reading]) -> list[tuple[str, str]]:
        found = []
        for reading, (x, y) in zip(readings, self._namer.senses(pair, readings), strict=True):
            forms = self._forms(pair, (x, y))
            english = sentence(reading, (x.term, y.term), self.translator.english, self._english)
            # English seldom forms its words in the same way.
            is_telling = x.term != y.term and reading.name != "form" and all(each.word.is_translated for each in forms)
            found.append((japanese_sentence(reading, *forms), english if is_telling else ""))
        return found

    def _recorded_near(self, term: str) -> list[str]:
        return self._namer.read.evidence.linked(self.translator.word(term))

    def meaning(self, term: str) -> Meaning:
        return meaning_of(word := self.translator.word(term), word.translations[0])

    def _meanings(self, pair: Pair, reading: Reading) -> list[Meaning]:
        [senses] = self._namer.senses(pair, [reading])
        return [meaning_of(self.translator.word(term), sense) for term, sense in zip(pair, senses, strict=True)]


def meaning_of(word: JapaneseWord, sense: Translation) -> Meaning:
    text, entry = JAPANESE.written(word.text), sense.entry or next(iter(word.entries), None)
    reading = JAPANESE.reading(text, entry.reading if entry else "")
    if word.is_translated:
        return Meaning(text, reading, sense.term.replace(" 's", "'s"), sense.gloss)
    is_literal = not word.is_guessed and not word.entries
    return Meaning(text, reading, "", f"word for word, “{sense.term}”" if is_literal else word.first_gloss)


_NAMINGS: dict[str, type[Naming]] = {ENGLISH.code: EnglishNaming, JAPANESE.code: JapaneseNaming}


def naming_of(workspace: Workspace, lang: str, vectors: WordVectors | None = None) -> Naming:
    ensure(workspace, VECTOR_JOBS[lang])
    return _NAMINGS[lang](workspace, vectors or corpus_vectors(workspace, lang))


def _readings(statement: Statement) -> list[Reading]:
    """Kinds and individuals are stated in the same words."""
    names = ("kind", "instance") if statement.relation == "kind" else (statement.relation,)
    return [Reading(name).swapped if statement.reversed else Reading(name) for name in names]


def wordnet_record(workspace: Workspace, pair: Pair, vectors: WordVectors) -> tuple[list[str] | None, str]:
    """The labels that WordNet itself holds for some senses of the pair, and the same in words."""
    if not is_current(workspace, WORDNETS[vectors.lang]):
        return None, "WordNet is not ready yet, so its own record is not shown."
    recorded, grammar = _recorded(wordnet(vectors.lang)), language(vectors.lang)
    a, b = map(grammar.written, pair)
    listed_as = [[form for form in grammar.listed_forms(term, vectors) if form in recorded] for term in pair]
    if not all(listed_as):
        return [], f"WordNet does not list {b if listed_as[0] else a}."
    found = (label for x in listed_as[0] for y in listed_as[1] if x != y for label in recorded.between(x, y))
    if not (labels := list(dict.fromkeys(found))):
        return [], "WordNet does not record them as kinds, parts, siblings, synonyms or opposites."
    statements = "; and that ".join(SENTENCES[label].format(a=a, b=b) for label in labels)
    return labels, f"WordNet records that, in some sense, {statements}."
