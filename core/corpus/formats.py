"""What kind of text a corpus file holds."""

import re
from pathlib import Path
from typing import Literal

from relata.core.errors import UserError

Format = Literal["conllu", "jsonl", "wiki", "html", "markdown", "subtitles", "text"]

SUFFIXES: dict[str, Format] = {
    "": "text",
    ".txt": "text",
    ".text": "text",
    ".conll": "conllu",
    ".conllu": "conllu",
    ".json": "jsonl",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".htm": "html",
    ".html": "html",
    ".xhtml": "html",
    ".md": "markdown",
    ".markdown": "markdown",
    ".srt": "subtitles",
    ".vtt": "subtitles",
}
KNOWN_FORMATS = "plain text, Markdown, HTML, subtitles, CoNLL-U, JSON Lines or WikiExtractor files"

_PROLOG = re.compile(r"(?s)(\s+|<\?.*?\?>|<!--.*?-->)*")
_HTML = re.compile(r"(?i)<(!doctype\s+html|html|head|body|meta|title|p|div|h[1-6]|article|section|main|ul|table)[\s>]")
_XML = re.compile(r"(?i)\s*(<\?xml|<!doctype|<[a-z][^<>]*>\s*<[a-z])")
_SUBTITLES = re.compile(r"WEBVTT\b|\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->")


def suffix_of(path: Path) -> str:
    """In lower case, and under that of any compression.

    >>> suffix_of(Path("news.2020.JSONL.gz"))
    '.jsonl'
    """
    return Path(re.sub(r"\.(gz|bz2|xz|zst)$", "", path.name.lower())).suffix


def format_of(path: Path, start: str) -> Format:
    """By what the file holds, since WikiExtractor's have no suffix and CoNLL-U is often saved as .txt."""
    named = SUFFIXES.get(suffix_of(path), "text")
    body = _PROLOG.sub("", start, count=1)
    if ".conll" in path.name.lower() or re.search(r"(?m)^1\t([^\t\n]*\t){8}", start):
        return "conllu"
    if re.search(r"(?i)\.(jsonl?|ndjson)\b", path.name) or re.match(r'(\[\s*)?\{\s*"', body):
        return "jsonl"
    if re.match(r"\s*<doc[ >]", start):
        return "wiki"
    if body.startswith("<mediawiki"):
        raise UserError(f"{path} is a MediaWiki XML dump. Run WikiExtractor on it, and give the folder that it writes.")
    if _SUBTITLES.match(body):
        return "subtitles"
    if named != "text":
        return named
    if _HTML.match(body):
        return "html"
    if suffix_of(path) == ".xml" or _XML.match(start):
        raise UserError(f"{path} is XML, which Relata does not read. Save its text as plain text or JSON Lines.")
    return "text"
