"""Definitions as tokens, in the form of Noraset's files, and back again as readable text."""

import re

from relata.core.lang.english import STOP_WORDS

UNKNOWN = "<unk>"

_CONTEXT_RADIUS = 16  # tokens on each side of the word


def tokens(text: str) -> list[str]:
    """
    >>> tokens("A man-made dog's home, say")
    ['a', 'man', '-', 'made', 'dog', "'", 's', 'home', ',', 'say']
    """
    return re.findall(r"<unk>|[^\W_]+|[^\w\s]", text.lower().replace("’", "'"))


def readable(text: str) -> str:
    """
    >>> readable("a man - made dog ' s home , say")
    "a man-made dog's home, say"
    """
    joined = re.sub(r" ?([-/]) ?", r"\1", re.sub(r" ' (s|t|d|ll|re|ve|m)\b", r"'\1", text))
    return re.sub(r" ([,.:;?!'])", r"\1", joined).strip()


def is_content(token: str) -> bool:
    return token.isalpha() and token not in STOP_WORDS


def window(words: list[str], position: int) -> str:
    """The part of a sentence that the models read."""
    return " ".join(words[max(0, position - _CONTEXT_RADIUS) : position + _CONTEXT_RADIUS + 1])
