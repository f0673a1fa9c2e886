"""Takes a table however a user of the library has it: a file, a list or a data frame."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from relata.core.errors import UserError
from relata.core.io.tables import Table, read_table_file

FilePath = str | os.PathLike[str]


class DataFrame(Protocol):
    """Of pandas or polars."""

    @property
    def columns(self) -> Any: ...

    def to_numpy(self) -> np.ndarray: ...


Rows = FilePath | Table | DataFrame | Iterable[str | Sequence[object]]


def as_table(rows: Rows, words: int, header: bool | None = None) -> Table:
    if isinstance(rows, Table):
        return rows
    if isinstance(rows, str | os.PathLike):
        return read_table_file(Path(rows), words, header)
    headings = list(map(str, rows.columns)) if hasattr(rows, "columns") else None
    given = rows.to_numpy() if hasattr(rows, "to_numpy") else rows
    cells = [[row] if isinstance(row, str) else ["" if cell is None else str(cell) for cell in row] for row in given]
    if not cells or min(map(len, cells)) < words:
        raise UserError(f"Give at least one row, with {'two words' if words == 2 else 'a word'} in each.")
    columns = [headings.index(side) for side in "ab"] if headings and {"a", "b"} <= set(headings) else [0, 1]
    return Table("The list", cells, list(range(1, len(cells) + 1)), headings, columns[:words], ",")


def files_among(*inputs: object) -> list[Path]:
    return [Path(given) for given in inputs if isinstance(given, str | os.PathLike)]


def check_count(name: str, count: int | None, most: int | None = None) -> None:
    if count is not None and not 1 <= count <= (most or count):
        raise UserError(f"{name} is {count:,}. Give {f'from 1 to {most:,}' if most else '1 or more'}.")
