"""What Relata says of a pair."""

from dataclasses import dataclass, field

import numpy as np

from relata.core.lang import script_language

SURE = 0.7
UNSURE = 0.5


@dataclass(frozen=True)
class Evidence:
    source: str  # recorded or corpus
    text: str


@dataclass(frozen=True)
class Relation:
    name: str  # which reads from A to B, unless it is `reversed`
    reversed: bool
    label: str  # what B is to A
    probability: float
    sentence: str
    english: str = ""  # the same, if the sentence is in another language
    source: str = "predicted"  # or else where the same is recorded or stated
    evidence: list[Evidence] = field(default_factory=list)

    @property
    def hedged(self) -> str:
        """Words to put before the sentence."""
        if self.probability < UNSURE:
            return "Relata is unsure. Perhaps"
        return "Most likely," if self.probability >= SURE else "Probably"

    @property
    def stop(self) -> str:
        return "。" if script_language(self.sentence[-1]) else "."

    @property
    def in_full(self) -> str:
        return f"{self.hedged} {self.sentence}{self.stop}" + (f" That is, {self.english}." if self.english else "")


@dataclass(frozen=True)
class Meaning:
    """A Japanese word in the sense that was taken."""

    word: str
    reading: str  # in kana; empty for a word that is written so
    english: str
    gloss: str  # JMdict's, if it has that sense

    @property
    def text(self) -> str:
        parts = [self.gloss] if self.english in self.gloss.lower() else filter(None, [self.english, self.gloss])
        reading = f" ({self.reading})" if self.reading else ""
        return f"{self.word}{reading}: {'; '.join(parts) or 'no dictionary has it'}"


@dataclass(frozen=True, eq=False)
class Verdict:
    relation: Relation
    second: Relation | None  # another reading, if one is likely too
    labels: list[Relation]  # likeliest first, each with its family's probability and its best relation
    suggestions: dict[str, list[str]]  # for a word that looks like a typing mistake
    meanings: list[Meaning]
    shares: np.ndarray = field(repr=False)  # of every reading
