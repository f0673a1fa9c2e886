"""Reads users' own word vectors."""

import gzip
import math
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile
from pathlib import Path

import numpy as np
from relata.core.errors import UserError
from relata.core.progress import Progress
from relata.core.vectors import WordVectors

MOST_VECTORS = 1_000_000  # such files list the commonest first

_SAMPLE = 100  # lines that settle the dimension
_ENOUGH_TO_REFUSE = 1000  # odd lines, so that a binary file is not read to its end
_NAMED_LINES = 5
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_REMEDY = "Give word2vec's text format in UTF-8, not its binary one."

_Line = tuple[int, list[str]]  # its number and its fields


def read_word2vec(path: Path) -> tuple[WordVectors, list[str]]:
    """The vectors of a text file such as chiVe, fastText and GloVe publish, and notes on what was left out.

    Each line has a word and its numbers. The file may be gzipped.
    """
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig", errors="surrogateescape") as file:
            return _read(path.name, _lines(Progress(file, desc=f"Reading {path.name}")))
    except gzip.BadGzipFile, EOFError, zlib.error:
        raise UserError(f"{path.name} is not a whole gzip file. Get a whole copy of it.") from None


def _lines(file: Iterable[str]) -> Iterator[_Line]:
    for number, line in enumerate(file, 1):
        # A bare split() would also cut at the no-break and full-width spaces inside words.
        fields = line.replace("\t", " ").strip(" \n").split(" ")
        if not all(fields):
            fields = list(filter(None, fields))
        if fields:
            yield number, fields


def _read(name: str, lines: Iterator[_Line]) -> tuple[WordVectors, list[str]]:
    start = list(islice(lines, _SAMPLE))
    declared_words, declared_dim = 0, 0
    if start and (header := re.fullmatch(r"(\d{1,12}) (\d{1,12})", " ".join(start[0][1]))):
        declared_words, declared_dim = map(int, header.groups())
        del start[0]
    if not start:
        raise UserError(f"{name} has no vectors in it. Give word2vec's text format.")
    dim = _dimension(start, declared_dim)

    rows: dict[str, np.ndarray] = {}
    sound = 0
    odd: list[int] = []
    lines = chain(start, lines)
    for number, fields in lines:
        if entry := _entry(fields, dim):
            rows.setdefault(*entry)
            sound += 1
        else:
            odd.append(number)
        if len(rows) == MOST_VECTORS or len(odd) > sound + _ENOUGH_TO_REFUSE:
            break

    expected = f"a word followed by {dim or 'its'} numbers"
    if len(odd) >= sound:
        raise UserError(f"{name}, line {odd[0]}, is not {expected}, nor are half or more of its lines. {_REMEDY}")
    notes = [_skipped_note(name, odd, expected)] if odd else []
    found = sound + len(odd)
    if len(rows) == MOST_VECTORS:
        if next(lines, None):
            notes.append(f"Read only the first {MOST_VECTORS:,} words of {name}.")
    elif found < declared_words:
        notes.append(f"{name} has only {found:,} of the {declared_words:,} words that it declares. Is it cut short?")
    return WordVectors(list(rows), np.stack(list(rows.values()))), notes


def _dimension(lines: list[_Line], declared: int) -> int:
    """The header's if a line bears it out, or else the count of numbers that most lines end in."""
    counts = Counter(len(list(takewhile(_NUMBER.fullmatch, reversed(fields[1:])))) for _, fields in lines)
    del counts[0]
    if declared in counts:
        return declared
    return max(counts, key=counts.__getitem__, default=0)


def _entry(fields: list[str], dim: int) -> tuple[str, np.ndarray] | None:
    """A line's word and its vector, or None for an odd line."""
    words = fields[:-dim]
    has_extra_number = len(words) > 1 and _NUMBER.fullmatch(words[-1])
    word = unicodedata.normalize("NFKC", "_".join(words)).lower()
    if has_extra_number or not word.strip() or _NOT_TEXT.search(word):
        return None
    try:
        vector = np.array(fields[-dim:], np.float32)
    except ValueError:
        return None
    length = math.sqrt(vector.dot(vector))  # much quicker than unit() for a single row
    return (word, (vector / (length or 1)).astype(np.float16)) if math.isfinite(length) else None


def _skipped_note(name: str, odd: list[int], expected: str) -> str:
    if len(odd) == 1:
        return f"Skipped 1 line of {name} that is not {expected}: line {odd[0]}."
    named = ", ".join(map(str, odd[:_NAMED_LINES]))
    if len(odd) > _NAMED_LINES:
        named += " and others"
    return f"Skipped {len(odd):,} lines of {name} that are not {expected}: lines {named}."
