"""Corpus files, read a piece at a time so that memory does not grow with their size."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from core.corpus.tokens import TOKENS
from core.errors import UserError

CONLLU_SUFFIXES = {".conllu", ".conll"}
TEXT_SUFFIXES = {".txt", ".text", ".md", ""}

_CONLLU_PIECE = 1 << 25
_TEXT_PIECE = 1 << 19  # about ten seconds of parsing, which is the most a killed job loses
_LONGEST_PASSAGE = 10_000
_COLUMNS = ["id", "form", "lemma", "pos", "tag", "feats", "head", "dep", "deps", "misc"]


@dataclass(frozen=True)
class Piece:
    """Consecutive whole sentences or paragraphs of one file."""

    path: Path
    first_line: int
    text: str

    @property
    def is_parsed(self) -> bool:
        return self.path.suffix.lower() in CONLLU_SUFFIXES


def corpus_files(paths: list[Path]) -> list[Path]:
    """The files named, and the corpus files in the folders named, each once."""
    found: list[Path] = []
    for path in paths:
        if not path.exists():
            raise UserError(f"There is no file or folder {path}. Check the path.")
        candidates = sorted(path.rglob("*")) if path.is_dir() else [path]
        readable = [
            file.resolve()
            for file in candidates
            if file.is_file()
            and file.suffix.lower() in CONLLU_SUFFIXES | TEXT_SUFFIXES
            and not any(part.startswith(".") for part in file.relative_to(path).parts)
        ]
        if not readable:
            raise UserError(f"{path} holds no corpus. Give .conllu files or plain .txt files.")
        found += readable
    return list(dict.fromkeys(found))


def pieces(path: Path) -> Iterator[Piece]:
    size = _CONLLU_PIECE if path.suffix.lower() in CONLLU_SUFFIXES else _TEXT_PIECE
    line = 1
    try:
        with path.open(encoding="utf-8-sig") as file:
            while text := file.read(size):
                rest = [file.readline()]
                while len(rest) < 5_000 and (more := file.readline()):
                    rest.append(more)
                    if more.isspace():
                        break
                text += "".join(rest)
                yield Piece(path, line, text)
                line += text.count("\n")
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def passages(text: str) -> Iterator[str]:
    """Plain text in stretches that the parser can take, with hard-wrapped lines joined again."""
    for paragraph in re.split(r"\n\s*\n|(?<=[.!?])[\"'”’)]?[ \t]*\n", text):
        words = " ".join(paragraph.split())
        while words:
            end = len(words)
            if end > _LONGEST_PASSAGE:
                end = words.rfind(". ", 0, _LONGEST_PASSAGE) + 1 or _LONGEST_PASSAGE
            yield words[:end]
            words = words[end:].lstrip()


def read_conllu(piece: Piece) -> pl.DataFrame:
    """The piece's tokens, without multiword ranges and empty nodes."""
    line = pl.col("line")
    rows = (
        pl.LazyFrame({"line": [piece.text]})
        .select(line.str.split("\n").explode())
        .with_row_index("number", piece.first_line)
        .filter(~line.str.contains(r"^(\s*$|#|\d+[-.]\d+\t)"))
        .select("number", line.str.splitn("\t", len(_COLUMNS)).struct.rename_fields(_COLUMNS))
        .unnest("line")
        .select(
            "number",
            "form",
            "pos",
            "tag",
            "dep",
            index=pl.col("id").cast(pl.Int32, strict=False) - 1,
            head=pl.col("head").cast(pl.Int32, strict=False) - 1,
            lemma=pl.when(pl.col("lemma") == "_").then("form").otherwise("lemma").str.to_lowercase(),
            space=~pl.col("misc").str.contains("SpaceAfter=No", literal=True),
        )
        .collect()
    )
    index, head = pl.col("index"), pl.col("head")
    last_index = pl.when(index.shift(-1, fill_value=0) == 0).then(index).backward_fill()
    faults = {
        "it does not have ten tab-separated columns": pl.col("space").is_null(),
        "its ID does not follow the line before": (index != 0) & (index != index.shift(fill_value=-1) + 1),
        "its HEAD is not a word of the sentence": ~head.is_between(-1, last_index) | (head == index),
    }
    for cause, fault in faults.items():
        if len(numbers := rows.filter(fault.fill_null(True))["number"]):
            raise UserError(f"{piece.path}, line {numbers[0]}, is not CoNLL-U: {cause}.")
    return rows.with_columns(pl.col("dep").str.to_lowercase()).select(TOKENS.names())
