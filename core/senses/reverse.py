"""The words that a description fits, from its vector in the space of the glosses."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import polars as pl
from relata.core.senses.gloss_vectors import GlossVectors
from relata.core.vectors import WordVectors, top_k, unit

SHORTLIST = 150

_RARITY_COST = 0.02  # in cosine, for the shortlist


class Ranker(NamedTuple):
    to_words: np.ndarray  # takes a description's vector to where its word's own vector should lie
    weights: np.ndarray  # of `Headwords.evidence`'s columns


@dataclass(frozen=True, eq=False)
class Headwords:
    lexemes: pl.DataFrame  # word, key (as the vectors would have it), synset, gloss
    rows: np.ndarray  # of each one's synset among the gloss vectors
    rarities: np.ndarray  # (lexemes, 3): of the word, of the sense among its own, and of the word among the synset's
    glosses: GlossVectors
    vectors: WordVectors
    tokens: Callable[[str], list[str]]

    @classmethod
    def of(
        cls, lexemes: pl.DataFrame, glosses: GlossVectors, vectors: WordVectors, tokens: Callable[[str], list[str]]
    ) -> Self:
        """`lexemes` also has `rarity`, the sense's, and `member`, the word's place in its synset."""
        lexemes = lexemes.filter(pl.col("synset").is_in(glosses.synsets))
        ranks = np.array([vectors.rows.get(key, len(vectors.words) // 3) for key in lexemes["key"]])
        rarities = np.log1p([ranks / 3000, lexemes["rarity"].to_numpy(), lexemes["member"].to_numpy()], dtype="f").T
        rows = np.array([glosses.rows[synset] for synset in lexemes["synset"]], np.int64)
        return cls(lexemes.select("word", "key", "synset", "gloss"), rows, rarities, glosses, vectors, tokens)

    def directions(self, keys: Iterable[str]) -> np.ndarray:
        """Zeros for a word without a vector."""
        keys = list(keys)
        rows = [row for row, key in enumerate(keys) if self.vectors.covers([key])]
        found = np.zeros((len(keys), self.vectors.dim), np.float32)
        found[rows] = unit(self.vectors.features(keys[row] for row in rows))
        return found

    def evidence(
        self, text: str, vector: np.ndarray, to_words: np.ndarray, size: int
    ) -> tuple[pl.DataFrame, np.ndarray]:
        """The likeliest lexemes, and a row for each of what speaks for it."""
        cosines, tokens = self.glosses.cosines(vector)[self.rows], set(self.tokens(text))
        best = top_k(cosines - _RARITY_COST * self.rarities[:, :2].sum(axis=1), size)
        found, rarities = self.lexemes[best], self.rarities[best] / 10
        own, typed = self.directions(found["key"]), self.directions(sorted(tokens))
        facts = [
            (
                key in tokens,
                " " in key,
                any(token in key for token in tokens if len(token) > 2 or not token.isascii()),
                len(tokens.intersection(self.tokens(gloss))) / max(len(tokens), 1),
                synset.endswith("v") == text.lower().startswith("to "),
                key not in self.vectors,
            )
            for _, key, synset, gloss in found.iter_rows()
        ]
        nearness = own @ unit(vector @ to_words), own @ unit(typed.sum(axis=0)), (own @ typed.T).max(axis=1, initial=0)
        columns = cosines[best], *nearness, rarities, 4 * rarities[:, 0] ** 2, np.array(facts, np.float32) / 10
        return found, np.column_stack(columns)

    def ranked(self, text: str, vector: np.ndarray, ranker: Ranker, least: int) -> pl.DataFrame:
        """Columns label, score, gloss and synset: each word once, in the sense that fits best, with its share."""
        found, evidence = self.evidence(text, vector, ranker.to_words, max(SHORTLIST, 3 * least))
        odds = np.exp((logits := evidence @ ranker.weights) - logits.max())
        best_first = found.with_columns(score=odds / odds.sum()).sort("score", descending=True)
        words = best_first.group_by("key", maintain_order=True).agg(pl.exclude("score").first(), pl.col("score").sum())
        return words.sort("score", descending=True).select(pl.col("word").alias("label"), "score", "gloss", "synset")
