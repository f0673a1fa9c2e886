"""Forgiving look-up of what users type: case, spacing, full-width letters and inflections."""

import re
import unicodedata
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from core.errors import UserError, listed, quoted
from core.vectors import WordVectors

LONGEST_TERM = 100
MOST_WORDS = 5
MOST_PAIRS = 20

_QUOTES = '"“”'


@dataclass(frozen=True)
class Term:
    text: str  # a word with a vector, or several with spaces between
    notes: tuple[str, ...] = ()  # how it differs from what was typed


def normalise(typed: str) -> str:
    """Compatibility forms folded and spacing evened out. Japanese voicing marks are kept."""
    return " ".join(unicodedata.normalize("NFKC", typed).replace("_", " ").split())


def checked(typed: str) -> str:
    """`normalise`, refusing what cannot be a word."""
    if len(typed) > 10 * LONGEST_TERM or len(text := normalise(typed)) > LONGEST_TERM:
        raise UserError(
            f"That is {len(typed):,} characters long. Type a word or a short phrase, {LONGEST_TERM} characters at most."
        )
    if not text:
        raise UserError("A word is missing. Type one, such as dog.")
    if not any(character.isalnum() for character in text):
        raise UserError(f"{quoted(text)} has no letters. Type a word, such as dog.")
    return text


def _words(vectors: WordVectors, text: str) -> list[str]:
    words: list[str] = []
    for word in text.lower().replace("’", "'").split():
        if word not in vectors or not word[0].isalnum() or word[-1] in ",;:!?":
            word = word.strip(_QUOTES + "'.,;:!?()[]")
        words += [word] if word in vectors else re.split(r"[-/]|(?='s$)", word)
    return [word for word in words if word]


def _composed(term: str, words: list[str]) -> str:
    return f"{quoted(term)} has no vector of its own, so it is composed from {listed(words, 'and')}."


def _look_up_japanese(vectors: WordVectors, text: str) -> Term:
    from core.senses.languages import japanese  # which needs this module

    word = "".join(text.lower().strip(_QUOTES + "「」『』。、").split())
    forms = [word] if word in vectors else [*japanese().dictionary_forms(word), japanese().key(word)]
    if found := next((form for form in forms if form in vectors), None):
        return Term(found, () if found == word else (f"Looked up {found} for {word}.",))
    parts = japanese().parts(word)
    if not 1 < len(parts) <= MOST_WORDS or not all(part in vectors for part in parts):
        raise UnknownWordError(vectors, word)
    return Term(" ".join(parts), (_composed(word, parts),))


def look_up(vectors: WordVectors, typed: str, lemmatise: bool = True) -> Term:
    """Text in double quotes keeps its inflection."""
    text = checked(typed)
    if vectors.lang == "ja":
        return _look_up_japanese(vectors, text)
    words = _words(vectors, text)
    if len(words) > MOST_WORDS:
        raise UserError(
            f"{quoted(text)} has {len(words)} words. Type a word, or a phrase of {MOST_WORDS} words at most."
        )
    for word in words:
        if word not in vectors:
            raise UnknownWordError(vectors, word)
    notes = []
    if lemmatise and text[0] not in _QUOTES and (lemma := vectors.lemmas.get(words[-1])):
        notes.append(f"Looked up {lemma} for {words[-1]}. Put a word in double quotes to keep its form.")
        words[-1] = lemma
    if len(words) > 1:
        notes.append(_composed(" ".join(words), words))
    return Term(" ".join(words), tuple(notes))


def find(vectors: WordVectors, typed: str, lemmatise: bool = True) -> str | None:
    """`look_up` for long lists: the term's text, or None where it has no vector."""
    try:
        return look_up(vectors, typed, lemmatise).text
    except UserError:
        return None


def look_up_pair(vectors: WordVectors, a: str, b: str) -> tuple[tuple[str, str], list[str]]:
    """Two different terms, and the notes on both."""
    first, second = look_up(vectors, a), look_up(vectors, b)
    if first.text == second.text:
        raise UserError(
            f"Both words are {quoted(first.text)}. A relation needs two different words, such as dog and animal."
        )
    return (first.text, second.text), [*first.notes, *second.notes]


def split_pairs(text: str, most: int = MOST_PAIRS) -> list[tuple[str, str]]:
    """
    >>> split_pairs("ice cream : cone, bee hive")
    [('ice cream', 'cone'), ('bee', 'hive')]
    """
    items = [item for item in re.split(r"[,;]", normalise(text[: 4 * most * LONGEST_TERM])) if item.strip()]
    sides = [item.split(":") if ":" in item else item.split() for item in items]
    if ":" not in text and len(items) == 2 and any(len(parts) == 1 for parts in sides):
        sides = [items]  # "dog, animal"
    if not sides or any(len(parts) != 2 for parts in sides):
        raise UserError("Write a pair with a colon between its two words, as in owl : wing.")
    if len(sides) > most:
        raise UserError(f"That is {len(sides)} pairs. Give at most {most}.")
    return [(a.strip(), b.strip()) for a, b in sides]


def suggestions(word: str, known: list[str]) -> str:
    """A sentence that offers the nearest spellings. `known` has the commonest words first."""
    close = process.extract(
        word, known, scorer=OSA.distance, score_cutoff=1 + (len(word) > 4) + (len(word) > 9), limit=3
    )
    return (
        f"Did you mean {listed([match for match, *_ in close])}?"
        if close
        else "Check its spelling, or try a commoner word."
    )


class UnknownWordError(UserError):
    """Looks for suggestions only when it is shown, since a file may have thousands of unknown words."""

    def __init__(self, vectors: WordVectors, word: str) -> None:
        self._vectors, self._word = vectors, word

    def __str__(self) -> str:
        known = [self._vectors.words[row] for row in self._vectors.headwords]
        return f"No vector for {quoted(self._word)}. {suggestions(self._word, known)}"
