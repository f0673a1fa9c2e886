"""A wordnet's words, lexemes and synsets, numbered."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import polars as pl
from relata.core.wordnet import HYPERNYMY, Wordnet
from scipy import sparse


@dataclass(frozen=True, eq=False)
class SenseGraph:
    """Only synsets that have a word. Each word's lexemes are consecutive, first sense first."""

    wordnet: Wordnet
    words: list[str]
    synsets: list[str]
    word_of: np.ndarray  # for each lexeme
    synset_of: np.ndarray

    @classmethod
    def of(cls, wordnet: Wordnet, without: Container[str] = ()) -> Self:
        lexemes = wordnet.senses.sort("word", "rank", "pos", "synset").unique(
            ["word", "synset"], keep="first", maintain_order=True
        )
        lexemes = lexemes.filter(pl.Series([word not in without for word in lexemes["word"]], dtype=pl.Boolean))
        names = [lexemes[column].unique().sort().to_list() for column in ("word", "synset")]
        word_of, synset_of = (
            lexemes[column].rank("dense").to_numpy().astype(np.int64) - 1 for column in ("word", "synset")
        )
        return cls(wordnet, names[0], names[1], word_of, synset_of)

    @cached_property
    def synset_rows(self) -> dict[str, int]:
        return {synset: row for row, synset in enumerate(self.synsets)}

    def lexeme_labels(self) -> list[str]:
        return [
            f"{self.words[w]}-{self.synsets[s]}"
            for w, s in zip(self.word_of.tolist(), self.synset_of.tolist(), strict=True)
        ]

    def membership(self, weights: np.ndarray | None = None) -> sparse.csr_array:
        """Words by synsets, with each lexeme's weight."""
        values = np.ones(len(self.word_of), np.float32) if weights is None else weights.astype(np.float32)
        return sparse.csr_array((values, (self.word_of, self.synset_of)), shape=(len(self.words), len(self.synsets)))

    def edges(self, *relations: str) -> np.ndarray:
        """Rows of (source, target)."""
        related = self.wordnet.relations.filter(pl.col("relation").is_in(relations)).select("source", "target")
        rows = self.synset_rows
        found = [
            (rows[source], rows[target]) for source, target in related.iter_rows() if source in rows and target in rows
        ]
        return np.array(found, np.int64).reshape(-1, 2)

    def related(self) -> np.ndarray:
        """The paper's relations, hypernymy and similar-to, with each pair of synsets once."""
        return np.unique(np.sort(self.edges(*HYPERNYMY, "similar"), axis=1), axis=0)

    def glosses(self) -> list[str]:
        return [self.wordnet.glosses[synset] for synset in self.synsets]
