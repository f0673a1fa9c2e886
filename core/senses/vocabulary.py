"""One Japanese vocabulary, from Japanese WordNet's words and JMdict's, and a vector for any word outside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import polars as pl
from relata.core.lang import JAPANESE
from relata.core.lang.jmdict import COMMON, Jmdict, kanji_of, plain_gloss
from relata.core.senses.enrich import ENGLISH_WEIGHT
from relata.core.senses.surface import Surface
from relata.core.vectors import WordVectors, top_k, unit

_BATCH = 20_000
_FIRST_GLOSS_WEIGHT = 1.5
_SENSES = 3
_NEIGHBOURS = 8
_COMMON_WORDS = 30_000
_CACHED = 10_000
_ANYTHING = "名前"
_LONGEST_EXPRESSION = 6  # a greeting, but no proverb


def _from_glosses(words: pl.DataFrame, japanese: Surface, english: Surface) -> np.ndarray:
    """As the wordnet's words have them: half Japanese and half English."""
    glosses = words["senses"].list.head(_SENSES).list.eval(pl.element().struct.field("glosses").explode()).to_list()
    first = english.sentences(plain_gloss(each[0]) for each in glosses)
    meaning = unit(_FIRST_GLOSS_WEIGHT * first + english.sentences(map(" ".join, glosses)))
    return np.hstack([japanese.words(words["spelling"]), ENGLISH_WEIGHT * meaning]).astype(np.float16)


def _by_frequency(words: Sequence[str], japanese: Surface, common: set[str]) -> np.ndarray:
    rows, unlisted = japanese.vectors.rows, len(japanese.vectors.words)
    # spaCy lists only Sudachi's standard spelling, which may be a rare one: 林檎 for りんご.
    keys = (japanese.whole_word_key(word) if word in common else word for word in words)
    return np.argsort([rows.get(key or "", unlisted) for key in keys], kind="stable")


def with_dictionary(wordnets: WordVectors, dictionary: Jmdict, japanese: Surface, english: Surface) -> WordVectors:
    """The wordnet's words keep their vectors, which the pair models learned from. `lemmas` has the variants."""
    variants, spellings = dictionary.variants(), dictionary.likeliest()
    stand_ins = {variants[word]: word for word in reversed(wordnets.words) if word in variants}
    is_new = ~pl.col("spelling").is_in([*wordnets.words, *variants])
    is_word = pl.col("senses").list.first().struct.field("pos").list.len() > 0
    is_word |= pl.col("spelling").str.len_chars() <= _LONGEST_EXPRESSION
    is_used = (pl.col("standing") >= COMMON) | pl.col("spelling").is_in(list(japanese.vectors.words))
    new = spellings.filter(is_new, is_word | is_used)
    respelled = [word for word in new["spelling"] if word in stand_ins]
    new = new.filter(~pl.col("spelling").is_in(respelled))
    words = [*wordnets.words, *respelled, *new["spelling"]]
    matrix = np.vstack(
        [
            wordnets.matrix.astype(np.float16),
            wordnets.raw(stand_ins[word] for word in respelled).astype(np.float16),
            *(_from_glosses(part, japanese, english) for part in new.iter_slices(_BATCH)),
        ]
    )
    order = _by_frequency(words, japanese, set(spellings.filter(pl.col("standing") >= COMMON)["spelling"]))
    words, known = [words[row] for row in order], set(words)
    # A rare word that is spelled like a common one's variant, or a rude one, is never offered.
    unlisted = {*variants, *spellings.filter(pl.col("is_rude") | (pl.col("standing") < 1))["spelling"]}
    return WordVectors(
        words,
        matrix[order],
        {variant: usual for variant, usual in variants.items() if usual in known},
        [row for row, word in enumerate(words) if word not in unlisted and not word.isascii()],
        lang=wordnets.lang,
        centre=wordnets.mean_direction.tolist(),
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class JapaneseVectors(WordVectors):
    """Each vector has a Japanese half and an English one. A word that is not listed gets one when it is asked for."""

    published: Callable[[], Surface]  # spaCy's, which only such a word needs

    @cached_property
    def _japanese_halves(self) -> np.ndarray:
        return unit(self.matrix[:_COMMON_WORDS, : self.dim // 2])

    def has_heard_of(self, word: str) -> bool:
        return word in self.published().vectors

    def _from_use(self, word: str) -> list[np.ndarray]:
        """Its published vector, beside the English halves of the words that are used most like it."""
        surface = self.published()
        if not surface.whole_word_key(word):
            return []
        [own] = surface.words([word])
        near = self.at(top_k(self._japanese_halves @ own, _NEIGHBOURS))[:, len(own) :]
        return [np.concatenate([own, ENGLISH_WEIGHT * unit(near.mean(axis=0))])]

    def _from_parts(self, parts: Sequence[str]) -> list[np.ndarray]:
        known = [usual for part in parts if (usual := self.lemmas.get(part, part)) in self]
        return [self.raw([" ".join([*known, known[-1]])])[0]] if known else []  # the last part is the head

    def _guess(self, word: str) -> np.ndarray:
        if form := JAPANESE.listed_form(word, self):
            return self.vector(self.lemmas.get(form, form))
        found = self._from_use(word) + self._from_parts(JAPANESE.smallest_parts(word))
        kanji = [character for character in word if kanji_of(character)]
        return np.mean(
            found or self._from_parts(kanji) or self._from_parts([_ANYTHING]) or [self.mean_direction], axis=0
        )

    @cached_property
    def _guessed(self) -> Callable[[str], np.ndarray]:
        return lru_cache(_CACHED)(self._guess)

    def vector(self, word: str) -> np.ndarray:
        return super().vector(word) if word in self else self._guessed(word)
