"""A pattern: what stands between and around two words, with a wording that people can read."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal, NamedTuple

MAX_EDGES = 4
MAX_BETWEEN = 4

# Words that hang off a path, and change what it means.
MARKER_LEMMAS = ("such", "other", "no", "not")
MARKER_DEPS = ("neg", "preconj", "cc:preconj", "prt", "compound:prt", "case", "cop")
# Japanese nouns and verbs that only carry grammar. They may be in a pattern, but are no word of a pair.
LIGHT_LEMMAS = ("する", "ある", "いる", "なる", "よる", "こと", "もの", "ため", "よう")

LISTING_DEPS = ("conj", "appos")  # parsers often take a list for an apposition

Role = Literal["X", "Y", "link", "marker", "satellite", "filler"]


class Kind(IntEnum):
    PATH = 0
    SATELLITE = 1
    SEQUENCE = 2


class Token(NamedTuple):
    """A word of a pattern. A filler only helps it read well, and is no part of its identity."""

    role: Role
    form: str  # for X and Y, the verb ending ("ing" or "ed") that the slot takes, if any
    lemma: str
    pos: str
    head: int  # position in the pattern, or -1
    dep: str

    @property
    def is_slot(self) -> bool:
        return self.role in ("X", "Y")


@dataclass(frozen=True)
class Pattern:
    kind: Kind
    tokens: tuple[Token, ...]

    def mirrored(self) -> Pattern:
        """The same words with X and Y exchanged."""
        swap: dict[Role, Role] = {"X": "Y", "Y": "X"}
        tokens = (Token(swap[token.role], *token[1:]) if token.is_slot else token for token in self.tokens)
        return Pattern(self.kind, tuple(tokens))

    def without(self, dropped: Container[int]) -> Pattern:
        """The pattern less the tokens at those positions."""
        kept = [position for position in range(len(self.tokens)) if position not in dropped]
        tokens = (self.tokens[position] for position in kept)
        return replace(
            self, tokens=tuple(t._replace(head=kept.index(t.head) if t.head in kept else -1) for t in tokens)
        )

    @property
    def words(self) -> list[str]:
        return [token.role if token.is_slot else token.form for token in self.tokens]

    @property
    def template(self) -> str:
        """Such as "X is made of Y"."""
        return " ".join(self.words)

    @property
    def symbols(self) -> list[str]:
        """What a sequence encoder reads: lemmas, and for a path its directed labels too."""
        symbols = []
        for position, token in enumerate(self.tokens):
            if token.role != "filler":
                symbols.append(token.role if token.is_slot else token.lemma)
                if token.head >= 0 and self.kind != Kind.SEQUENCE:
                    symbols.append(token.dep + (">" if position < token.head else "<"))
        return symbols

    @property
    def identity(self) -> tuple[object, ...]:
        """The same in any corpus, however the pattern is worded there."""
        return self.kind, *self.symbols, *(token.pos for token in self.tokens if token.is_slot)

    def to_json(self) -> list[object]:
        return [self.kind, *self.tokens]

    @classmethod
    def from_json(cls, data: Sequence) -> Pattern:
        return cls(Kind(data[0]), tuple(Token(*token) for token in data[1:]))
