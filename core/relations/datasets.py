"""K&H+N, BLESS, ROOT09 and EVALution, and splits of them in which no word is shared."""

import zlib
from pathlib import Path

import numpy as np
import polars as pl

DATASETS = {"K&H+N": "KHN", "BLESS": "BLESS", "ROOT09": "ROOT09", "EVALution": "EVALution"}
PARTS = ("train", "val", "test")

_LABELS = {
    **dict.fromkeys(("hypo", "hyper", "isa"), "hypernym"),
    **dict.fromkeys(("sibl", "coord"), "co-hyponym"),
    **dict.fromkeys(("mero", "hasa"), "meronym"),
    **dict.fromkeys(("false", "random"), "unrelated"),
    **dict.fromkeys(("attri", "hasproperty"), "attribute"),
    "madeof": "substance",
    "partof": "holonym",
}


def common_label(label: str) -> str:
    """
    >>> common_label("IsA"), common_label("Synonym")
    ('hypernym', 'synonym')
    """
    return _LABELS.get(label.lower(), label.lower())


def read_dataset(folder: Path, name: str) -> pl.DataFrame:
    """Columns a, b, label and part, with every set's labels under the same names."""
    lines = (
        (part, line)
        for part in PARTS
        for line in (folder / DATASETS[name] / f"{part}.tsv").read_text(encoding="utf-8").splitlines()
    )
    rows = [(a, b, common_label(label), part) for part, line in lines for a, b, label in [line.lower().split("\t")]]
    return pl.DataFrame(rows, ["a", "b", "label", "part"], orient="row")


def class_numbers(data: pl.DataFrame) -> np.ndarray:
    """Each row's label, as its place in alphabetical order."""
    return data["label"].rank("dense").to_numpy().astype(np.int64) - 1


def part_of_word(word: str) -> str:
    """A fixed 62% of all words are for training, 15% for dev and 23% for testing."""
    lot = zlib.crc32(word.encode()) % 100
    if lot < 62:
        return "train"
    return "val" if lot < 77 else "test"


def split_by_word(pairs: pl.DataFrame) -> pl.DataFrame:
    """The pairs whose two words fall in the same part, so that memorising words cannot help."""
    first, second = (pl.Series([part_of_word(word) for word in pairs[side]], dtype=pl.String) for side in "ab")
    return pairs.with_columns(part=first).filter(first == second).unique(["a", "b", "label"], maintain_order=True)
