"""Corpus files, read a piece at a time so that memory does not grow with their size."""

import io
import lzma
import re
import zlib
from collections.abc import Iterator
from compression.zstd import ZstdError
from dataclasses import dataclass
from pathlib import Path

from relata.core.corpus.formats import KNOWN_FORMATS, SUFFIXES, Format, format_of, suffix_of
from relata.core.errors import UserError
from relata.core.io.encodings import read_text
from xopen import xopen

LONGEST_LINE = 50_000_000  # characters
LONGEST_DOCUMENT = 10_000_000  # characters of a file that is read whole

_READ_WHOLE = ("html", "markdown", "subtitles")  # their parsers take a whole document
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
        readable = list(filter(_is_corpus, _visible_files(path))) if path.is_dir() else [path]
        if not readable:
            raise UserError(f"{path} holds no corpus. Give {KNOWN_FORMATS}.")
        found += [file.resolve() for file in readable]
    return list(dict.fromkeys(found))


def skipped_files(paths: list[Path]) -> list[Path]:
    """The files in the folders named that `corpus_files` leaves out, each once. Hidden ones do not count."""
    found = [file for path in paths if path.is_dir() for file in _visible_files(path)]
    read = {file.resolve() for file in [*paths, *filter(_is_corpus, found)]}
    return [file for file in dict.fromkeys(map(Path.resolve, found)) if file not in read]


def _visible_files(folder: Path) -> Iterator[Path]:
    for file in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
        if file.is_file() and not is_hidden:
            yield file


def _is_corpus(file: Path) -> bool:
    return suffix_of(file) in SUFFIXES and not _ABOUT_THE_CORPUS.fullmatch(file.name)


def _sniffed(path: Path) -> tuple[str, Format]:
    """The file's encoding and format, from its start."""
    with xopen(path, "rb", threads=0) as file:
        start = file.read(_SAMPLE)
    # The sample may end inside a character.
    readings = (read_text(start[: len(start) - cut]) for cut in range(4 if len(start) == _SAMPLE else 1))
    reading = min(filter(None, readings), key=lambda r: ("utf_8" not in r.could_be_from_charset, r.chaos), default=None)
    if start and (reading is None or "\0" in str(reading)):
        raise UserError(f"{path} is not text. Give {KNOWN_FORMATS}.")
    if reading is None or "utf_8" in reading.could_be_from_charset:
        return "utf-8-sig", format_of(path, start.decode("utf-8-sig", "ignore"))
    return reading.encoding, format_of(path, str(reading).lstrip("\ufeff"))


def _rest_of_piece(file: io.TextIOWrapper, form: Format) -> str:
    """Up to the next blank line, so that no sentence is cut."""
    rest = [file.readline(LONGEST_LINE)]
    while form != "jsonl" and len(rest) < (5000 if form == "conllu" else 200) and (line := file.readline(LONGEST_LINE)):
        rest.append(line)
        if line.isspace():
            break
    return "".join(rest)


def _texts(path: Path, file: io.TextIOWrapper, form: Format) -> Iterator[str]:
    if form in _READ_WHOLE:
        text = file.read(LONGEST_DOCUMENT + 1)
        if len(text) > LONGEST_DOCUMENT:
            raise UserError(
                f"{path} has over {LONGEST_DOCUMENT:,} characters, the most for HTML, Markdown or subtitles. "
                "Split it, or save its text as a .txt file."
            )
        yield text
    while text := file.read(_CONLLU_PIECE if form == "conllu" else _TEXT_PIECE):
        yield text + _rest_of_piece(file, form)


def pieces(path: Path) -> Iterator[Piece]:
    line = 1
    try:
        encoding, form = _sniffed(path)
        with path.open("rb") as raw, xopen(raw, "rb", threads=0) as unpacked:
            file = io.TextIOWrapper(unpacked, encoding, errors="surrogateescape")
            for text in _texts(path, file, form):
                piece = Piece(path, line, text, form, raw.tell())
                if not piece.text.isascii() and (bad := _UNDECODED.search(piece.text)):
                    number = line + piece.text.count("\n", 0, bad.start())
                    raise piece.error(number, "is not in the encoding of the lines before it. Save the file as UTF-8")
                yield piece
                line += piece.text.count("\n")
    except (OSError, EOFError, UnicodeError, lzma.LZMAError, zlib.error, ZstdError) as error:
        raise UserError(f"{path} cannot be read past line {line} ({error}). Get a whole copy of it.") from None
