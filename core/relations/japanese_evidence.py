"""What two Japanese words themselves say of their relation: spelling, parts of speech, JMdict and the wordnet."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel, Postfix, Prefix
from relata.core.lang import JAPANESE
from relata.core.lang.jmdict import kanji_of, plain_gloss
from relata.core.translation import JapaneseWord, Translator
from relata.core.vectors import unit
from relata.core.wordnet import MERONYMY, Wordnet

_POS = ("noun", "verb", "adjective", "quality", "adverb", "suru", "intransitive")
_SHAPES = [
    re.compile(shape)
    for shape in (
        *("^[ァ-ヴー]+$", "^[ぁ-ん]+$", "^[一-鿿]$", "^[一-鿿]{2}$", "[さみ]$", "^[不無非未反]", "^[子小幼稚若雛]"),
        *("[女姫妃婦母娘姉妹雌]", "[者家人師士員手医官]$", "[学論]$", "[県府都道国]$", "^[大激猛爆極超]"),
        *("[場所屋室館店院園]$", "[団隊会群族列]$"),
    )
]
_CACHED = 60_000
_MOST_LINKED = 30
EVIDENCE_WIDTH = 22 + len(_POS) + 7 + len(_SHAPES)


class _Facts(NamedTuple):
    text: str
    reading: str
    spellings: set[str]
    glosses: dict[str, float]  # plain ones, each with its sense's weight
    gloss_words: str
    see_also: set[str]
    opposites: set[str]
    marks: set[str]  # that variants and Sudachi's synonyms share
    synsets: frozenset[str]
    parents: set[str]
    ancestors: set[str]
    parts: set[str]
    halves: np.ndarray  # of its vector: the Japanese and the English
    traits: list[float]


class JapaneseEvidence:
    def __init__(self, translator: Translator, wordnet: Wordnet) -> None:
        self._translator, self._wordnet, self._parts = translator, wordnet, wordnet.related(*MERONYMY)
        self._facts = lru_cache(_CACHED)(self._read)

    def _read(self, word: JapaneseWord) -> _Facts:
        vectors, text = self._translator.japanese, word.text.replace(" ", "")
        senses = [(sense, 1 / (1 + number)) for entry in word.entries for number, sense in enumerate(entry.senses)]
        rarity = np.log1p(vectors.rows.get(word.inflects or word.text.split()[-1], len(vectors.words)) / 1000) / 5
        traits = [*(pos in word.pos for pos in _POS), JAPANESE.is_name(text), len(text) / 5, rarity]
        traits += [bool(word.inflects), word.is_guessed, not word.entries, JAPANESE.word_class(text) == "verb"]
        return _Facts(
            text,
            word.entries[0].reading if word.entries else text,
            set(JAPANESE.listed_forms(word.text, vectors)),
            {plain_gloss(gloss): weight for sense, weight in reversed(senses) for gloss in sense.glosses},
            " ".join(gloss for sense, _ in senses[:2] for gloss in sense.glosses).lower(),
            {other for sense, _ in senses for other in sense.see_also},
            {other for sense, _ in senses for other in sense.opposites},
            {mark for mark in JAPANESE.variants(text) if not mark.startswith("reading")},
            word.synsets,
            {above for synset in word.synsets for above in self._wordnet.hypernyms[synset]},
            {above for synset in word.synsets for above in self._wordnet.ancestors(synset)},
            {part for synset in word.synsets for part in self._parts[synset]},
            unit(vectors.features([word.text]).reshape(2, -1)),
            [*traits, *(bool(shape.search(text)) for shape in _SHAPES)],
        )

    def linked(self, word: JapaneseWord) -> list[str]:
        """JMdict's opposites and cross-references, and the wordnet's names for what is above it and in it."""
        facts = self._facts(word)
        near = [*sorted(facts.parents), *sorted(facts.parts), *sorted(facts.ancestors - facts.parents)]
        rows, lemmas = self._translator.japanese.rows, self._translator.japanese.lemmas
        names = [
            *facts.opposites,
            *facts.see_also,
            *(name for synset in near for name in self._wordnet.members[synset]),
        ]
        known = {usual for name in names if (usual := lemmas.get(name, name)) in rows}
        return sorted(known, key=lambda name: (name not in facts.opposites, rows[name]))[:_MOST_LINKED]

    def __call__(self, first: JapaneseWord, second: JapaneseWord) -> list[float]:
        """From the first word's side."""
        a, b = self._facts(first), self._facts(second)
        kanji, shared_glosses = kanji_of(a.text), a.glosses.keys() & b.glosses.keys()
        return [
            len(kanji & kanji_of(b.text)) / max(len(kanji), 1),
            min(Prefix.similarity(a.text, b.text), 2) / 2,
            min(Postfix.similarity(a.text, b.text), 2) / 2,
            a.text.endswith(b.text),
            a.text.startswith(b.text),
            len(a.text) == len(b.text),
            Indel.normalized_similarity(a.reading, b.reading),
            Prefix.normalized_similarity(a.reading, b.reading),
            max((a.glosses[gloss] * b.glosses[gloss] for gloss in shared_glosses), default=0),
            min(len(shared_glosses), 3) / 3,
            any(re.search(rf"\b{re.escape(each.term)}", a.gloss_words) for each in second.translations[:2]),
            not a.see_also.isdisjoint(b.spellings),
            not a.opposites.isdisjoint(b.spellings),
            not a.marks.isdisjoint(b.marks),
            not a.synsets.isdisjoint(b.synsets),
            len(a.synsets & b.synsets) / max(len(a.synsets), 1),
            not a.parents.isdisjoint(b.parents),
            not a.parents.isdisjoint(b.synsets),
            not a.ancestors.isdisjoint(b.synsets),
            not a.parts.isdisjoint(b.synsets),
            *(2 * (a.halves * b.halves).sum(axis=1)),
            *a.traits,
        ]
