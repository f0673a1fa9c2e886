"""A language's words and their senses, in the terms that the search for related words needs."""

import math
import re
from collections.abc import Callable, Container, Sequence
from functools import cached_property, lru_cache

import numpy as np
from relata.core.lang import JAPANESE
from relata.core.lang.english import STOP_WORDS
from relata.core.pairs.search import Candidates
from relata.core.relations.evidence import WordnetEvidence
from relata.core.translation import Translator
from relata.core.unfit import is_unfit
from relata.core.vectors import WordVectors, unit
from relata.core.wordnet import POS_CODES, Wordnet

Senses = list[tuple[str, float]]  # synsets, each with its rarity: about 0 for the usual one

_CACHED = 20_000
UNLISTED = 10.0  # the rarity of a sense that nothing speaks for
_JAPANESE_WORDS = 12_000
_NAMES = 3
_POS_WEIGHT = 3  # with which SemCor's commonest part of speech most often comes first


class Inventory:
    """English. Every language has WordNet's synsets, and is proposed for in the English vectors' space."""

    names_at_once = 1.0  # how many pairs the namer can read, beside English, in the same time
    is_translated = False

    def __init__(
        self, vectors: WordVectors, candidates: Callable[[], Candidates], english: Wordnet, evidence: WordnetEvidence
    ) -> None:
        self.vectors, self._english_vectors, self._candidates = vectors, vectors, candidates
        self.english, self.wordnet, self.evidence = english, english, evidence
        self.senses = lru_cache(_CACHED)(self._ranked)

    @property
    def offered(self) -> tuple[list[str], np.ndarray]:
        """The words to propose, commonest first, with their `directions`."""
        return self._candidates().words, self._candidates().directions

    def directions(self, terms: Sequence[str]) -> np.ndarray:
        return unit(self.vectors.features(terms))

    def fit(self, direction: np.ndarray) -> np.ndarray:
        return self._candidates().fit(direction)

    def rarity(self, term: str) -> float:
        """From 0 for the commonest word to about 6."""
        return math.log1p(self.vectors.rows.get(term, len(self.vectors.words)) / 1000)

    @cached_property
    def _pos_probe(self) -> tuple[np.ndarray, np.ndarray]:
        """From a word's direction to its parts of speech, as the words with only one show it."""
        words, directions = self.offered
        listed = ({synset[-1] for synset, _ in self.evidence.senses(word)} for word in words)
        kinds = np.array([[pos in each for pos in POS_CODES] for each in listed])
        x, y = directions[kinds.sum(axis=1) == 1], kinds[kinds.sum(axis=1) == 1].astype(np.float32)
        usual = y.mean(axis=0)
        return np.linalg.solve(x.T @ x + np.eye(x.shape[1], dtype=np.float32), x.T @ (y - usual)), usual

    def _ranked(self, term: str) -> Senses:
        """WordNet ranks senses only within a part of speech, so the word's vector says which of those is usual."""
        senses = self.evidence.senses(term, None) or self.evidence.senses(term.replace(" ", "-"), None)
        if len({synset[-1] for synset, _ in senses}) < 2 or term not in self.vectors:
            return senses
        weights, usual = self._pos_probe
        shares = dict(zip(POS_CODES, (self.directions([term])[0] @ weights + usual).tolist(), strict=True))
        moved = sorted((rarity - _POS_WEIGHT * shares[synset[-1]], synset) for synset, rarity in senses)
        return [(synset, rarity - moved[0][0]) for rarity, synset in moved]

    def term(self, word: str) -> str | None:
        """A wordnet's word as the namer reads it, if it has a vector."""
        forms = (word.lower(), word.lower().replace("-", " "))
        return next((form for form in forms if self.vectors.covers([form])), None)

    def words(self, synset: str) -> list[str]:
        """Those that most plainly mean it first."""
        members = [word for word in self.wordnet.members.get(synset, ()) if not is_unfit(word)]
        costs = [
            place / 2 + dict(self.evidence.senses(word.lower(), None)).get(synset, 0) ** 0.5
            for place, word in enumerate(members)
        ]
        return [members[row] for row in np.argsort(costs, kind="stable")]

    def obscurity(self, synset: str) -> float:
        """How little its English name is used for it."""
        name, rows = self.english.members[synset][0].lower(), self._english_vectors.rows
        rarity = dict(self.evidence.senses(name)).get(synset, UNLISTED)
        return math.log1p(rows.get(name, len(rows)) / 1000) + 2 * math.log1p(rarity)

    def opposites(self, term: str) -> list[str]:
        return self.evidence.opposites(term)

    def in_english(self, term: str) -> list[str]:
        return [term]

    def stem(self, term: str) -> str:
        """What one word's spellings and inflections have in common."""
        return re.sub("[- ]|s$", "", self.vectors.lemmas.get(term, term).lower())

    def written(self, term: str) -> str:
        return self.evidence.spelling(term)

    def gloss_words(self, synset: str) -> list[str]:
        words = self.evidence.gloss_words(synset)
        return [word for word in words if word not in STOP_WORDS and self._english_vectors.is_listed(word)]

    def _english_direction(self, words: Sequence[str], without: Container[str] = ()) -> np.ndarray:
        vectors = self._english_vectors
        known = [word.lower() for word in words if word.lower() not in without and vectors.covers([word.lower()])]
        return unit(unit(vectors.features(known)).sum(axis=0))

    def sense_direction(self, term: str, synset: str) -> np.ndarray:
        """Where the sense lies among word vectors, by its other words, what it is a kind of, and its gloss."""
        members, own = self.english.members, () if self.is_translated else [term]
        above = [word for parent in self.english.hypernyms[synset] for word in members[parent][:2]]
        parts = (members[synset][:_NAMES], above, self.gloss_words(synset))
        return unit(np.sum([self._english_direction(words, own) for words in parts], axis=0))


class JapaneseInventory(Inventory):
    """Japanese WordNet lists senses in no order, and many wrongly. JMdict's translations say which are usual."""

    names_at_once = 0.3
    is_translated = True

    def __init__(
        self,
        vectors: WordVectors,
        candidates: Callable[[], Candidates],
        english: Inventory,
        translator: Callable[[], Translator],
        wordnet: Wordnet,
    ) -> None:
        """The two functions are slow to answer, and `words` needs neither."""
        super().__init__(vectors, candidates, english.english, english.evidence)
        self._english_vectors, self._translator, self.wordnet = english.vectors, translator, wordnet

    @cached_property
    def offered(self) -> tuple[list[str], np.ndarray]:
        words = self._candidates().words
        kept = [word for row, word in enumerate(words) if row < _JAPANESE_WORDS or self.vectors.is_own_term(word)]
        return kept, self.directions(kept)

    def directions(self, terms: Sequence[str]) -> np.ndarray:
        return unit(self.vectors.raw(terms)[:, -self._english_vectors.dim :])

    def fit(self, direction: np.ndarray) -> np.ndarray:
        return direction

    def _ranked(self, term: str) -> Senses:
        word = self._translator().word(term)
        votes = dict.fromkeys(sorted(word.synsets), 0.0)
        for each in word.translations:
            for synset, rarity in self.evidence.senses(each.term):
                if synset in votes:
                    votes[synset] += np.exp(each.belief) * (0.2 + each.dictionary_votes) / (1 + rarity)
        is_verb, [own] = "verb" in word.pos, self.directions([term])
        for synset in votes:
            agreement = self._english_direction(self.english.members[synset][:_NAMES]) @ own
            votes[synset] = (votes[synset] + 0.02 * max(agreement, 0.01)) * (1 if is_verb == ("v" in synset) else 0.3)
        most = max(votes.values(), default=1)
        rarities = [(synset, min(float(np.log(most / vote)), UNLISTED)) for synset, vote in votes.items()]
        return sorted(rarities, key=lambda sense: sense[1])

    def term(self, word: str) -> str | None:
        usual = self.vectors.lemmas.get(word.lower(), word.lower())
        return usual if usual in self.vectors else None

    def words(self, synset: str) -> list[str]:
        terms = dict.fromkeys(map(self.term, self.wordnet.members.get(synset, ())))
        members = [term for term in terms if term and not is_unfit(term)]
        agreement = self.directions(members) @ self._english_direction(self.english.members[synset][:_NAMES])
        costs = np.array([self.rarity(term) for term in members]) / 10 - agreement
        return [JAPANESE.written(members[row]) for row in np.argsort(costs, kind="stable")]

    def opposites(self, term: str) -> list[str]:
        senses = (sense for entry in self._translator().word(term).entries[:1] for sense in entry.senses)
        return [other for sense in senses for other in sense.opposites]

    def in_english(self, term: str) -> list[str]:
        return [each.term for each in self._translator().word(term).translations[:2]]

    def stem(self, term: str) -> str:
        return JAPANESE.key(self.written(term))

    def written(self, term: str) -> str:
        return JAPANESE.written(term)
