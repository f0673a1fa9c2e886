"""Noraset's sentence BLEU, and ROUGE-L."""

import math
from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

_ORDERS = (1, 2, 3, 4)

Words = Sequence[str]


def _ngrams(words: Words, order: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(words[start : start + order]) for start in range(len(words) - order + 1))


class References:
    """All the right answers for one word."""

    def __init__(self, definitions: Sequence[Words]) -> None:
        self.definitions = definitions
        self._most: Counter[tuple[str, ...]] = Counter()
        for words in definitions:
            for order in _ORDERS:
                self._most |= _ngrams(words, order)

    def bleu(self, words: Words) -> float:
        """One is added to the matches and the total of every order. The brevity penalty uses the nearest length."""
        if not words:
            return 0.0
        ngrams = [_ngrams(words, order) for order in _ORDERS]
        precision = sum(math.log(((found & self._most).total() + 1) / (found.total() + 1)) for found in ngrams)
        nearest = min(map(len, self.definitions), key=lambda length: (abs(length - len(words)), length))
        return math.exp(precision / len(_ORDERS) + min(0.0, 1 - nearest / len(words)))

    def rouge_l(self, words: Words) -> float:
        """F1 of the longest common subsequence, with the definition that gives the best."""
        return max(2 * LCSseq.similarity(words, other) / (len(words) + len(other)) for other in self.definitions)
