"""Remembers which words a model was trained on, without shipping a list that is someone else's."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

_BITS_PER_WORD = 24
_HASHES = 16  # with that many bits, one other word in 100,000 is mistaken for a member


def _positions(word: str, size: int) -> list[int]:
    digest = hashlib.blake2b(word.encode(), digest_size=4 * _HASHES).digest()
    return [int.from_bytes(digest[start : start + 4]) % (8 * size) for start in range(0, len(digest), 4)]


@dataclass(frozen=True)
class BloomFilter:
    bits: bytes

    @classmethod
    def of(cls, words: Collection[str]) -> Self:
        bits = bytearray(max(64, len(words) * _BITS_PER_WORD // 8))
        for word in words:
            for position in _positions(word, len(bits)):
                bits[position // 8] |= 1 << position % 8
        return cls(bytes(bits))

    def __contains__(self, word: str) -> bool:
        return all(self.bits[position // 8] >> position % 8 & 1 for position in _positions(word, len(self.bits)))
