"""Counts (a, b, pattern) triples over a corpus, one shard of tokens at a time."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl

from core.errors import UserError
from core.pairs.links import Forest, Links, find_links, forest_of
from core.pairs.patterns import Pattern
from core.pairs.seen import pair_keys
from core.pairs.wording import Describer, usual_wording
from core.progress import Progress

_FIELD_BITS = 21
_WORDING_SAMPLES = 24
_CANDIDATES_PER_PATTERN = 8
_PARTNERS_PER_WORD = 6


@dataclass(frozen=True, eq=False)
class Triples:
    """Distinct triples in sentence order: `a` stands left of `b`. Words are vocabulary rows."""

    a: np.ndarray
    b: np.ndarray
    pattern: np.ndarray
    count: np.ndarray
    patterns: list[Pattern]  # commonest first

    def where(self, keep: np.ndarray) -> Self:
        return type(self)(self.a[keep], self.b[keep], self.pattern[keep], self.count[keep], self.patterns)

    def pattern_counts(self) -> np.ndarray:
        return np.bincount(self.pattern, self.count, len(self.patterns))

    def strongest_pairs(self, size: int, words: np.ndarray) -> np.ndarray:
        """Rows (a, b) of the pairs of `words` whose count most exceeds chance, a few for each word."""
        table = pl.DataFrame({"a": self.a, "b": self.b, "count": self.count})
        pairs = table.filter(pl.col("a").is_in(words), pl.col("b").is_in(words)).group_by("a", "b").sum()
        count = pl.col("count").cast(pl.Float64)
        strength = count.log1p() * (count * count.sum() / count.sum().over("a") / count.sum().over("b")).log()
        ranked = pairs.with_columns(strength=strength).sort("strength", "a", "b", descending=True)
        ranked = ranked.unique(
            [pl.min_horizontal("a", "b").alias("low"), pl.max_horizontal("a", "b").alias("high")],
            keep="first",
            maintain_order=True,
        )
        few = [pl.int_range(pl.len()).over(side) < _PARTNERS_PER_WORD for side in "ab"]
        return ranked.filter(*few).head(size).select("a", "b").to_numpy()

    def save(self, folder: Path) -> None:
        columns = {name: getattr(self, name) for name in ("a", "b", "pattern", "count")}
        pl.DataFrame(columns).write_parquet(folder / "triples.parquet")
        (folder / "patterns.json").write_text(json.dumps([p.to_json() for p in self.patterns]))

    @classmethod
    def load(cls, folder: Path) -> Self:
        columns = {c.name: c.to_numpy() for c in pl.read_parquet(folder / "triples.parquet", glob=False)}
        patterns = json.loads((folder / "patterns.json").read_bytes())
        return cls(**columns, patterns=[Pattern.from_json(data) for data in patterns])


def linked_shards(
    shards: Sequence[Path], vocabulary: Mapping[str, int], step: str
) -> Iterator[tuple[pl.DataFrame, Forest, Links]]:
    for shard in Progress(shards, desc=step):
        tokens = pl.read_parquet(shard, glob=False)
        forest = forest_of(tokens, vocabulary)
        yield tokens, forest, find_links(forest)


def commonest_keys(shards: Sequence[Path], vocabulary: Mapping[str, int], size: int) -> np.ndarray:
    """Keys of the `size` commonest patterns. Only likely candidates are tallied across shards."""
    tally = pl.DataFrame(schema={"key": pl.Int64, "count": pl.Int64})
    for _, _, links in linked_shards(shards, vocabulary, "Choosing patterns"):
        keys, counts = np.unique(links.key, return_counts=True)
        tally = (
            pl.concat([tally, pl.DataFrame({"key": keys, "count": counts})])
            .group_by("key")
            .sum()
            .top_k(size * _CANDIDATES_PER_PATTERN, by=["count", "key"])
        )
    return tally.sort("count", "key", descending=True)["key"].head(size).to_numpy()


def positions_in(table: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Where each key is in `table`, or -1."""
    positions = pl.Series(keys).replace_strict(table, np.arange(len(table)), default=-1, return_dtype=pl.Int64)
    return positions.to_numpy()


def count_triples(shards: Sequence[Path], vocabulary: Mapping[str, int], table_size: int) -> tuple[Triples, np.ndarray]:
    """The triples of the commonest patterns, and the keys of all pairs that any pattern linked."""
    table = commonest_keys(shards, vocabulary, table_size)
    if not len(table):
        raise UserError("No sentence of the corpus links two English words. Choose a corpus of English sentences.")
    samples: dict[int, list[tuple[Pattern, bool]]] = defaultdict(list)
    packed, pairs = [], []
    for tokens, forest, links in linked_shards(shards, vocabulary, "Counting triples"):
        a, b = forest.word[links.left], forest.word[links.right]
        pattern = positions_in(table, links.key)
        pairs.append(_tally(pair_keys(a, b))[0])
        packed.append(((a << 2 * _FIELD_BITS) | (b << _FIELD_BITS) | pattern)[pattern >= 0])
        _sample_wordings(samples, Describer(tokens, forest, links), pattern, len(table), len(shards))
    seen = _tally(np.concatenate(pairs))[0]
    del pairs
    merged = np.concatenate(packed)
    del packed
    distinct, counts = _tally(merged)
    del merged
    fields = [((distinct >> shift * _FIELD_BITS) % (1 << _FIELD_BITS)).astype(np.int32) for shift in (2, 1, 0)]
    patterns = [usual_wording(samples[position]) for position in range(len(table))]
    return Triples(fields[0], fields[1], fields[2], counts, patterns), seen


def _tally(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`np.unique` with counts, sorting in place to halve the memory."""
    values.sort()
    is_first = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=is_first[1:])
    starts = np.flatnonzero(is_first)
    return values[starts], np.diff(starts, append=len(values)).astype(np.int32)


def _sample_wordings(
    samples: dict[int, list[tuple[Pattern, bool]]],
    describer: Describer,
    pattern: np.ndarray,
    table_size: int,
    shard_count: int,
) -> None:
    """Add a few of this shard's instances of each pattern, so that no one article decides."""
    room = np.array([_WORDING_SAMPLES - len(samples[position]) for position in range(table_size)])
    quota = np.minimum(room, max(2, _WORDING_SAMPLES // shard_count))
    wanted = np.flatnonzero((pattern >= 0) & (quota[pattern] > 0))
    np.random.default_rng(0).shuffle(wanted)
    instances = pl.DataFrame({"link": wanted, "pattern": pattern[wanted], "quota": quota[pattern[wanted]]})
    chosen = instances.filter(pl.int_range(pl.len()).over("pattern") < pl.col("quota"))
    for link, position, _ in chosen.iter_rows():
        samples[position].append((describer.pattern(link), describer.is_plain(link)))
