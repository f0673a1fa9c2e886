"""Word vectors, and the exact nearest-neighbour search that every subject shares."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

TERMS_FILE = "terms.npz"

_WORDS_FOR_CENTRE = 50_000


def unit(vectors: np.ndarray) -> np.ndarray:
    """Rows scaled to length 1. A zero row stays zero."""
    vectors = np.asarray(vectors, dtype=np.float32)
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def top_k(scores: np.ndarray, k: int) -> np.ndarray:
    """Positions of the `k` highest scores, best first. A score of -inf rules a position out."""
    best = np.argpartition(scores, -k)[-k:] if k < len(scores) else np.arange(len(scores))
    best = best[np.lexsort((best, -scores[best]))]
    return best[scores[best] > -np.inf]


@dataclass(frozen=True, eq=False)
class WordVectors:
    """One vector for each word, commonest words first.

    `lemmas` maps an inflected form to its dictionary form, and `headwords` holds the
    rows of the words that a dictionary lists.
    """

    words: Sequence[str]
    matrix: np.ndarray
    lemmas: dict[str, str] = field(default_factory=dict)
    headwords: Sequence[int] = ()
    participles: dict[str, dict[str, str]] = field(default_factory=dict)  # {"go": {"ing": "going", "ed": "gone"}}
    lang: str = "en"
    centre: Sequence[float] = ()  # if not that of the commonest words, since models were trained with another
    terms: np.ndarray | None = None  # the vectors of the words after those of `matrix`, which stays mapped from disk

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def _dictionary(self) -> frozenset[str]:
        return frozenset(self.words[row] for row in self.headwords)

    def is_own_term(self, word: str) -> bool:
        """Whether its vector comes from the user's corpus."""
        return self.rows.get(word, 0) >= len(self.matrix)

    def has_heard_of(self, word: str) -> bool:
        """Whether it can make a good vector for a word that it does not list."""
        return False

    def is_listed(self, word: str) -> bool:
        """Whether it is a headword, or an inflection of one."""
        return self.lemmas.get(word, word) in self._dictionary

    @cached_property
    def common_directions(self) -> np.ndarray:
        return unit(self.matrix[:_WORDS_FOR_CENTRE])

    @cached_property
    def mean_direction(self) -> np.ndarray:
        return np.array(self.centre, np.float32) if self.centre else unit(self.matrix[:_WORDS_FOR_CENTRE]).mean(axis=0)

    @property
    def dim(self) -> int:
        return int(self.matrix.shape[1])

    def __contains__(self, word: object) -> bool:
        return word in self.rows

    @cached_property
    def _inflections(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for form, lemma in self.lemmas.items():
            found[lemma].append(form)
        return found

    def spellings(self, term: str) -> list[set[str]]:
        """For each of its words, that word and its inflections."""
        return [{word, *self._inflections.get(word, ())} for word in term.split()]

    def covers(self, terms: Iterable[str]) -> bool:
        """Whether every word of every term has a vector."""
        return all(word in self.rows for term in terms for word in term.split())

    def at(self, rows: np.ndarray) -> np.ndarray:
        vectors = np.asarray(self.matrix[rows.clip(max=len(self.matrix) - 1)], dtype=np.float32)
        if self.terms is not None:
            is_term = rows >= len(self.matrix)
            vectors[is_term] = self.terms[rows[is_term] - len(self.matrix)]
        return vectors

    def vector(self, word: str) -> np.ndarray:
        return self.at(np.array([self.rows[word]]))[0]

    def raw(self, terms: Iterable[str]) -> np.ndarray:
        """A vector for each term, whose words must be known. A phrase is the mean of its words."""
        terms = list(terms)
        rows = np.array([self.rows.get(term, -1) for term in terms], dtype=np.int64)
        vectors = self.at(rows)
        for position in np.flatnonzero(rows < 0):
            parts = np.stack([self.vector(word) for word in terms[position].split()])
            vectors[position] = unit(parts).mean(axis=0) * np.linalg.norm(parts, axis=1).mean()
        return vectors

    def standardise(self, vectors: np.ndarray) -> np.ndarray:
        """Unit length, centred, then scaled to about unit variance: what the networks read."""
        return (unit(vectors) - self.mean_direction) * np.float32(self.dim**0.5)

    def unstandardise(self, directions: np.ndarray) -> np.ndarray:
        """Unit vectors that `standardise` takes to these directions."""
        directions, centre = unit(directions), self.mean_direction
        along = directions @ centre
        return centre + directions * (np.sqrt(along**2 + 1 - centre @ centre) - along)[:, None]

    def features(self, terms: Iterable[str]) -> np.ndarray:
        return self.standardise(self.raw(terms))

    def extended(self, words: Sequence[str], vectors: np.ndarray) -> Self:
        """With a corpus's own terms, which count as headwords."""
        rows = range(len(self.words), len(self.words) + len(words))
        terms = vectors if self.terms is None else np.vstack([self.terms, vectors])
        return replace(self, words=[*self.words, *words], headwords=[*self.headwords, *rows], terms=terms)

    def save_terms(self, folder: Path) -> None:
        if self.terms is not None:
            np.savez(folder / TERMS_FILE, words=np.array(self.words[len(self.matrix) :], str), vectors=self.terms)

    def with_terms_of(self, folder: Path) -> Self:
        if not (folder / TERMS_FILE).exists():
            return self
        with np.load(folder / TERMS_FILE) as stored:
            return self.extended(stored["words"].tolist(), stored["vectors"])

    def save(self, folder: Path) -> None:
        np.save(folder / "vectors.npy", self.matrix.astype(np.float16))
        vocabulary = {p.name: getattr(self, p.name) for p in fields(self) if p.name not in ("matrix", "terms")}
        vocabulary = {name: value for name, value in vocabulary.items() if name != "centre" or value}
        (folder / "vocabulary.json").write_text(json.dumps(vocabulary), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path, **more: Any) -> Self:
        vocabulary = json.loads((folder / "vocabulary.json").read_bytes())
        return cls(matrix=np.load(folder / "vectors.npy", mmap_mode="r"), **vocabulary, **more)
