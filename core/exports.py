"""Files that Relata writes for users. Text in them never turns into a spreadsheet formula."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import polars as pl

from core.errors import UserError, listed

TABLE_FORMATS = (".csv", ".tsv", ".xlsx")

_FORMULA = r"^([=@\t\r]|[-+](?:[^\d.,]|.*[^\d.,eE+-]))"


def check_target(out: Path, formats: Sequence[str], inputs: Sequence[Path] = ()) -> None:
    """Before any long work, so that a slip in the name costs nothing."""
    if out.suffix.lower() not in formats:
        raise UserError(f"{out.name} has no format that Relata writes. End its name with {listed(list(formats))}.")
    if not out.parent.is_dir():
        raise UserError(f"There is no folder {out.parent}. Create it, or choose another place for --out.")
    if out.exists() and any(file.exists() and out.samefile(file) for file in inputs):
        raise UserError(f"--out would overwrite the input {out.name}. Choose another name.")


@contextmanager
def writing_whole(path: Path) -> Iterator[BinaryIO]:
    """The file appears, or replaces the old one, only once it is complete."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes | str) -> None:
    with writing_whole(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def to_csv(table: pl.DataFrame, separator: str = ",", header: bool = True) -> bytes:
    """With a BOM for Excel."""
    names = pl.Series(table.columns).str.replace(_FORMULA, "'$1")
    safe = table.with_columns(pl.col(pl.String).str.replace(_FORMULA, "'$1").replace("", None))
    safe = safe.rename(dict(zip(table.columns, names, strict=True)))
    return safe.write_csv(separator=separator, include_header=header).encode("utf-8-sig")


def table_bytes(rows: list[list[str]], suffix: str, separator: str) -> bytes:
    """Rows of text in the format of `suffix`, keeping the user's `separator` where the format allows."""
    suffix = suffix.lower()
    if suffix == ".xlsx":
        return _workbook(rows)
    separator = {".tsv": "\t", ".csv": separator if separator in ",;" else ","}.get(suffix, separator)
    return to_csv(pl.DataFrame(rows, orient="row"), separator, header=False)


def _workbook(rows: list[list[str]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell

    book, data = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()

    def cell(text: str) -> object:
        if re.fullmatch(r"-?(0|[1-9]\d{0,9})(\.\d{0,16}[1-9])?", text):
            return float(text) if "." in text else int(text)
        written = Cell(sheet, 1, 1, ILLEGAL_CHARACTERS_RE.sub("", text))
        written.data_type = "s"
        return written if text else None

    for row in rows:
        sheet.append([cell(text) for text in row])
    book.save(data)
    return data.getvalue()
