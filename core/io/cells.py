"""Turns the bytes of a text file or a workbook into numbered rows of cells."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from relata.core.errors import UserError
from relata.core.io.encodings import read_text
from relata.core.text import normalise

MOST_ROWS = 1_000_000
MOST_BYTES = 100_000_000
HEAD = 20  # rows searched for the separator and the header
RULE = "a ruled line"

_MOST_LINES_IN_A_ROW = 100
_MARKS = "\t|;,，、\u3000"
_ASCII_MARKS = {"，": ",", "、": ",", "\u3000": "\t"}  # CSV writers take one byte
_NOT_CELLS = re.compile(r"(?P<comment>#+ +\w|```)|(?=.*(?:---|===))[\s|:+=-]+$")
_NUMBER = re.compile(r"[-+−]?[.,]*\d[\d.,]*(?:[eE][-+]?\d+)?")


class Skipped(NamedTuple):
    line: int
    text: str
    reason: str  # such as "a title"


@dataclass
class Sheet:
    """Every row that is not blank, before anything is known about what it means."""

    name: str
    separator: str = ","
    rows: list[list[str]] = field(default_factory=list)  # of any widths
    lines: list[int] = field(default_factory=list)  # where each row starts in the file
    skipped: list[Skipped] = field(default_factory=list)
    joined: list[int] = field(default_factory=list)  # lines where a row of several lines starts

    def add(self, line: int, cells: Iterable[str]) -> None:
        row = list(map(str.strip, cells))
        if any(row):
            self.rows.append(row)
            self.lines.append(line)


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(normalise(cell)))


def check_length(name: str, rows: int) -> None:
    if rows > MOST_ROWS + HEAD:
        raise UserError(f"{name} has over {MOST_ROWS:,} rows. Split it into smaller files.")


def read_sheet(name: str, data: bytes, split_at_spaces: bool) -> Sheet:
    """With `split_at_spaces`, colons or spaces separate cells where no usual mark does."""
    if len(data) > MOST_BYTES:
        raise UserError(f"{name} is over {MOST_BYTES // 10**6} MB. Split it into smaller files.")
    if data.startswith(b"PK\x03\x04"):
        return _workbook_sheet(name, data)
    return _text_sheet(name, _lines(name, data), split_at_spaces)


def _lines(name: str, data: bytes) -> list[str]:
    decoded = read_text(data)
    text = str(decoded).lstrip("\ufeff")
    if decoded is None or "\0" in text:
        raise UserError(f"{name} is neither text nor .xlsx. Save it as CSV or as an Excel workbook.")
    lines = re.split(r"\r\n|\r|\n", text, maxsplit=MOST_ROWS + HEAD)
    check_length(name, len(lines))
    return [line.strip(" ") for line in lines]


def _text_sheet(name: str, lines: list[str], split_at_spaces: bool) -> Sheet:
    head = list(islice((line for line in lines if line and not _NOT_CELLS.match(line)), HEAD))
    declared = re.fullmatch(r'sep=([^"])', lines[0])
    separator = declared[1] if declared else _separator(head, split_at_spaces)
    has_border = separator == "|" and all(line.startswith("|") for line in head if "|" in line)  # Markdown
    sheet = Sheet(name, _ASCII_MARKS.get(separator, separator))
    position = 0
    if declared:
        sheet.skipped.append(Skipped(1, lines[0], "Excel's note of the separator"))
        position = 1
    while position < len(lines):
        line, taken = lines[position], 1
        if other := _NOT_CELLS.match(line):
            sheet.skipped.append(Skipped(position + 1, line, "a comment" if other["comment"] else RULE))
        elif line:
            try:
                cells, taken = _row_at(lines, position, separator)
            except csv.Error:
                raise UserError(f"{name}, row {position + 1}: a cell is too long. Shorten it.") from None
            if has_border and line.startswith("|"):
                del cells[0]
            sheet.add(position + 1, filter(None, cells) if separator == "\u3000" else cells)
            if taken > 1:
                sheet.joined.append(position + 1)
        position += taken
    return sheet


def _row_at(lines: list[str], position: int, separator: str) -> tuple[list[str], int]:
    """The cells of the row that starts there, and how many lines it takes. A stray quotation mark is text."""
    line = lines[position]
    if '"' not in line:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True)), 1
    following = lines[position : position + _MOST_LINES_IN_A_ROW]
    reader = csv.reader((text + "\n" for text in following), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
        if reader.line_num == 1 or not _are_rows(following[: reader.line_num], cells, separator):
            return cells, reader.line_num
    except csv.Error:
        pass
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, quoting=csv.QUOTE_NONE))
    return [re.sub(r'^"([^"]*)"\s*$', r"\1", cell) for cell in cells], 1


def _are_rows(lines: list[str], cells: list[str], separator: str) -> bool:
    """Whether lines that two quotation marks would join into these cells are whole rows, each by itself."""
    if separator == "\t" and any("\t" in cell for cell in cells):
        return True
    return all(_count_tight(line, separator) >= len(cells) - 1 for line in lines if line)


def _count_tight(line: str, mark: str) -> int:
    """A comma or semicolon with a space after it may be the punctuation of a gloss."""
    return line.count(mark) - (line.count(mark + " ") if mark in ",;" else 0)


def _separator(lines: list[str], split_at_spaces: bool) -> str:
    """The mark that splits the most rows, counting less where it may be punctuation. Of equals, the first in a row."""
    lines = [re.sub(r'(?<!\w)"[^"]*"|(?<=\d),(?=\d)', "_", line) for line in lines]  # quoted cells, decimal commas

    def merit(mark: str) -> tuple[int, bool, int]:
        split = [line for line in lines if mark in line]
        tight = [line for line in split if mark.isascii() and _count_tight(line, mark)]
        return len(split) + len(tight), mark == "\t", -sum(line.index(mark) for line in split)

    def splits_most(mark: str) -> bool:
        return 2 * sum(mark in line for line in lines) > len(lines)

    usual = max(_MARKS, key=merit)
    if not lines or not split_at_spaces or splits_most(usual) or usual in lines[-1]:
        return usual
    return next(filter(splits_most, ": "), usual)


def _workbook_sheet(name: str, data: bytes) -> Sheet:
    import openpyxl

    sheet = Sheet(name)
    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > 5 * MOST_BYTES:
            raise UserError(f"{name} unpacks to over {5 * MOST_BYTES // 10**6} MB. Split it into smaller files.")
        for page in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            page.reset_dimensions()  # some programs write wrong ones
            for line, values in enumerate(page.iter_rows(values_only=True), 1):
                check_length(name, line)
                # A workbook leaves out a row's last empty cells, so a short row is no sign of a title.
                sheet.add(line, ["" if value is None else str(value) for value in (*values, None)])
            if sheet.rows:
                break
    except zipfile.BadZipFile, KeyError, OSError, SyntaxError, ValueError:
        raise UserError(f"{name} is not a readable Excel workbook. Save it as .xlsx or CSV.") from None
    return sheet
