"""Typing mistakes that have vectors, and new words made of known ones."""

from collections.abc import Iterator
from string import ascii_lowercase

from relata.core.unfit import is_unfit
from relata.core.vectors import WordVectors, unit

_SHORTEST = 4
_RARE = 15_000  # a word this common is no mistake, whatever the dictionary says
_TIMES_COMMONER = 5
_LEAST_COSINE = 0.15  # a mistake keeps some of its word's company, which a name that looks like it does not
_SHORTEST_PART = 3
_COMMON_PART = 20_000


def _one_edit(word: str) -> Iterator[str]:
    for cut in range(len(word) + 1):
        start, end = word[:cut], word[cut:]
        yield start + end[1:]
        yield start + end[1:2] + end[:1] + end[2:]
        for letter in ascii_lowercase:
            yield start + letter + end
            yield start + letter + end[1:]


def _near(word: str, vectors: WordVectors) -> list[str]:
    near = {other for other in _one_edit(word) if vectors.is_listed(other)}
    return sorted((other for other in near if not is_unfit(other)), key=vectors.rows.__getitem__)


def likely_meant(word: str, vectors: WordVectors) -> list[str]:
    """The words that this one, which has a vector, is probably a mistake for."""
    row = vectors.rows[word]
    if len(word) < _SHORTEST or not word.isalpha() or not _RARE < row < len(vectors.matrix):
        return []
    if vectors.is_listed(word):
        return []
    near = [other for other in _near(word, vectors) if _TIMES_COMMONER * vectors.rows[other] < row]
    if not near:
        return []
    directions = unit(vectors.features([word, *near]))
    ranked = sorted(zip((directions[1:] @ directions[0]).tolist(), near, strict=True), reverse=True)
    return [other for cosine, other in ranked if cosine > _LEAST_COSINE][:3]


def parts_of(word: str, vectors: WordVectors) -> tuple[str, str] | None:
    """The two common words that an unknown one is made of, unless it looks like a mistake for one word."""
    cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
    rarities = {
        parts: max(vectors.rows[part] for part in parts)
        for parts in ((word[:cut], word[cut:]) for cut in cuts)
        if all(vectors.is_listed(part) for part in parts)
    }
    best = min(rarities, key=rarities.__getitem__, default=None)
    return best if best and rarities[best] < _COMMON_PART and not _near(word, vectors) else None
