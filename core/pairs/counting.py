"""Counts (a, b, pattern) triples over a corpus of any size, in memory that does not grow with it.

Each shard's links are spilled to disk, grouped by a hash of their pair. Each group is then
tallied alone, and becomes one part of the triples.
"""

import io
import shutil
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from relata.core.errors import UserError
from relata.core.io.exports import writing_whole
from relata.core.pairs.links import Forest, Links, find_links, forest_of
from relata.core.pairs.seen import SeenPairs, pair_hashes, pair_keys
from relata.core.pairs.triples import Triples, TripleStore
from relata.core.pairs.wording import Describer, usual_wording
from relata.core.patterns import Pattern
from relata.core.progress import Progress
from relata.core.workers import Mapper, on_threads

_FIELD_BITS = 21
_NO_PATTERN = (1 << _FIELD_BITS) - 1  # a link outside the table, which still shows that its pair was seen
_LINKS_PER_PART = 12_000_000
_CANDIDATES_PER_PATTERN = 8
_WORDING_SAMPLES = 16
_WORDING_SHARDS = 8


def _linked(vocabulary: Mapping[str, int], shard: bytes) -> tuple[pl.DataFrame, Forest, Links]:
    tokens = pl.read_parquet(io.BytesIO(shard))
    forest = forest_of(tokens, vocabulary)
    return tokens, forest, find_links(forest)


def _tally(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`np.unique` with counts, sorting in place to halve the memory."""
    values.sort()
    is_first = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=is_first[1:])
    starts = np.flatnonzero(is_first)
    return values[starts], np.diff(starts, append=len(values)).astype(np.int32)


def _positions(table: np.ndarray, keys: np.ndarray) -> np.ndarray:
    found = pl.Series(keys).replace_strict(table, np.arange(len(table)), default=_NO_PATTERN, return_dtype=pl.Int64)
    return found.to_numpy()


def _key_counts(vocabulary: Mapping[str, int], shard: bytes) -> tuple[np.ndarray, np.ndarray]:
    return _tally(_linked(vocabulary, shard)[2].key)


def _commonest_keys(counted: Iterator[tuple[np.ndarray, np.ndarray]], size: int) -> tuple[np.ndarray, int]:
    """With the number of links. Only likely candidates are tallied across shards."""
    tally, links = pl.DataFrame(schema={"key": pl.Int64, "count": pl.Int64}), 0
    for keys, counts in counted:
        links += int(counts.sum())
        tally = pl.concat([tally, pl.DataFrame({"key": keys, "count": counts}, tally.schema)])
        tally = tally.group_by("key").sum().top_k(size * _CANDIDATES_PER_PATTERN, by=["count", "key"])
    return tally.sort("count", "key", descending=True)["key"].head(size).to_numpy(), links


def _grouped_links(vocabulary: Mapping[str, int], table: np.ndarray, parts: int, shard: bytes) -> np.ndarray:
    """Where each part's links start and end in this array, and then the links, each packed in one integer."""
    _, forest, links = _linked(vocabulary, shard)
    a, b = forest.word[links.left], forest.word[links.right]
    part = (pair_hashes(a, b) // 100 % parts).astype(np.uint16)
    packed = (a << 2 * _FIELD_BITS) | (b << _FIELD_BITS) | _positions(table, links.key)
    bounds = parts + 1 + np.append(0, np.bincount(part, minlength=parts).cumsum())
    return np.concatenate([bounds, packed[np.argsort(part, kind="stable")]])


def _part(spills: Sequence[Path], number: int) -> tuple[Triples, np.ndarray]:
    """The part's triples, and the keys of all its pairs."""

    def links(spill: Path) -> np.ndarray:
        stored = np.load(spill, mmap_mode="r")
        return np.array(stored[stored[number] : stored[number + 1]])

    distinct, counts = _tally(np.concatenate([links(spill) for spill in spills]))
    a, b, pattern = (((distinct >> shift * _FIELD_BITS) & _NO_PATTERN).astype(np.int32) for shift in (2, 1, 0))
    return Triples(a, b, pattern, counts).where(pattern != _NO_PATTERN), _tally(pair_keys(a, b))[0]


def _patterns_in(spill: Path) -> set[int]:
    stored = np.load(spill, mmap_mode="r")
    return set(pl.Series(stored[stored[0] :] & _NO_PATTERN).unique()) - {_NO_PATTERN}


def _wordings(spills: Mapping[Path, Path], vocabulary: Mapping[str, int], table: np.ndarray) -> list[Pattern]:
    """From a few instances in each of a few shards, so that no one article decides."""
    samples: dict[int, list[tuple[Pattern, bool]]] = defaultdict(list)
    rng, each = np.random.default_rng(0), _WORDING_SAMPLES // min(len(spills), _WORDING_SHARDS)
    for read, spill in enumerate(Progress(rng.permutation(np.array(list(spills))), desc="Wording the patterns")):
        if read >= _WORDING_SHARDS and (len(samples) == len(table) or _patterns_in(spill) <= samples.keys()):
            continue
        tokens, forest, links = _linked(vocabulary, spills[spill].read_bytes())
        found = pl.DataFrame({"position": _positions(table, links.key)}).with_row_index("link")
        found = found.filter(~pl.col("position").is_in([_NO_PATTERN, *(samples if read >= _WORDING_SHARDS else ())]))
        chosen = found[rng.permutation(len(found))].filter(pl.int_range(pl.len()).over("position") < each)
        describer = Describer(tokens, forest, links)
        for link, position in chosen.iter_rows():
            samples[position].append((describer.pattern(link), describer.is_plain(link)))
    return [usual_wording(samples[position]) for position in range(len(table))]


def count_triples(
    shards: Sequence[Path], vocabulary: Mapping[str, int], table_size: int, folder: Path, mapper: Mapper = on_threads
) -> dict[str, int]:
    """Write a `TripleStore` and its `SeenPairs` into `folder`, and return their sizes. A killed run carries on."""
    work = folder / "counting"
    work.mkdir(exist_ok=True)
    if not (work / "table.npz").exists():
        counted = mapper(partial(_key_counts, vocabulary), (shard.read_bytes() for shard in shards))
        table, links = _commonest_keys(iter(Progress(counted, total=len(shards), desc="Choosing patterns")), table_size)
        if not links:
            raise UserError("No sentence of the corpus links two known words. Check its language, or add more text.")
        with writing_whole(work / "table.npz") as file:
            np.savez(file, table=table, parts=-(-links // _LINKS_PER_PART))
    with np.load(work / "table.npz") as stored:
        table, parts = stored["table"], int(stored["parts"])

    spills = {work / f"{number}.npy": shard for number, shard in enumerate(shards)}
    missing = [spill for spill in spills if not spill.exists()]
    grouped = mapper(partial(_grouped_links, vocabulary, table, parts), (spills[s].read_bytes() for s in missing))
    for spill, packed in zip(Progress(missing, desc="Counting triples"), grouped, strict=True):
        with writing_whole(spill) as file:
            np.save(file, packed)

    sizes = dict.fromkeys(("triples", "distinct_triples", "pairs"), 0)
    for number in Progress(range(parts), desc="Adding up"):
        triples, seen = _part(list(spills), number)
        TripleStore.write_part(folder, number, triples)
        np.save(work / f"seen-{number}.npy", seen)
        for name, size in zip(sizes, (triples.count.sum(), len(triples.a), len(seen)), strict=True):
            sizes[name] += int(size)
    SeenPairs.write(folder, [work / f"seen-{number}.npy" for number in range(parts)], list(vocabulary))
    TripleStore.write_patterns(folder, _wordings(spills, vocabulary, table))
    shutil.rmtree(work)
    return sizes
