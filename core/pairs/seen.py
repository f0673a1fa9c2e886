"""An exact record of which pairs a corpus linked, and which of them are kept out of training."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

_ROW_BITS = 21
_KEYS_PER_GROUP = 1 << 17  # a look-up decompresses one group


def pair_keys(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """One integer for each unordered pair of word numbers."""
    return (np.minimum(a, b).astype(np.int64) << _ROW_BITS) | np.maximum(a, b)


def is_held_out(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """A fixed 1% of all pairs of vocabulary rows, in both orders."""
    scrambled = pair_keys(a, b).astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    return (scrambled >> np.uint64(32)) % np.uint64(100) == 0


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
    def write(cls, folder: Path, keys: np.ndarray, vocabulary: Sequence[str]) -> None:
        """`keys` are the distinct `pair_keys` of vocabulary rows."""
        import pyarrow as pa
        import pyarrow.parquet as pq

        a, b = keys >> _ROW_BITS, keys % (1 << _ROW_BITS)
        partners = np.bincount(a, minlength=len(vocabulary)) + np.bincount(b, minlength=len(vocabulary))
        order = np.argsort(-partners, kind="stable")
        number = np.argsort(order).astype(np.int32)
        pq.write_table(
            pa.table({"key": np.sort(pair_keys(number[a], number[b]))}),
            folder / cls.FILES[0],
            row_group_size=_KEYS_PER_GROUP,
            use_dictionary=False,
            column_encoding="DELTA_BINARY_PACKED",
            compression="zstd",
        )
        words = [vocabulary[row] for row in order[: np.count_nonzero(partners)]]
        pl.DataFrame({"word": words}, {"word": pl.String}).write_parquet(folder / cls.FILES[1])
