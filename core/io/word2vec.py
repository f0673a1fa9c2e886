"""Reads users' own word vectors."""

import gzip
import re
import unicodedata
from pathlib import Path

import numpy as np
from relata.core.errors import UserError
from relata.core.progress import Progress
from relata.core.vectors import WordVectors, unit

MOST_VECTORS = 1_000_000  # such files list the commonest first


def read_word2vec(path: Path) -> WordVectors:
    """A text file with a word and its numbers on each line, as chiVe, fastText and GloVe publish. It may be gzipped."""
    rows: dict[str, np.ndarray] = {}
    dim = 0
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
            for number, line in enumerate(Progress(file, desc=f"Reading {path.name}"), 1):
                fields = re.split("[ \t]", line.strip(" \t\n")) if "\t" in line else line.strip(" \n").split(" ")
                if fields == [""] or (not rows and len(fields) == 2 and "".join(fields).isdigit()):
                    continue
                dim = dim or len(fields) - 1
                try:
                    vector = np.array(fields[-dim:], np.float32)
                except ValueError:
                    vector = np.array([np.nan])
                if len(fields) <= dim or not dim or not np.isfinite(vector).all():
                    raise UserError(
                        f"{path.name}, line {number}, is not a word followed by {dim or 'its'} numbers. Give "
                        "word2vec's text format."
                    )
                rows.setdefault(
                    unicodedata.normalize("NFKC", "_".join(fields[:-dim])).lower(), unit(vector).astype(np.float16)
                )
                if len(rows) == MOST_VECTORS:
                    break
    except (UnicodeDecodeError, gzip.BadGzipFile, EOFError):
        raise UserError(
            f"{path.name} is not whole UTF-8 text. Give word2vec's text format, not its binary one."
        ) from None
    if not rows:
        raise UserError(f"{path.name} has no vectors in it. Give word2vec's text format.")
    return WordVectors(list(rows), np.stack(list(rows.values())))
