"""Reads users' tables of words: text with any usual separator, or .xlsx."""

import csv
import io
import re
import zipfile
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Literal

from relata.core.errors import UserError
from relata.core.io.encodings import read_text
from relata.core.text import normalise

MOST_ROWS = 1_000_000
MOST_BYTES = 100_000_000

_HEAD = 20  # rows searched for the separator and the header
_WORD_COLUMN = r"(?:word|term|lemma|item|concept|w|単語)"
_HEADINGS = [
    re.compile(rf"{_WORD_COLUMN}[1ax]|(?:first|left|source){_WORD_COLUMN}?|[ax]|concept|words?|terms?|lemmas?|単語"),
    re.compile(rf"{_WORD_COLUMN}[2by]|(?:second|right|target){_WORD_COLUMN}?|[by]|relatum"),
]
_FAULTY_NUMBER = re.compile(r"(?i)nan|-?inf|n/?a|null|none|#.+|\W+|.*\d[.,]\d.*")  # data gone wrong, not a heading
# Each of these is also a pair that someone might ask about.
_PLAIN_WORD_HEADINGS = {("first", "second"), ("left", "right"), ("source", "target")}


@dataclass(frozen=True)
class Table:
    name: str
    rows: list[list[str]]  # all of one width
    lines: list[int]  # where each row is in the file
    header: list[str] | None
    word_columns: list[int]
    separator: str
    notes: list[str] = field(default_factory=list)

    @property
    def other_columns(self) -> list[int]:
        return [column for column in range(len(self.rows[0])) if column not in self.word_columns]

    def column(self, position: int) -> list[str]:
        return [row[position] for row in self.rows]

    def words(self) -> list[tuple[str, ...]]:
        return list(zip(*map(self.column, self.word_columns), strict=True))

    def named(self, pattern: str) -> list[int]:
        """The other columns whose headings match, ignoring case and punctuation."""
        return [c for c in self.other_columns if self.header and re.fullmatch(pattern, _heading(self.header[c]))]

    def error(self, row: int, cause: str) -> UserError:
        return UserError(f"{self.name}, row {self.lines[row]}: {cause}")


def read_table_file(path: Path, words: int, header: bool | None = None) -> Table:
    try:
        with path.open("rb") as file:
            return read_table(path.name, file.read(MOST_BYTES + 1), words, header)
    except OSError as error:
        raise UserError(f"{path} cannot be read ({error.strerror}). Check the path.") from None


def read_table(name: str, data: bytes, words: int, header: bool | None = None) -> Table:
    """A table with `words` columns of words. They are the first ones, unless a header says otherwise."""
    if len(data) > MOST_BYTES:
        raise UserError(f"{name} is over {MOST_BYTES // 10**6} MB. Split it into smaller files.")
    cells, separator = (
        (_sheet_rows(name, data), ",") if data.startswith(b"PK\x03\x04") else _text_rows(name, data, words)
    )
    _check_length(name, len(cells))
    numbered = [(line, [cell.strip() for cell in row]) for line, row in cells if any(map(str.strip, row))]
    used = sorted({column for _, row in numbered for column, cell in enumerate(row) if cell})
    if len(used) < words:
        raise UserError(
            f"{name} needs {'two columns' if words == 2 else 'a column'} of words. Put each word in a cell of its own."
        )
    lines = [line for line, _ in numbered]
    rows = [[row[column] if column < len(row) else "" for column in used] for _, row in numbered]

    start, columns, has_header = _layout(name, rows, lines, words, header)
    notes = [f"Skipped row {line} as a title." for line in lines[:start]]
    headings = rows[start] if has_header else None
    if headings:
        notes.append(f"Read row {lines[start]} as the header.")
    start += has_header
    if start == len(rows):
        raise UserError(f"{name} has a header but no rows. Add words under it.")
    return Table(name, rows[start:], lines[start:], headings, columns, separator, notes)


def _check_length(name: str, rows: int) -> None:
    if rows > MOST_ROWS + _HEAD:
        raise UserError(f"{name} has over {MOST_ROWS:,} rows. Split it into smaller files.")


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.casefold())


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+−]?[\d.,]*\d[.,]?(?:[eE][-+]?\d+)?", normalise(cell)))


def _layout(
    name: str, rows: list[list[str]], lines: list[int], words: int, header: bool | None
) -> tuple[int, list[int], bool]:
    """The first row after any title, the columns of words, and whether that row is a header."""
    filled = [sum(map(bool, row)) for row in rows[:_HEAD]]
    start = (
        next((position for position, count in enumerate(filled) if count >= min(2, max(filled))), 0) if words > 1 else 0
    )
    # A title may have a separator in it, so a header is looked for a little further down too.
    for position in range(start, min(start + 4, len(rows)) if header is not False else 0):
        headings = [_heading(cell) for cell in rows[position]]
        matches = [
            [c for c, heading in enumerate(headings) if pattern.fullmatch(heading)] for pattern in _HEADINGS[:words]
        ]
        if not all(matches):
            continue
        columns = [found[0] for found in matches]
        names = tuple(headings[column] for column in columns)
        could_be_words = names in _PLAIN_WORD_HEADINGS or (words == 1 and max(filled) == 1)
        if any(map(is_number, rows[position])) or (
            could_be_words and position > start and not _is_title(rows[:position])
        ):
            continue
        if names in _PLAIN_WORD_HEADINGS and header is None and not _heads_numbers(rows[position:]):
            raise UserError(
                f"{name}, row {lines[position]}: {' and '.join(names)} could be a header or a pair. "
                "Head the columns word1 and word2."
            )
        return position, columns, True
    body = rows[start + 1 : start + _HEAD] or rows[start:]
    texts = [c for c in range(len(rows[0])) if not all(is_number(row[c]) or not row[c] for row in body)]
    columns = texts[:words] if len(texts) >= words else list(range(words))
    return start, columns, _heads_numbers(rows[start:]) if header is None else header


def _is_title(rows: list[list[str]]) -> bool:
    return all(sum(map(bool, row)) == 1 and len(" ".join(row).split()) > 2 for row in rows)


def _heads_numbers(rows: list[list[str]]) -> bool:
    """Whether the first row has text above a column of numbers."""
    columns = zip(*rows[:_HEAD], strict=True)
    return len(rows) > 1 and any(
        top and not is_number(top) and not _FAULTY_NUMBER.fullmatch(top) and all(map(is_number, rest))
        for top, *rest in columns
    )


def _text_rows(name: str, data: bytes, words: int) -> tuple[list[tuple[int, list[str]]], str]:
    decoded = read_text(data)
    text = str(decoded).lstrip("\ufeff")
    if decoded is None or "\0" in text:
        raise UserError(f"{name} is neither text nor .xlsx. Save it as CSV or as an Excel workbook.")
    lines = re.split(r"\r\n|\r|\n", text, maxsplit=MOST_ROWS + _HEAD)
    _check_length(name, len(lines))
    if declared := re.fullmatch(r"sep=(.)", lines[0]):  # Excel's hint
        separator, lines[0] = declared[1], ""
    else:
        separator = _separator(list(islice(filter(str.strip, lines), _HEAD)), words)
    lines = [
        "" if line.startswith(("# ", "```")) and separator not in line.strip(separator) else line + "\n"
        for line in lines
    ]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, quoting=_quoting(lines, separator))
    try:
        return [(reader.line_num, row) for row in reader], separator
    except csv.Error:
        raise UserError(
            f"{name}, row {reader.line_num}: a cell is too long, or a quotation mark is not closed."
        ) from None


def _quoting(lines: list[str], separator: str) -> Literal[0, 3]:
    """A stray quotation mark must not swallow the rows after it."""
    try:
        for _ in csv.reader(
            (line for line in lines if '"' in line), delimiter=separator, skipinitialspace=True, strict=True
        ):
            pass
    except csv.Error:
        return csv.QUOTE_NONE
    return csv.QUOTE_MINIMAL


def _separator(lines: list[str], words: int) -> str:
    """The mark that splits the most rows. Colons and spaces count only where no usual mark does."""
    lines = [re.sub(r'"[^"]*"', "", line).strip(" ") for line in lines]
    lines = [
        re.sub(r"([\s;|]-?\d+),(\d+)(?!\S*,)|(;-?\d+),(\d+)", r"\1\2\3\4", line) for line in lines
    ]  # decimal commas
    splits = {mark: sum(mark in line for line in lines) for mark in "\t;|,: "}
    usual = max("\t;|,", key=splits.__getitem__)
    return next((mark for mark in usual + ": " * (words > 1) if splits[mark] > len(lines) / 2), usual)


def _sheet_rows(name: str, data: bytes) -> list[tuple[int, list[str]]]:
    import openpyxl

    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > 5 * MOST_BYTES:
            raise UserError(f"{name} unpacks to over {5 * MOST_BYTES // 10**6} MB. Split it into smaller files.")
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # some programs write wrong ones
            values = islice(sheet.iter_rows(values_only=True), MOST_ROWS + _HEAD + 1)
            rows = [(line, ["" if v is None else str(v) for v in row]) for line, row in enumerate(values, 1)]
            if any(any(row) for _, row in rows):
                return rows
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError, ValueError):
        raise UserError(f"{name} is not a readable Excel workbook. Save it as .xlsx or CSV.") from None
    return []
