"""Reads WordNet's glosses and GCIDE as Noraset did: one short definition for each part between semicolons."""

import re
from collections.abc import Iterator

from relata.core.definitions.text import tokens

_HEADWORD = re.compile(r"([A-Z][a-z]+) \\[^\\\n]*\\")
_SENSE_NUMBER = re.compile(r"\s*(?:\d+\.|\([a-z]\))\s")
_BRACKETED = re.compile(r"\[[^\[\]]*\]|\([^()]*\)")
_DISUSED = re.compile(r"\[(?:Obs|R\.|Archaic|Prov|Scot)")
_NOT_A_DEFINITION = re.compile(r"(?:see|same as|cf|called also|also called|imp|pl|p|syn|note|usage)\b")
_LEAD_IN = re.compile(r"^(?:(?:hence|also|esp|especially|specifically|specif|fig|figuratively|or|and)\b[ ,.:]*)+")
_PLAIN = re.compile(r"[a-z0-9][a-z0-9 ,'-]*")


def gloss_definitions(gloss: str, pos: str) -> list[str]:
    """
    >>> gloss_definitions("(law) place limits on (extent); restrict", "v")
    ['to place limits on extent', 'to restrict']
    """
    parts = (re.sub(r"[()`\"]|\be\.g\.,?", " ", re.sub(r"^\s*\([^()]*\)", "", part)) for part in gloss.split(";"))
    found = (" ".join(tokens(part)).strip(" .,:") for part in parts)
    return [f"to {part}" if pos == "v" and not part.startswith("to ") else part for part in found if part]


def _without_brackets(text: str) -> str:
    while (shorter := _BRACKETED.sub("", text)) != text:
        text = shorter
    return text


def _sense_definitions(sense: str) -> Iterator[str]:
    if _DISUSED.search(sense):
        return
    text = " ".join(_without_brackets(sense).split())
    # Examples, remarks, authors and further sentences follow the definition.
    text = re.split(r"[;,:] as,|--|\"|\.(?: +[A-Z{]|$)", text)[0]
    for part in re.sub("[{}]", "", text).lower().split(";"):
        part = _LEAD_IN.sub("", part.strip(" .,:"))
        if _PLAIN.fullmatch(part) and not _NOT_A_DEFINITION.match(part):
            yield " ".join(tokens(part))


def _senses(entry: str) -> Iterator[str]:
    for number, paragraph in enumerate(re.split(r"\n\s*\n", entry)):
        if number == 0:
            # The heading runs to the first line that leaves no bracket open and is not followed by more of it.
            lines = paragraph.split("\n")
            for end in range(1, len(lines) + 1):
                heading, rest = "".join(lines[:end]), "\n".join(lines[end:])
                is_closed = heading.count("[") <= heading.count("]") and heading.count("(") <= heading.count(")")
                if is_closed and "\\" not in rest and not re.match(r"\s*[a-z{]", rest):
                    break
            paragraph = rest
        elif not _SENSE_NUMBER.match(paragraph):
            continue  # a quotation, a note or a phrase
        yield from re.split(r"(?m)^\s*(?:\d+\.|\([a-z]\))\s", paragraph)


def read_gcide(text: str) -> Iterator[tuple[str, str]]:
    """Each one-word headword with each of its definitions, from the dictd edition. Disused senses are left out."""
    for entry in re.split(r"\n(?=\S)", text):
        if heading := _HEADWORD.match(entry):
            for sense in _senses(entry):
                yield from ((heading[1].lower(), definition) for definition in _sense_definitions(sense))
