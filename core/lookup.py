"""Forgiving look-up of what users type: case, spacing, full-width letters and inflections."""

import re
from collections.abc import Container
from functools import cache

from relata.core.errors import UserError, quoted
from relata.core.lang import language
from relata.core.spelling import parts_of
from relata.core.text import LONGEST_TERM, Term, UnknownWordError, checked, composed_note, normalise
from relata.core.vectors import WordVectors

MOST_PAIRS = 20


def look_up(vectors: WordVectors, typed: str, lemmatise: bool = True) -> Term:
    """Text in double quotes keeps its inflection."""
    return language(vectors.lang).look_up(vectors, checked(typed), lemmatise)


def find(vectors: WordVectors, typed: str, lemmatise: bool = True) -> str | None:
    """`look_up` for long lists: the term's text, or None where it has no vector."""
    try:
        return look_up(vectors, typed, lemmatise).text
    except UserError:
        return None


class PairFinder:
    """Looks up pairs. `names` keep their form: acronyms as written, such as AIDS, and phrases in lower case."""

    def __init__(self, vectors: WordVectors, names: Container[str] = ()) -> None:
        self.vectors, self._names = vectors, names
        self.term = cache(self._term)

    def _term(self, typed: str, lemmatise: bool = True) -> Term:
        text = checked(typed)
        is_name = text in self._names or text.lower().removeprefix("the ") in self._names
        try:
            return look_up(self.vectors, text, lemmatise and not is_name)
        except UnknownWordError:
            if not (parts := language(self.vectors.lang).gap and parts_of(text.lower(), self.vectors)):
                raise
        return Term(look_up(self.vectors, " ".join(parts), lemmatise).text, (composed_note(text, list(parts)),))

    def terms(self, a: str, b: str) -> tuple[Term, Term]:
        """Two forms of one word, such as walk and walked, stay as they are."""
        first, second = self.term(a), self.term(b)
        return (self.term(a, False), self.term(b, False)) if first.text == second.text else (first, second)

    def look_up(self, a: str, b: str) -> tuple[tuple[str, str], list[str]]:
        """Two different terms, and the notes on both."""
        first, second = self.terms(a, b)
        if first.text == second.text:
            raise UserError(
                f"Both words are {quoted(first.text)}. A relation needs two different words, such as dog and animal."
            )
        return (first.text, second.text), [*first.notes, *second.notes]

    def find(self, a: str, b: str) -> tuple[str, str] | None:
        try:
            return self.look_up(a, b)[0]
        except UserError:
            return None


def split_pairs(text: str, most: int = MOST_PAIRS) -> list[tuple[str, str]]:
    """
    >>> split_pairs("ice cream : cone, bee hive")
    [('ice cream', 'cone'), ('bee', 'hive')]
    >>> split_pairs("犬：動物、猫　魚")
    [('犬', '動物'), ('猫', '魚')]
    """
    text = normalise(text[: 4 * most * LONGEST_TERM])
    items = [item for item in re.split("[,;、]", text) if item.strip()]
    sides = [item.split(":") if ":" in item else item.split() for item in items]
    if ":" not in text and len(items) == 2 and any(len(parts) == 1 for parts in sides):
        sides = [items]  # "dog, animal"
    if not sides or any(len(parts) != 2 for parts in sides):
        raise UserError("Write a pair with a colon between its two words, as in owl : wing.")
    if len(sides) > most:
        raise UserError(f"That is {len(sides)} pairs. Give at most {most}.")
    return [(a.strip(), b.strip()) for a, b in sides]
