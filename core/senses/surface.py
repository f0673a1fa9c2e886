"""Vectors for any word or sentence from its text alone, with no help from a wordnet."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from relata.core.lang.base import Language
from relata.core.vectors import WordVectors, unit
from scipy import sparse


def incidence(rows: Sequence[Sequence[int]], width: int) -> sparse.csr_array:
    """A matrix with a 1 at each row's columns."""
    ends = np.cumsum([0, *map(len, rows)])
    columns = np.fromiter((column for row in rows for column in row), np.int32, ends[-1])
    return sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), shape=(len(rows), width))


@dataclass(frozen=True, eq=False)
class Surface:
    """Unit vectors, or zeros where no token has a vector."""

    language: Language
    vectors: WordVectors

    def bags(self, texts: Iterable[Sequence[str]]) -> np.ndarray:
        """The mean of each list of tokens."""
        known: dict[str, int] = {}
        rows = [[known.setdefault(t, len(known)) for t in tokens if t in self.vectors] for tokens in texts]
        return unit(incidence(rows, len(known)) @ unit(self.vectors.features(known)))

    def sentences(self, texts: Iterable[str]) -> np.ndarray:
        return self.bags(map(self.language.tokens, texts))

    def words(self, words: Iterable[str]) -> np.ndarray:
        return self.bags(map(self._parts, words))

    def whole_word_key(self, word: str) -> str | None:
        return next((key for key in self.language.vector_keys(word) if key in self.vectors), None)

    def _parts(self, word: str) -> list[str]:
        return [key] if (key := self.whole_word_key(word)) else self.language.tokens(word)


def spelling_counts(words: Sequence[str], language: Language) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Hashed counts of each word's character n-grams, and of its `variants`."""
    from sklearn.feature_extraction.text import HashingVectorizer

    options = {"n_features": 1 << 19, "alternate_sign": False, "norm": None, "dtype": np.float32}
    characters = HashingVectorizer(analyzer="char_wb", ngram_range=language.ngram_sizes, **options)
    variants = HashingVectorizer(analyzer=language.variants, **options)
    return sparse.csr_array(characters.transform(words)), sparse.csr_array(variants.transform(words))


def fit_tfidf(counts: sparse.csr_array) -> Callable[[sparse.csr_array], sparse.csr_array]:
    """Turns counts into rows of length 1, with each column weighted by its rarity in these."""
    from sklearn.feature_extraction.text import TfidfTransformer

    tfidf = TfidfTransformer().fit(counts)
    tfidf.idf_ = tfidf.idf_ - 1  # so that what every word has counts for nothing
    return lambda rows: sparse.csr_array(tfidf.transform(rows))
