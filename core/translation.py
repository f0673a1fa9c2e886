"""The English words that a Japanese word may stand for, by JMdict's glosses and Japanese WordNet's synsets."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

import numpy as np
import polars as pl
from relata.core.errors import UserError
from relata.core.lang import JAPANESE
from relata.core.lang.jmdict import Entry, Jmdict, plain_gloss
from relata.core.lookup import PairFinder
from relata.core.unfit import is_unfit
from relata.core.vectors import WordVectors, top_k, unit
from relata.core.wordnet import Wordnet

MOST_TRANSLATIONS = 4

_MOST_WORDS = 3
_SENSES = 6
_MEMBERS = 3
_WORDNET_WEIGHT = 0.5
_HEAD_WEIGHT = 0.4  # of "knife" beside "kitchen knife"
_AGREEMENT = 2.0  # of a translation's cosine to the English half of the word's vector
_TOGETHER = 3.0  # of two translations' cosine, in choosing senses for a pair
_NEIGHBOURS = 5
_CACHED = 60_000
_AFTER_THE_HEAD = re.compile(r",? (of|for|with|in|on|at|from|that|who|which|used|made|or|and) .*")


@dataclass(frozen=True)
class Translation:
    term: str  # as the English vectors have it
    belief: float  # the log of its share among the word's translations
    dictionary_votes: float = 0
    wordnet_votes: float = 0
    entry: Entry | None = None  # and the gloss of that entry, in which it stands
    gloss: str = ""


Senses = tuple[Translation, Translation]


@dataclass(frozen=True, eq=False)
class JapaneseWord:
    text: str
    entries: list[Entry]
    synsets: frozenset[str]
    translations: list[Translation]
    is_guessed: bool = False  # from a word with a vector like its own
    is_composed: bool = False  # from its parts' translations
    inflects: str = ""  # the dictionary form, if `text` is another

    @property
    def pos(self) -> list[str]:
        return self.entries[0].senses[0].pos if self.entries else ["noun"]

    @property
    def is_translated(self) -> bool:
        """Whether a dictionary vouches for its translations."""
        return not self.is_guessed and not self.is_composed

    @property
    def first_gloss(self) -> str:
        return self.entries[0].glosses[0] if self.entries else ""


class Translator:
    def __init__(
        self, dictionary: Jmdict, japanese: WordVectors, wordnet: Wordnet, english: PairFinder, english_wordnet: Wordnet
    ) -> None:
        self.japanese, self.english = japanese, english.vectors
        self._dictionary, self._finder = dictionary, english
        self._synsets = dict(wordnet.senses.group_by(pl.col("word").str.to_lowercase()).agg("synset").iter_rows())
        senses = english_wordnet.senses.filter(pl.col("member") < _MEMBERS).sort("synset", "member")
        vote = 1 / ((1 + pl.col("rank")).sqrt() * (1 + 0.3 * pl.col("member")))
        self._members = senses.select("synset", pl.col("word").str.to_lowercase(), vote=vote).rechunk()
        self.word = lru_cache(_CACHED)(self._read)

    def likeliest(
        self, first: list[Translation], second: list[Translation], most: int
    ) -> list[tuple[Senses, float, float]]:
        """Translations of two words, chosen together. Each pair has its log prior and its cosine."""
        x, y = (unit(self.english.features(each.term for each in side)) for side in (first, second))
        senses, cosines = list(product(first, second)), (x @ y.T).ravel()
        priors = np.array([a.belief + b.belief for a, b in senses]) + _TOGETHER * cosines
        return [(senses[row], priors[row], cosines[row]) for row in top_k(priors, most)]

    def _english(self, text: str) -> str | None:
        with suppress(UserError):
            term = self._finder.term(text).text
            return term if len(term.split()) <= _MOST_WORDS else None
        return None

    def _glossed(self, entries: list[Entry]) -> Iterator[tuple[str, float, Entry, str]]:
        for entry in entries:
            for number, sense in enumerate(entry.senses[:_SENSES]):
                for place, gloss in enumerate(map(plain_gloss, sense.glosses[:_SENSES])):
                    vote = np.exp(entry.standing - entries[0].standing) / (1 + number) / (1 + 0.5 * place)
                    if term := self._english(gloss) or self._english(_AFTER_THE_HEAD.sub("", gloss)):
                        yield term, vote, entry, "; ".join(sense.glosses)
                        if " " in term and sense.pos[:1] == ["noun"] and not _AFTER_THE_HEAD.search(term):
                            yield term.split()[-1], _HEAD_WEIGHT * vote, entry, "; ".join(sense.glosses)

    def _recorded(self, synsets: frozenset[str]) -> dict[str, float]:
        votes: dict[str, float] = defaultdict(float)
        listed, asked = self._members["synset"], pl.Series(sorted(synsets), dtype=pl.String)
        spans = zip(listed.search_sorted(asked, "left"), listed.search_sorted(asked, "right"), strict=True)
        for _, word, vote in self._members[[row for span in spans for row in range(*span)]].iter_rows():
            if term := self._english(word):
                votes[term] += _WORDNET_WEIGHT * vote / len(synsets) ** 0.5
        return votes

    def _translations(self, word: str, entries: list[Entry], synsets: frozenset[str]) -> list[Translation]:
        found = {term: Translation(term, 0, wordnet_votes=votes) for term, votes in self._recorded(synsets).items()}
        for term, vote, entry, gloss in self._glossed(entries):
            known = found.get(term, Translation(term, 0))
            if vote > known.dictionary_votes:
                found[term] = replace(known, dictionary_votes=float(vote), entry=entry, gloss=gloss)
        every = [each for each in found.values() if not is_unfit(each.term)] or list(found.values())
        if not every:
            return []
        meaning = unit(self.japanese.raw([word])[0, -self.english.dim :])
        scores = np.log([each.dictionary_votes + each.wordnet_votes for each in every])
        scores += _AGREEMENT * unit(self.english.features(each.term for each in every)) @ meaning
        best = top_k(scores, MOST_TRANSLATIONS)
        return [replace(every[row], belief=float(scores[row] - np.logaddexp.reduce(scores[best]))) for row in best]

    def _listed(self, word: str) -> JapaneseWord:
        plain = word.removesuffix("する") if word.removesuffix("する") in self.japanese else word
        entries = self._dictionary.look_up(word) or self._dictionary.look_up(plain)
        spellings = {f"{word}する", *JAPANESE.listed_forms(word, self.japanese)}
        synsets = frozenset(synset for spelling in spellings for synset in self._synsets.get(spelling, ()))
        return JapaneseWord(word, entries, synsets, self._translations(word, entries, synsets))

    def _compound(self, term: str, parts: list[str]) -> JapaneseWord:
        *start, head = map(self.word, parts)
        before = start[-1].translations[0].term.split()[-1]
        translations = [
            Translation(f"{before} {each.term.split()[-1]}", each.belief, each.dictionary_votes, each.wordnet_votes)
            for each in head.translations
        ]
        return JapaneseWord(term, [], frozenset(), translations, head.is_guessed, is_composed=True)

    def _read(self, term: str) -> JapaneseWord:
        """Of a term that has been looked up. It always has a translation, if only a neighbour's."""
        if (word := self._listed(term)).translations:
            return word
        if (form := JAPANESE.listed_form(term, self.japanese)) and form != term and " " not in term:
            return replace(self.word(form), text=term, inflects=form)
        written = term.replace(" ", "")
        entries = word.entries or self._dictionary.name(written, JAPANESE.reading(written))
        if translations := self._translations(term, entries, frozenset()):
            return JapaneseWord(term, entries, frozenset(), translations)
        parts = term.split() if " " in term else JAPANESE.smallest_parts(term)
        if len(parts) > 1 and all(len(part) < len(term) for part in parts):
            return replace(self._compound(term, parts), entries=entries)
        closeness = self.japanese.common_directions @ unit(self.japanese.raw([term])[0])
        near = (self._listed(self.japanese.words[row]) for row in top_k(closeness, _NEIGHBOURS))
        borrowed = next((other.translations for other in near if other.translations), [Translation("thing", 0)])
        translations = [replace(each, entry=None, gloss="") for each in borrowed]
        return JapaneseWord(term, entries, word.synsets, translations, is_guessed=True)
