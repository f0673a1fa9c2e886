"""Words, lexemes and synsets in one space: look-up and nearest neighbours."""

import re
from collections import defaultdict
from collections.abc import Collection, Container
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from relata.core.errors import UserError, quoted
from relata.core.index import CosineIndex
from relata.core.lang.base import Language
from relata.core.senses.graph import SenseGraph
from relata.core.text import LONGEST_TERM, checked, normalise, suggestions
from relata.core.unfit import is_unfit

KINDS = ("word", "lexeme", "synset")
SENSE_LABEL = re.compile(r"(?:(.+)-)?(\d{8}-[nvasr])")


@dataclass(frozen=True)
class Item:
    row: int
    kind: str
    word: str  # empty for a synset
    synset: str  # empty for a word

    @property
    def label(self) -> str:
        return "-".join(filter(None, (self.word, self.synset)))


class SenseSpace:
    """Rows are the graph's words, then its lexemes, then its synsets. `keys` has each word's `Language.key`.

    Unfit words, and the synsets in `unfit`, can be looked up but are nobody's neighbours.
    """

    def __init__(
        self, graph: SenseGraph, language: Language, keys: list[str], index: CosineIndex, unfit: Container[str] = ()
    ) -> None:
        self.graph, self.language, self.index, self.matrix = graph, language, index, index.matrix
        self._unfit = unfit
        self._has_vector = index.scales > 0
        self._starts = np.cumsum([0, len(graph.words), len(graph.word_of), len(graph.synsets)])
        self._word_rows = {word: row for row, word in enumerate(graph.words)}
        self._first_lexemes = np.searchsorted(graph.word_of, np.arange(len(graph.words) + 1))
        self._by_key: dict[str, list[int]] = defaultdict(list)
        for row in np.argsort(-np.diff(self._first_lexemes), kind="stable").tolist():  # most senses first
            self._by_key[keys[row]].append(row)
        self._allowed: dict[tuple[frozenset[str], frozenset[str]], np.ndarray] = {}

    def item(self, row: int) -> Item:
        kind = int(np.searchsorted(self._starts, row, "right")) - 1
        place, graph = row - int(self._starts[kind]), self.graph
        word = "" if kind == 2 else graph.words[graph.word_of[place] if kind else place]
        synset = "" if kind == 0 else graph.synsets[place if kind == 2 else graph.synset_of[place]]
        return Item(row, KINDS[kind], word, synset)

    def concept(self, place: int) -> Item:
        """One of the graph's synsets."""
        return self.item(int(self._starts[2] + place))

    def synset(self, synset: str) -> Item | None:
        row = self.graph.synset_rows.get(synset)
        return None if row is None else self.concept(row)

    def lexemes(self, word: str) -> list[Item]:
        row = self._word_rows[word]
        return [self.item(int(self._starts[1]) + place) for place in range(*self._first_lexemes[row : row + 2])]

    def token_row(self, token: str) -> int | None:
        """The word for one of `Language.tokens`."""
        return self._word_rows.get(token, self._by_key.get(token, [None])[0])

    def find_word(self, text: str) -> Item | None:
        rows = (self._word_rows[form] for form in self.language.dictionary_forms(text) if form in self._word_rows)
        row = next(rows, self._by_key.get(self.language.key(text), [None])[0])
        return None if row is None else self.item(row)

    def _labelled(self, text: str) -> Item | None:
        if not (label := SENSE_LABEL.fullmatch(text)):
            return self.synset(text)
        word, synset = label[1], label[2].replace("s", "a")
        lexemes = self.lexemes(word) if word in self._word_rows else []
        return next((item for item in lexemes if item.synset == synset), None) or self.synset(synset)

    def look_up(self, typed: str) -> tuple[Item, list[str]]:
        """A word in any spelling or inflection, or a lexeme's or synset's label. With notes on what was found."""
        text = checked(typed)
        if found := self.synset(typed.strip()) or self._labelled(text) or self.find_word(text):
            return found, [f"Looked up {found.label} for {text}."] if found.label not in (text, typed) else []
        if SENSE_LABEL.fullmatch(text):
            raise UserError(f"This wordnet has no word in the synset {text[-10:]}. Check the label and the language.")
        hint = suggestions(text, self.graph.words)
        raise UserError(f"{quoted(text)} is not in this wordnet. {hint} If it is a new word, Relata can place it.")

    def find_label(self, typed: str) -> str | None:
        """`look_up` for long lists: the label of what was meant, or None."""
        text = normalise(typed[: 10 * LONGEST_TERM])
        item = self._labelled(text) or (self.find_word(text) if text else None)
        return item.label if item and self._has_vector[item.row] else None

    def vectors(self, labels: list[str]) -> np.ndarray:
        items = (self._labelled(label) or self.find_word(label) for label in labels)
        return self.matrix[[item.row for item in items if item]].astype(np.float32)

    @cached_property
    def _is_fit_word(self) -> np.ndarray:
        return np.array([not is_unfit(word) for word in self.graph.words])

    def _rows_of(self, kinds: frozenset[str], pos: frozenset[str]) -> np.ndarray:
        suits = (
            np.array([self.graph.wordnet.pos[synset] in pos for synset in self.graph.synsets])
            if pos
            else np.ones(len(self.graph.synsets), bool)
        )
        suits &= np.array([synset not in self._unfit for synset in self.graph.synsets])
        lexemes = suits[self.graph.synset_of] & self._is_fit_word[self.graph.word_of]
        words = np.bincount(self.graph.word_of, lexemes) > 0
        return np.concatenate(
            [rows & (kind in kinds) for kind, rows in zip(KINDS, (words, lexemes, suits), strict=True)]
        )

    def _offered(self, kinds: Collection[str], pos: Collection[str]) -> np.ndarray:
        wanted = (frozenset(kinds), frozenset(pos))
        if wanted not in self._allowed:
            self._allowed[wanted] = self._rows_of(*wanted)
        return self._allowed[wanted]

    def offered_synsets(self, pos: Collection[str]) -> np.ndarray:
        """Which of the graph's synsets may be anyone's neighbours."""
        return self._offered(["synset"], pos)[self._starts[2] :]

    def has_vector(self, item: Item) -> bool:
        return bool(self._has_vector[item.row])

    def neighbours(
        self, item: Item, top: int, kinds: Collection[str] = KINDS[1:], pos: Collection[str] = ()
    ) -> list[tuple[Item, float]]:
        if not self.has_vector(item):
            raise UserError(
                f"{quoted(item.label)} is in the wordnet, but the word vectors have nothing for it. Try a synonym."
            )
        rows, cosines = self.index.nearest(self.matrix[item.row], top + 1, self._offered(kinds, pos) & self._has_vector)
        return [
            (self.item(row), min(cosine, 1.0))
            for row, cosine in zip(rows.tolist(), cosines.tolist(), strict=True)
            if row != item.row
        ][:top]
