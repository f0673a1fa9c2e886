"""The `fused` word model for Japanese. It reads a word's translations as the English one does, beside the word."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from relata.core.translation import JapaneseWord, Translator
from relata.core.vectors import unit

# Each block's share of a half's cosine, chosen on the model-labelled training pairs.
_HALVES = {"related": {"use": 0.6, "sense": 0.4}, "similar": {"translations": 0.4, "synsets": 0.6}}
_HASHED = 256


def _hashed(marks: Iterable[str]) -> np.ndarray:
    """Sets that overlap get vectors that are alike."""
    draws = (np.random.default_rng(zlib.crc32(mark.encode())).standard_normal(_HASHED, np.float32) for mark in marks)
    return sum(draws, np.zeros(_HASHED, np.float32))


def _joined(blocks: dict[str, np.ndarray], shares: dict[str, float]) -> np.ndarray:
    return unit(np.hstack([share**0.5 * unit(blocks[name]) for name, share in shares.items()]))


@dataclass(frozen=True, eq=False)
class JapaneseWords:
    translator: Translator
    english: Callable[[list[str]], np.ndarray]  # the English model's similar half

    def _translations(self, words: Sequence[JapaneseWord]) -> np.ndarray:
        terms = sorted({each.term for word in words for each in word.translations})
        vectors = dict(zip(terms, self.english(terms), strict=True))
        return np.array([sum(np.exp(each.belief) * vectors[each.term] for each in word.translations) for word in words])

    def _blocks(self, terms: Sequence[str]) -> dict[str, np.ndarray]:
        words = list(map(self.translator.word, terms))
        use, sense = np.split(self.translator.japanese.features(terms), 2, axis=1)
        return {
            "use": use,
            "sense": sense,
            "translations": self._translations(words),
            "synsets": np.array([_hashed(sorted(word.synsets) or [word.inflects or word.text]) for word in words]),
        }

    def embed(self, terms: Sequence[str], part: str = "fused") -> np.ndarray:
        """`part` is fused, or one of its halves: similar or related."""
        blocks = self._blocks(terms)
        halves = {half: _joined(blocks, shares) for half, shares in _HALVES.items()}
        return halves.get(part, _joined(halves, dict.fromkeys(halves, 0.5)))
