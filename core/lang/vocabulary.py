"""One Japanese vocabulary, from Japanese WordNet's words and JMdict's."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from relata.core.lang.jmdict import COMMON, Jmdict, plain_gloss
from relata.core.senses.enrich import ENGLISH_WEIGHT
from relata.core.senses.surface import Surface
from relata.core.vectors import WordVectors, unit

_BATCH = 20_000
_FIRST_GLOSS_WEIGHT = 1.5
_SENSES = 3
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
