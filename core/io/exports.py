"""Files that Relata writes for users. Text in them never turns into a spreadsheet formula."""

import io
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np
import polars as pl
import polars.selectors as cs

TABLE_FORMATS = (".csv", ".tsv", ".xlsx")
RECORD_FORMATS = (".csv", ".tsv", ".parquet")
VECTOR_FORMATS = (".txt", ".tsv", ".parquet")  # word2vec, the Embedding Projector, Parquet

_ROWS_AT_ONCE = 10_000
_FORMULA = r"^([=@\t\r]|[-+](?:[^\d.,]|.*[^\d.,eE+-]))"


@contextmanager
def writing_whole(path: Path) -> Iterator[BinaryIO]:
    """The file appears, or replaces the old one, only once it is complete. It keeps the old one's mode and links."""
    path = path.resolve()
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            if path.exists():
                shutil.copymode(path, partial)
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def metadata_file(out: Path) -> Path:
    """Where the Embedding Projector's labels go."""
    return out.with_suffix(".metadata.tsv")


def kept_array(path: Path, make: Callable[[], np.ndarray]) -> np.ndarray:
    """Made once, so that a killed job carries on after it."""
    if not path.exists():
        array = make()
        with writing_whole(path) as file:
            np.save(file, array)
    return np.load(path)


def write_whole(path: Path, content: bytes | str) -> None:
    with writing_whole(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def _without_formulas(table: pl.DataFrame) -> pl.DataFrame:
    names = pl.Series(table.columns).str.replace(_FORMULA, "'$1")
    text = cs.string(include_categorical=True) | cs.enum()
    safe = table.with_columns(text.cast(pl.String).str.replace(_FORMULA, "'$1").replace("", None))
    return safe.rename(dict(zip(table.columns, names, strict=True)))


def to_csv(table: pl.DataFrame, separator: str = ",", header: bool = True) -> bytes:
    """With a BOM for Excel."""
    return _without_formulas(table).write_csv(separator=separator, include_header=header).encode("utf-8-sig")


def write_table(out: Path, table: pl.DataFrame) -> None:
    """In the one of RECORD_FORMATS that `out` ends with."""
    with writing_whole(out) as file:
        if out.suffix.lower() == ".parquet":
            table.write_parquet(file)
        else:
            file.write(to_csv(table, "\t" if out.suffix.lower() == ".tsv" else ","))


def word2vec_keys(labels: pl.Series) -> pl.Series:
    """Without spaces, and each different from the rest, since gensim drops a repeated key.

    >>> word2vec_keys(pl.Series(["ice cream", "ice_cream", "tea"])).to_list()
    ['ice_cream', 'ice_cream#2', 'tea']
    """
    key = pl.col("key")
    repeat = key.cum_count().over(key)
    keys = labels.str.replace_all(r"\s+|^$", "_").to_frame("key")
    return keys.select(pl.when(repeat > 1).then(pl.format("{}#{}", key, repeat)).otherwise(key)).to_series()


def _write_numbers(file: BinaryIO, matrix: np.ndarray, separator: str, keys: pl.Series | None = None) -> None:
    for start in range(0, len(matrix), _ROWS_AT_ONCE):
        lines = pl.DataFrame(matrix[start : start + _ROWS_AT_ONCE].astype(np.float32), orient="row")
        if keys is not None:
            lines.insert_column(0, keys.slice(start, _ROWS_AT_ONCE))
        text = lines.write_csv(include_header=False, separator=separator, quote_style="never", float_precision=6)
        file.write(text.encode())


def write_vectors(out: Path, labels: pl.DataFrame, matrix: np.ndarray) -> list[Path]:
    """In the one of VECTOR_FORMATS that `out` ends with. The first column of `labels` names each row.

    Returns the files written: the Embedding Projector takes its labels from a second one.
    """
    with writing_whole(out) as file:
        match out.suffix.lower():
            case ".parquet":
                labels.with_columns(vector=pl.Series(matrix.astype(np.float32))).write_parquet(file)
            case ".txt":
                file.write(b"%d %d\n" % matrix.shape)
                _write_numbers(file, matrix, " ", word2vec_keys(labels.to_series()))
            case _:
                _write_numbers(file, matrix, "\t")
                # The Projector knows no quoting, and takes a header only over several columns.
                cells = labels.with_columns(cs.string().str.replace_all(r"\s+", " ").str.replace('^"', "'\""))
                text = _without_formulas(cells).write_csv(
                    separator="\t", quote_style="never", include_header=labels.width > 1
                )
                write_whole(metadata := metadata_file(out), text)
                return [out, metadata]
    return [out]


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
