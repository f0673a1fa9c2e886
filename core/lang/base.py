"""What Relata needs to know of a language: its words, their other spellings, and how its phrases are written."""

import re
from collections.abc import Iterator, Mapping
from itertools import dropwhile, takewhile
from typing import Any, Self

from relata.core.errors import UserError, quoted
from relata.core.patterns import Pattern
from relata.core.spans import find_span
from relata.core.text import MOST_WORDS, QUOTES, Term, UnknownWordError, composed_note, normalise
from relata.core.vectors import WordVectors

_EVERYDAY_WORDS = 1000
_EMPTY_HEAD = re.compile(r"\b(kind|type|sort|form|variety) of\b")


def _words(vectors: WordVectors, text: str) -> list[str]:
    words: list[str] = []
    for word in text.lower().replace("’", "'").split():
        if word not in vectors or not word[0].isalnum() or word[-1] in ",;:!?":
            word = word.strip(QUOTES + "'.,;:!?()[]")
        words += [word] if word in vectors else re.split(r"[-/]|(?='s$)", word)
    return [word for word in words if word]


def _is_plain(word: str, vectors: WordVectors) -> bool:
    """Not so the second word of "a priori"."""
    return vectors.is_listed(word) or vectors.rows.get(word, 0) < _EVERYDAY_WORDS


class Language:
    """One that puts spaces between words. `lemmas` maps inflected forms to dictionary forms."""

    code = ""
    name = ""
    gap = " "  # between words
    ngram_sizes = (3, 4)  # of the character runs that hint at meaning
    stop_words: frozenset[str] = frozenset()
    leading_words: tuple[str, ...] = ()  # that people put before a word when they cite it
    leans_on_english = True  # for its wordnet's relations, second glosses, and mending its word vectors
    is_head_last = False  # whether a definition ends with what the thing is
    weighs_phrases = False  # by the pair's relation, since its pair model has read little
    has_english_loans = False  # whether it spells English loanwords in a script of their own
    # Of a pattern's frequency in its rank. 0 favours rare and odd patterns, and 1 says "X and Y" of everything.
    frequency_weight = 0.25

    def __init__(self, lemmas: Mapping[str, str] | None = None) -> None:
        self._lemmas = lemmas or {}

    def with_lemmas(self, lemmas: Mapping[str, str]) -> Self:
        return type(self)(lemmas) if lemmas else self

    def adjust_parser(self, parser: Any) -> None:
        """Change a spaCy pipeline so that it splits words as a dictionary does."""

    def look_up(self, vectors: WordVectors, text: str, lemmatise: bool) -> Term:
        words, notes = _words(vectors, text), []
        if len(words) > 1 and words[0] in self.leading_words and text[0] not in QUOTES and _is_plain(words[1], vectors):
            notes.append(f"Left out {quoted(words.pop(0))}.")
        if len(words) > MOST_WORDS:
            raise UserError(
                f"{quoted(text)} has {len(words)} words. Type a word, or a phrase of {MOST_WORDS} words at most."
            )
        for word in words:
            if word not in vectors:
                raise UnknownWordError(vectors, word)
        if lemmatise and text[0] not in QUOTES and (lemma := vectors.lemmas.get(words[-1])):
            notes.append(f"Looked up {lemma} for {words[-1]}. Put a word in double quotes to keep its form.")
            words[-1] = lemma
        if len(words) > 1:
            notes.append(composed_note(" ".join(words), words))
        return Term(" ".join(words), tuple(notes))

    def written(self, term: str) -> str:
        """A term that has been looked up, as people write it."""
        return term.replace(" ", self.gap)

    def stated_key(self, term: str) -> str:
        """What a corpus's statements about a term are filed under."""
        return term.lower().replace("_", " ")

    def listed_forms(self, term: str, vectors: WordVectors) -> list[str]:
        """What a wordnet may list a term under."""
        return [term]

    def gloss_sentences(self, words: list[str], pos: str, gloss: str) -> Iterator[str]:
        """A gloss as sentences about its synset's words."""
        yield gloss

    def is_fragment(self, pattern: Pattern) -> bool:
        """Whether the pattern has lost a word that its grammar needs."""
        return False

    def fill(self, pattern: Pattern, slots: dict[str, str], vectors: WordVectors) -> tuple[Pattern, list[str]]:
        """The pattern as it is shown with these words for X and Y, and each of its words."""
        return pattern, [slots.get(token.role, token.form) for token in pattern.tokens]

    def tokens(self, text: str) -> list[str]:
        """The content words, in the form that word vectors are listed under."""
        words = re.findall(r"[^\W_]+", normalise(text).lower())
        content = [word for word in words if word not in self.stop_words] or words
        return [self._lemmas.get(word, word) for word in content]

    def uses(self, word: str, sentence: str) -> bool:
        """Whether the sentence has the word, in any inflection."""
        return find_span(word, sentence, self._lemmas) is not None

    def genus(self, definition: str) -> str | None:
        """The word that says what the thing defined is, as far as the definition's form shows it.

        >>> from relata.core.lang import ENGLISH
        >>> list(map(ENGLISH.genus, ["A small owl that nests", "a kind of cold coffee, with milk", "of"]))
        ['owl', 'coffee', None]
        """
        if self.is_head_last:
            return next(reversed(self.tokens(definition)), None)
        words = re.findall(r"[^\W_]+|[,;(]", _EMPTY_HEAD.sub("", normalise(definition).lower()))
        phrase = dropwhile(self.stop_words.__contains__, words)
        named = list(takewhile(lambda word: word.isalnum() and word not in self.stop_words, phrase))
        # A participle after the noun begins another phrase: "a hammer used by jewellers".
        while len(named) > 1 and named[-1].endswith(("ed", "made")):
            named.pop()
        return self._lemmas.get(named[-1], named[-1]) if named else None

    def key(self, word: str) -> str:
        """What the spellings and inflections of one word have in common."""
        *start, last = normalise(word).lower().replace("-", " ").split() or [""]
        return " ".join([*start, self._lemmas.get(last, last)])

    def vector_keys(self, word: str) -> list[str]:
        """What the whole word's vector may be listed under, best first."""
        return [word.lower(), word.lower().replace(" ", "_")]

    def dictionary_forms(self, word: str) -> list[str]:
        """Likeliest first."""
        return [word, word.lower(), self.key(word)]

    def variants(self, word: str) -> list[str]:
        """Marks that two words with the same meaning may share."""
        return [self.key(word).replace(" ", ""), *self.tokens(word)[-1:]]
