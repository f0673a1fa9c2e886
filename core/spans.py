"""A word's forms, and where a sentence has one of them."""

import re
from collections.abc import Mapping

Span = tuple[int, int]  # of characters

_REACH = 160  # characters on each side
_WORD = re.compile(r"[^\W_]+")


def inflections(word: str) -> set[str]:
    """The word and its regular forms. Some are not English, which does no harm.

    >>> {"bats", "batted", "batting"} <= inflections("bat") and "based" in inflections("base")
    True
    """
    stems = {word, word + word[-1], word.removesuffix("e"), re.sub("y$", "i", word)}
    return {word, word + "s"} | {stem + ending for stem in stems for ending in ("es", "ed", "ing")}


def find_span(term: str, sentence: str, lemmas: Mapping[str, str]) -> Span | None:
    """Its first use, in any inflection.

    >>> find_span("Give up", "She gave up.", {"gave": "give"}), find_span("bat", "A battle.", {})
    ((4, 11), None)
    """
    wanted, words = _WORD.findall(term.lower()), list(_WORD.finditer(sentence))
    forms, written = list(map(inflections, wanted)), [word[0].lower() for word in words]
    for start in range(len(words) - len(wanted) + 1 if wanted else 0):
        here = zip(wanted, forms, written[start:], strict=False)
        if all(text in regular or lemmas.get(text) == lemma for lemma, regular, text in here):
            return words[start].start(), words[start + len(wanted) - 1].end()
    return None


def around(sentence: str, span: Span) -> tuple[str, Span]:
    """As much of a long sentence as an encoder reads, with the span's place in that."""
    start = max(0, span[0] - _REACH)
    return sentence[start : span[1] + _REACH], (span[0] - start, span[1] - start)
