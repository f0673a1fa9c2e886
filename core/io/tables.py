"""Reads users' tables of words. Every row is used or listed, and the notes say which column was taken for what."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from relata.core.errors import UserError, listed, quoted
from relata.core.io.cells import MOST_BYTES, Sheet, Skipped, check_length, read_sheet
from relata.core.io.columns import POS_SUFFIX, Column, assign
from relata.core.io.headers import find_start
from relata.core.io.layouts import Choices, Layout

_MOST_CELLS = 50_000_000
_MOST_COLUMNS = 1_000
_SAMPLE = 1_000  # cells that a column is judged by
_PREVIEW_ROWS = 8


@dataclass(frozen=True)
class Table:
    name: str
    layout: Layout
    rows: list[list[str]]  # all of one width, without the file's empty columns
    lines: list[int]  # where each row starts in the file
    header: list[str] | None
    separator: str
    columns: dict[str, int]  # role: position in a row
    column_numbers: dict[str, int]  # role: number in the file, from 1
    suffixed: list[str]  # roles whose words are written like sun-n
    skipped: list[Skipped]
    notes: list[str]

    def cells(self, role: str) -> list[str]:
        """As written. They are empty if the role has no column."""
        if role not in self.columns:
            return [""] * len(self.rows)
        position = self.columns[role]
        return [row[position] for row in self.rows]

    def words(self) -> list[tuple[str, ...]]:
        """Each row's word or pair, without part-of-speech suffixes."""
        roles = [role.name for role in self.layout.word_roles if role.name in self.columns]
        return list(zip(*map(self._words_of, roles), strict=True))

    def _words_of(self, role: str) -> list[str]:
        if role in self.suffixed:
            return [POS_SUFFIX.sub("", cell) for cell in self.cells(role)]
        return self.cells(role)

    def error(self, row: int, cause: str) -> UserError:
        return UserError(f"{self.name}, row {self.lines[row]}: {cause}")


@dataclass(frozen=True)
class Preview:
    rows: list[list[str]]  # with any title and header, and with the file's empty columns
    lines: list[int]
    width: int  # the columns are numbered from 1 to this


def read_table_file(path: Path, layout: Layout, header: bool | None = None, columns: Choices | None = None) -> Table:
    try:
        with path.open("rb") as file:
            return read_table(path.name, file.read(MOST_BYTES + 1), layout, header, columns)
    except OSError as error:
        raise UserError(f"{path} cannot be read ({error.strerror}). Check the path.") from None


def read_table(
    name: str, data: bytes, layout: Layout, header: bool | None = None, columns: Choices | None = None
) -> Table:
    """`header` and `columns` overrule what the reader would find.

    >>> from relata.core.io.layouts import PAIRS
    >>> read_table("pairs.csv", b"id,word2,word1\\n1,animal,dog", PAIRS).words()
    [('dog', 'animal')]
    """
    sheet = _sheet(name, data, layout)
    choices = columns or {}
    chosen_headings = [choice for choice in choices.values() if isinstance(choice, str)]
    titles, has_header = find_start(sheet, layout, header, chosen_headings)
    headings = sheet.rows[titles] if has_header else None
    for position in range(titles + has_header):
        text = sheet.separator.join(sheet.rows.pop(0)).strip(sheet.separator)
        sheet.skipped.append(Skipped(sheet.lines.pop(0), text, "a title" if position < titles else "the header"))
    if not sheet.rows:
        raise UserError(f"{name} has a header but no rows. Add words under it.")
    return _table(sheet, layout, headings, choices)


def table_of(
    rows: Iterable[Sequence[object] | str],
    layout: Layout,
    headings: Sequence[str] | None = None,
    columns: Choices | None = None,
) -> Table:
    """From a list or a data frame's rows. Each is kept, even an empty one, so that results line up with them."""
    sheet = Sheet("The table")
    for line, row in enumerate(rows, 1):
        check_length(sheet.name, line)
        values = row if isinstance(row, Iterable) and not isinstance(row, str) else [row]
        sheet.rows.append([_text_of(value) for value in values])
        sheet.lines.append(line)
    if not sheet.rows:
        raise UserError("The table has no rows. Add words to it.")
    return _table(sheet, layout, None if headings is None else list(map(_text_of, headings)), columns or {})


def preview(name: str, data: bytes, layout: Layout) -> Preview:
    """The first rows as they are split, for choosing columns."""
    sheet = _sheet(name, data, layout)
    width = _width(sheet.rows)
    return Preview([_fitted(row, width) for row in sheet.rows[:_PREVIEW_ROWS]], sheet.lines[:_PREVIEW_ROWS], width)


def _sheet(name: str, data: bytes, layout: Layout) -> Sheet:
    sheet = read_sheet(name, data, split_at_spaces=len(layout.required) > 1)
    if not sheet.rows:
        raise UserError(
            f"{name} has no rows. Give it {'two columns' if len(layout.required) > 1 else 'a column'} of words."
        )
    return sheet


def _text_of(value: object) -> str:
    is_missing = not isinstance(value, str) and str(value) in ("None", "nan", "NaN", "<NA>", "NaT")
    return "" if is_missing else str(value).strip()


def _width(rows: list[list[str]]) -> int:
    """Up to the last cell that is not empty."""
    width = 0
    for row in rows:
        if len(row) > width and any(row[width:]):
            width = max(position for position, cell in enumerate(row, 1) if cell)
    return width


def _fitted(row: list[str], width: int) -> list[str]:
    return row if len(row) == width else row[:width] + [""] * (width - len(row))


def _table(sheet: Sheet, layout: Layout, headings: list[str] | None, choices: Choices) -> Table:
    width = max(_width(sheet.rows), _width([headings or []]))
    if width * len(sheet.rows) > _MOST_CELLS or width > _MOST_COLUMNS:
        raise UserError(f"{sheet.name} has {width:,} columns, which is too many. Keep only those that are needed.")
    rows = [_fitted(row, width) for row in sheet.rows]
    columns = [
        _column(position, heading, rows, sheet.lines) for position, heading in enumerate(_fitted(headings or [], width))
    ]
    taken = assign(sheet.name, columns, layout, choices)
    kept = [column for column in columns if column.sample or column.heading or column in taken.values()]
    if len(kept) < width:
        rows = [[row[column.position] for column in kept] for row in rows]
    words = {role.name: taken[role.name] for role in layout.word_roles if role.name in taken}
    suffixed = {role: column for role, column in words.items() if column.is_suffixed}
    unused = [column for column in kept if column not in taken.values()]
    return Table(
        name=sheet.name,
        layout=layout,
        rows=rows,
        lines=sheet.lines,
        header=None if headings is None else [column.heading for column in kept],
        separator=sheet.separator,
        columns={role: kept.index(column) for role, column in taken.items()},
        column_numbers={role: column.position + 1 for role, column in taken.items()},
        suffixed=list(suffixed),
        skipped=sorted(sheet.skipped),
        notes=_column_notes(layout, taken, unused, list(suffixed.values())) + _row_notes(sheet),
    )


def _column(position: int, heading: str, rows: list[list[str]], lines: list[int]) -> Column:
    filled = list(islice((index for index, row in enumerate(rows) if row[position]), _SAMPLE))
    rows_seen = filled[-1] + 1 if len(filled) == _SAMPLE else len(rows)
    sample = [rows[index][position] for index in filled]
    return Column(position, heading, sample, len(filled) / rows_seen, lines[filled[0] if filled else 0])


def _column_notes(layout: Layout, taken: dict[str, Column], unused: list[Column], suffixed: list[Column]) -> list[str]:
    uses = [f"{taken[role.name].title} for {role.title}" for role in layout.roles if role.name in taken]
    notes = [f"Took {listed(uses, 'and')}."]
    if unused:
        notes.append(f"Did not use {_some([column.title for column in unused])}.")
    last = max(taken.values(), key=lambda column: column.position)
    spilt = [column for column in unused if column.position == last.position + 1 and not column.heading]
    if last.heading and spilt:
        notes.append(
            f"Row {spilt[0].first_line} has a cell with no heading. If it belongs to {last.title}, "
            "put quotation marks round the whole text."
        )
    if suffixed:
        example = next(filter(POS_SUFFIX.search, suffixed[0].sample))
        notes.append(f"Dropped part-of-speech suffixes: {quoted(example)} is read as {quoted(example[:-2])}.")
    return notes


def _row_notes(sheet: Sheet) -> list[str]:
    by_reason: dict[str, list[Skipped]] = {}
    for skipped in sorted(sheet.skipped):
        by_reason.setdefault(skipped.reason, []).append(skipped)
    notes = []
    for reason, rows in by_reason.items():
        where = _rows_named([row.line for row in rows])
        if reason == "the header":
            notes.append(f"Read {where} as the header.")
        else:
            notes.append(f"Skipped {where} as {reason}: {quoted(rows[0].text)}.")
    if sheet.joined:
        notes.append(f"A cell in quotation marks runs over several lines in {_rows_named(sheet.joined)}.")
    return notes


def _rows_named(lines: list[int]) -> str:
    return f"{'row' if len(lines) == 1 else 'rows'} {_some(list(map(str, lines)))}"


def _some(items: list[str]) -> str:
    if len(items) > 5:
        items = [*items[:4], f"{len(items) - 4:,} more"]
    return listed(items, "and")
