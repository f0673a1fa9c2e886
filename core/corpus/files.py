"""Corpus files, read a piece at a time so that memory does not grow with their size."""

import io
import lzma
import re
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from xopen import xopen

if sys.version_info >= (3, 14):
    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError

from relata.core.errors import UserError
from relata.core.io.encodings import read_text

Format = Literal["conllu", "jsonl", "wiki", "text"]

LONGEST_LINE = 50_000_000  # characters

_NAME = re.compile(r"(?i)([^.]+|.+\.(conllu?|jsonl?|ndjson|txt|text|md))(\.(gz|bz2|xz|zst))?")
_ABOUT_THE_CORPUS = re.compile(r"(?i)(readme|licen[cs]e|changelog|contributing)(\.\w+)?")
_SAMPLE = 1 << 16
_CONLLU_PIECE = 1 << 24
_TEXT_PIECE = 1 << 19  # about ten seconds of parsing, which is the most a killed job loses
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Piece:
    """Consecutive whole sentences, paragraphs or records of one file."""

    path: Path
    first_line: int
    text: str
    format: Format
    progress: int = 0  # bytes of the file, as it is on disk, that have been read

    def error(self, line: int, cause: str) -> UserError:
        return UserError(f"{self.path}, line {line}, {cause}.")


def corpus_files(paths: list[Path]) -> list[Path]:
    """The files named, and the corpus files in the folders named, each once."""
    found: list[Path] = []
    for path in paths:
        if not path.exists():
            raise UserError(f"There is no file or folder {path}. Check the path.")
        readable = [file for file in sorted(path.rglob("*")) if _is_corpus(file, path)] if path.is_dir() else [path]
        if not readable:
            raise UserError(f"{path} holds no corpus. Give .txt, .conllu, .jsonl or WikiExtractor files.")
        found += [file.resolve() for file in readable]
    return list(dict.fromkeys(found))


def _is_corpus(file: Path, folder: Path) -> bool:
    is_hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
    return (
        file.is_file()
        and not is_hidden
        and bool(_NAME.fullmatch(file.name))
        and not _ABOUT_THE_CORPUS.fullmatch(file.name)
    )


def _format(path: Path, start: str) -> Format:
    """By what the file holds, since WikiExtractor's have no suffix and CoNLL-U is often saved as .txt."""
    name = path.name.lower()
    if ".conll" in name or re.search(r"(?m)^1\t([^\t\n]*\t){8}", start):
        return "conllu"
    if re.search(r"\.(jsonl?|ndjson)\b", name) or re.match(r'\s*\{\s*"', start):
        return "jsonl"
    return "wiki" if re.match(r"\s*<doc[ >]", start) else "text"


def _sniffed(path: Path) -> tuple[str, Format]:
    """The file's encoding and format, from its start."""
    with xopen(path, "rb", threads=0) as file:
        start = file.read(_SAMPLE)
    # The sample may end inside a character.
    readings = (read_text(start[: len(start) - cut]) for cut in range(4 if len(start) == _SAMPLE else 1))
    reading = min(filter(None, readings), key=lambda r: ("utf_8" not in r.could_be_from_charset, r.chaos), default=None)
    if start and (reading is None or "\0" in str(reading)):
        raise UserError(f"{path} is not text. Give plain text, CoNLL-U, JSON Lines or WikiExtractor files.")
    if reading is None or "utf_8" in reading.could_be_from_charset:
        return "utf-8-sig", _format(path, start.decode("utf-8-sig", "ignore"))
    return reading.encoding, _format(path, str(reading).lstrip("\ufeff"))


def _rest_of_piece(file: io.TextIOWrapper, form: Format) -> str:
    """Up to the next blank line, so that no sentence is cut."""
    rest = [file.readline(LONGEST_LINE)]
    while form != "jsonl" and len(rest) < (5000 if form == "conllu" else 200) and (line := file.readline(LONGEST_LINE)):
        rest.append(line)
        if line.isspace():
            break
    return "".join(rest)


def pieces(path: Path) -> Iterator[Piece]:
    line = 1
    try:
        encoding, form = _sniffed(path)
        with path.open("rb") as raw, xopen(raw, "rb", threads=0) as unpacked:
            file = io.TextIOWrapper(unpacked, encoding, errors="surrogateescape")
            while text := file.read(_CONLLU_PIECE if form == "conllu" else _TEXT_PIECE):
                piece = Piece(path, line, text + _rest_of_piece(file, form), form, raw.tell())
                if not piece.text.isascii() and (bad := _UNDECODED.search(piece.text)):
                    number = line + piece.text.count("\n", 0, bad.start())
                    raise piece.error(number, "is not in the encoding of the lines before it. Save the file as UTF-8")
                yield piece
                line += piece.text.count("\n")
    except (OSError, EOFError, UnicodeError, lzma.LZMAError, zlib.error, ZstdError) as error:
        raise UserError(f"{path} cannot be read past line {line} ({error}). Get a whole copy of it.") from None
