"""Counted (a, b, pattern) triples, kept on disk in parts and read one part at a time."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl
from relata.core.patterns import Pattern

_PARTNERS_PER_WORD = 6
_CANDIDATES_PER_PAIR = 20


@dataclass(frozen=True, eq=False)
class Triples:
    """Distinct triples in sentence order: `a` stands left of `b`. Words are vocabulary rows."""

    a: np.ndarray
    b: np.ndarray
    pattern: np.ndarray
    count: np.ndarray

    def where(self, keep: np.ndarray) -> Self:
        return type(self)(*(column[keep] for column in vars(self).values()))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))


@dataclass(frozen=True, eq=False)
class TripleStore:
    """Every pair lies wholly in one part, chosen by its hash, so each part is a fair sample of the corpus."""

    patterns: list[Pattern]  # commonest first
    parts: int
    part: Callable[[int], Triples]

    def __iter__(self) -> Iterator[Triples]:
        return map(self.part, range(self.parts))

    def changed(self, change: Callable[[Triples], Triples]) -> Self:
        return replace(self, part=lambda number: change(self.part(number)))

    def renumbered(self, numbers: np.ndarray, patterns: list[Pattern]) -> Self:
        """With pattern p as `numbers[p]` of another table, or left out if that is -1."""

        def renumber(triples: Triples) -> Triples:
            pattern = numbers[triples.pattern].astype(np.int32)
            return replace(triples, pattern=pattern).where(pattern >= 0)

        return replace(self.changed(renumber), patterns=patterns)

    def pattern_counts(self) -> np.ndarray:
        return np.sum([np.bincount(part.pattern, part.count, len(self.patterns)) for part in self], axis=0)

    def word_counts(self, size: int) -> np.ndarray:
        counts = np.zeros(size)
        for part in self:
            counts += np.bincount(part.a, part.count, size) + np.bincount(part.b, part.count, size)
        return counts

    def strongest_pairs(self, size: int, is_wanted: np.ndarray) -> np.ndarray:
        """Rows (a, b) of the pairs of wanted words whose count most exceeds chance, a few for each word."""
        wanted = self.changed(lambda part: part.where(is_wanted[part.a] & is_wanted[part.b]))
        totals, found = wanted.word_counts(len(is_wanted)), pl.DataFrame()
        for part in wanted:
            pairs = pl.DataFrame(vars(part)).group_by("a", "b").agg(pl.col("count").sum().cast(pl.Float64))
            a, b, count = (column.to_numpy() for column in pairs)
            strength = np.log1p(count) * np.log(2 * count * totals.sum() / totals[a] / totals[b])
            found = pl.concat([found, pairs.select("a", "b", strength=strength)], how="diagonal")
            found = found.sort("strength", "a", "b", descending=True).head(_CANDIDATES_PER_PAIR * size)
        found = found.filter(pl.concat_list("a", "b").list.sort().hash().is_first_distinct())
        few = [pl.int_range(pl.len()).over(side) < _PARTNERS_PER_WORD for side in "ab"]
        return found.filter(*few).head(size).select("a", "b").to_numpy()

    @staticmethod
    def write_part(folder: Path, number: int, triples: Triples) -> None:
        pl.DataFrame(vars(triples)).write_parquet(folder / f"triples-{number}.parquet")

    @staticmethod
    def write_patterns(folder: Path, patterns: Sequence[Pattern]) -> None:
        (folder / "patterns.json").write_text(json.dumps([pattern.to_json() for pattern in patterns]))

    @classmethod
    def load(cls, folder: Path) -> Self:
        def part(number: int) -> Triples:
            return Triples(*(c.to_numpy() for c in pl.read_parquet(folder / f"triples-{number}.parquet", glob=False)))

        patterns = [Pattern.from_json(data) for data in json.loads((folder / "patterns.json").read_bytes())]
        return cls(patterns, len(list(folder.glob("triples-*.parquet"))), part)
