"""What users type, made even, and the nearest spellings of what is not known."""

import unicodedata
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA
from relata.core.errors import UserError, listed, quoted
from relata.core.unfit import is_unfit
from relata.core.vectors import WordVectors

LONGEST_TERM = 100
MOST_WORDS = 5
QUOTES = '"“”'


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


def composed_note(term: str, words: list[str]) -> str:
    return f"{quoted(term)} has no vector of its own, so it is composed from {listed(words, 'and')}."


def suggestions(word: str, known: list[str]) -> str:
    """A sentence that offers the nearest spellings. `known` has the commonest words first."""
    most_edits = 1 if len(word) <= 4 else 2 if len(word) <= 9 else 3
    close = process.extract(word, known, scorer=OSA.distance, score_cutoff=most_edits, limit=None)
    offered = [match for match, *_ in close if not is_unfit(match)][:3]
    return f"Did you mean {listed(offered)}?" if offered else "Check its spelling, or try a commoner word."


class UnknownWordError(UserError):
    """Looks for suggestions only when it is shown, since a file may have thousands of unknown words."""

    def __init__(self, vectors: WordVectors, word: str) -> None:
        self._vectors, self.word = vectors, word

    def __str__(self) -> str:
        known = [self._vectors.words[row] for row in self._vectors.headwords]
        return f"No vector for {quoted(self.word)}. {suggestions(self.word, known)}"
