"""What every method of the library returns."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

import polars as pl

_ROWS_IN_NOTEBOOK = 50


class Section(NamedTuple):
    """A sentence, or a table under its title."""

    title: str
    table: pl.DataFrame | None = None


def cell_text(cell: object) -> str:
    if cell is None:
        return ""
    return f"{cell:.3f}" if isinstance(cell, float) else str(cell)


class Result(ABC):
    notes: list[str]  # on how the input was read

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What the command prints with --json."""

    @abstractmethod
    def to_frame(self) -> pl.DataFrame:
        """The main table."""

    @abstractmethod
    def sections(self) -> Iterator[Section]:
        """What the command prints, and a notebook draws."""

    def _repr_html_(self) -> str:
        parts = [f"<p><i>{escape(note)}</i></p>" for note in self.notes]
        for title, table in self.sections():
            parts.append(f"<p>{escape(title)}</p>")
            if table is not None:
                rows = [_html_row("td", row) for row in table.head(_ROWS_IN_NOTEBOOK).iter_rows()]
                parts.append(f"<table>{_html_row('th', table.columns)}{''.join(rows)}</table>")
                if len(table) > len(rows):
                    parts.append(f"<p>The first {len(rows)} of {len(table):,} rows.</p>")
        return "".join(parts)


def _html_row(kind: str, cells: Sequence[object]) -> str:
    return "<tr>" + "".join(f"<{kind}>{escape(cell_text(cell))}</{kind}>" for cell in cells) + "</tr>"


@dataclass(frozen=True, eq=False)
class Ranked(Result):
    """Words or senses, best first."""

    title: str
    notes: list[str]
    items: pl.DataFrame  # label, score, and what describes them

    def to_dict(self) -> dict[str, Any]:
        return {"notes": self.notes, "items": self.items.to_dicts()}

    def to_frame(self) -> pl.DataFrame:
        return self.items

    def sections(self) -> Iterator[Section]:
        yield Section(self.title, main_columns(self.items))


def main_columns(items: pl.DataFrame) -> pl.DataFrame:
    return items.select(name for name in ("score", "relation", "label", "words", "gloss") if name in items.columns)
