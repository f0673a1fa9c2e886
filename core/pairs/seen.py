"""An exact record of which pairs a corpus linked, and which of them are kept out of training."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

_ROW_BITS = 21
_KEYS_PER_GROUP = 1 << 17  # a look-up decompresses one group of each part


def pair_keys(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """One integer for each unordered pair of word numbers."""
    return (np.minimum(a, b).astype(np.int64) << _ROW_BITS) | np.maximum(a, b)


def pair_hashes(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """32 well-mixed bits for each unordered pair."""
    return (pair_keys(a, b).astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(32)


def is_held_out(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """A fixed 1% of all pairs of vocabulary rows, in both orders."""
    return pair_hashes(a, b) % 100 == 0


class SeenPairs:
    """Sorted pair keys, delta coded. Numbering words by frequency brings it to five bits a pair."""

    FILES = ("seen-pairs.parquet", "seen-words.parquet")

    def __init__(self, folder: Path) -> None:
        self._pairs = folder / self.FILES[0]
        self._numbers = {word: n for n, word in enumerate(pl.read_parquet(folder / self.FILES[1], glob=False)["word"])}

    def contains(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        numbers = np.array([[self._numbers.get(word, -1) for word in pair] for pair in pairs]).reshape(-1, 2)
        keys = pair_keys(*numbers.T)  # negative for an unknown word
        key = pl.col("key")
        wanted = key == int(keys[0]) if len(keys) == 1 else key.is_in(keys.tolist())
        return np.isin(keys, pl.scan_parquet(self._pairs, glob=False).filter(wanted).collect()["key"])

    @classmethod
    def write(cls, folder: Path, parts: Sequence[Path], vocabulary: Sequence[str]) -> None:
        """Each part is a .npy file of distinct `pair_keys` of vocabulary rows."""
        import pyarrow as pa
        import pyarrow.parquet as pq

        def sides(part: Path) -> tuple[np.ndarray, np.ndarray]:
            return np.divmod(np.load(part), 1 << _ROW_BITS)

        partners = np.zeros(len(vocabulary), np.int64)
        for part in parts:
            partners += np.bincount(np.concatenate(sides(part)), minlength=len(vocabulary))
        order = np.argsort(-partners, kind="stable")
        number = np.argsort(order).astype(np.int32)
        coding = {"use_dictionary": False, "column_encoding": "DELTA_BINARY_PACKED", "compression": "zstd"}
        with pq.ParquetWriter(folder / cls.FILES[0], pa.schema({"key": pa.int64()}), **coding) as writer:
            for a, b in map(sides, parts):
                writer.write_table(pa.table({"key": np.sort(pair_keys(number[a], number[b]))}), _KEYS_PER_GROUP)
        words = [vocabulary[row] for row in order[: np.count_nonzero(partners)]]
        pl.DataFrame({"word": words}, {"word": pl.String}).write_parquet(folder / cls.FILES[1])
