"""Takes a table however a user of the library has it: a file, a list or a data frame."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Protocol, cast

import numpy as np

from relata.core.errors import UserError, listed
from relata.core.io.layouts import Choices, Layout, parse_columns
from relata.core.io.tables import Table, read_table_file, table_of

FilePath = str | os.PathLike[str]


class DataFrame(Protocol):
    """Of pandas or polars."""

    @property
    def columns(self) -> Any: ...

    def to_numpy(self) -> np.ndarray: ...


Rows = FilePath | Table | DataFrame | Iterable[str | Sequence[object]]


Columns = str | Choices | None  # as `--columns` takes them, or by role


def as_table(rows: Rows, layout: Layout, header: bool | None = None, columns: Columns = None) -> Table:
    if isinstance(rows, Table):
        return rows
    choices = parse_columns(columns, layout) if isinstance(columns, str) else columns
    if isinstance(rows, str | os.PathLike):
        return read_table_file(Path(rows), layout, header, choices)
    if not hasattr(rows, "columns"):
        return table_of(rows, layout, None, choices)
    frame = cast(DataFrame, rows)
    is_named = all(isinstance(name, str) for name in frame.columns)  # pandas may only number them
    return table_of(frame.to_numpy(), layout, list(frame.columns) if is_named else None, choices)


def table_facts(table: Table) -> dict[str, Any]:
    """For JSON: the column that each role took, and the rows that are not data."""
    return {"columns": table.column_numbers, "skipped": [row._asdict() for row in table.skipped]}


def changed_forms(words: Iterable[str], find_term: Callable[[str], str | None]) -> dict[str, str]:
    """What was looked up for each word, where that differs by more than letter case. Acronyms come first."""
    distinct = sorted(dict.fromkeys(words), key=lambda word: not word.isupper())
    return {word: term for word in distinct if (term := find_term(word)) and term.lower() != word.lower()}


def forms_notes(changed: Mapping[str, str]) -> list[str]:
    if not changed:
        return []
    examples = listed([f"{term} for {word}" for word, term in islice(changed.items(), 5)], "and")
    return [f"Words looked up in another form: {len(changed):,}, such as {examples}."]


def files_among(*inputs: object) -> list[Path]:
    return [Path(given) for given in inputs if isinstance(given, str | os.PathLike)]


def check_count(name: str, count: int | None, most: int | None = None) -> None:
    if count is not None and not 1 <= count <= (most or count):
        raise UserError(f"{name} is {count:,}. Give {f'from 1 to {most:,}' if most else '1 or more'}.")
