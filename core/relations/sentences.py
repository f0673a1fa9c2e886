"""A relation as one English sentence."""

import re
from dataclasses import dataclass

from relata.core.lang.english import article_for
from relata.core.pairs.baselines import Pair
from relata.core.relations.evidence import WordnetEvidence
from relata.core.relations.names import Reading
from relata.core.vectors import WordVectors

_TEMPLATES = {
    "kind": "{a.one} is a kind of {b.bare}",
    "instance": "{a.bare} is {b.counted}",
    "sibling": "{a.bare} and {b.bare} are two of a kind",
    "part": "{b.one} is part of {a.one}",
    "member": "{b.one} is a member of {a.one}",
    "material": "{a.one} is made of {b.many}",
    "synonym": "{a.bare} and {b.bare} mean much the same",
    "degree": "{b.bare} is like {a.bare}, but more so",
    "opposite": "{a.bare} and {b.bare} are opposites",
    "purpose": "{a.one} is used {b.aim}",
    "tool": "{a.one} uses {b.one}",
    "place": "{a.one} is found in {b.one}",
    "action": "{a.one} can {b.text}",
    "object": "one can {a.text} {b.one}",
    "property": "{a.one} is typically {b.text}",
    "cause": "{a.one} can cause {b.many}",
    "product": "{a.one} produces {b.many}",
    "food": "{a.one} {a.consumes} {b.many}",
    "topic": "{a.one} is concerned with {b.many}",
    "young": "{b.counted} is a young {a.bare}",
    "female": "{b.bare} is the female counterpart of {a.bare}",
    "capital": "{b.name} is the capital of {a.name}",
    "form": "{b.bare} is formed from {a.bare}",
    "associated": "{a.bare} and {b.bare} go together",
    "unrelated": "{a.bare} and {b.bare} are unrelated",
}
_KIND_OF_VERB = "to {a.text} is one way to {b.text}"
ARTIFACT, ANIMAL, PERSON = "00021939-n", "00015388-n", "00007846-n"
_TOOL = "03563967-n"  # implement
# Matter, drinks, fabrics and weather. Their plurals name sorts of them, as in "wines".
_STUFF = {"00019613-n", "07881800-n", "03309808-n", "11425580-n"}
_THINGS = {ARTIFACT, PERSON}
_RAREST_PLURAL, _RAREST_PLURAL_OF_A_THING = 4, 30  # the plural of a mass noun is far rarer than the noun
_UNCOUNTED = ("ing", "ics", "ness", "osis", "itis", "ology")
_NOT_PLURAL = ("ing", "ed", "er", "est")


def classes_of(term: str, evidence: WordnetEvidence | None, senses: int = 1) -> set[str]:
    """The synsets of its usual senses as a noun, and all above them."""
    if not evidence:
        return set()
    found = evidence.senses(term) or evidence.senses(term.split()[-1])
    nouns = [synset for synset, _ in found if synset.endswith("n")][:senses]
    return {above for noun in nouns for above in (noun, *evidence.ancestors(noun))}


@dataclass(frozen=True)
class _Words:
    """A term in each form that a sentence may need."""

    text: str
    vectors: WordVectors
    evidence: WordnetEvidence | None

    def senses(self, pos: str = "") -> list[str]:
        found = self.evidence.senses(self.text) if self.evidence else []
        return [synset for synset, _ in found if synset.endswith(pos)]

    def _classes(self, senses: int = 1) -> set[str]:
        return classes_of(self.text, self.evidence, senses)

    @property
    def is_verb(self) -> bool:
        return any(synset.endswith("v") for synset in self.senses()[:1])

    @property
    def bare(self) -> str:
        return self.evidence.spelling(self.text) if self.evidence else self.text

    @property
    def name(self) -> str:
        return self.text.title() if self.bare.islower() else self.bare

    @property
    def _plural(self) -> str | None:
        """None unless the term can be counted."""
        *start, last = self.text.split()
        rows, classes = self.vectors.rows, self._classes()
        if rows[last] >= len(self.vectors.matrix):  # a corpus's own term
            return None if last.endswith(_UNCOUNTED) else f"{self.text}s"
        inflected = sorted(form for form in self.vectors.spellings(last)[0] if not form.endswith(_NOT_PLURAL))
        regular = [f"{last}s", re.sub("(?<=[^aeiou])y$", "ies", last)]
        forms = (form for form in (*inflected, *regular) if form != last and form in rows)
        plural = min(forms, key=lambda form: (not form.endswith("s"), rows[form]), default=None)
        if not plural or not self.bare.islower():
            return None
        if ANIMAL in self._classes(senses=2):  # WordNet lists an otter's fur before the otter
            return " ".join([*start, plural])
        if classes & _STUFF:
            return None
        rarest = (_RAREST_PLURAL_OF_A_THING if classes & _THINGS else _RAREST_PLURAL) * rows[last] + 1000
        return " ".join([*start, plural]) if rows[plural] < rarest else None

    @property
    def counted(self) -> str:
        return f"{article_for(self.text)} {self.bare}"

    @property
    def one(self) -> str:
        is_tool = _TOOL in self._classes(senses=2) and self.bare.islower() and not self.text.endswith("s")
        return self.counted if self._plural or is_tool else self.bare

    @property
    def many(self) -> str:
        return self._plural or self.bare

    @property
    def aim(self) -> str:
        is_activity = self.text.endswith("ing") and self.text not in ("bring", "ring", "sing", "swing", "wring")
        return f"for {self.many}" if is_activity or (self.senses() and not self.senses("v")) else f"to {self.text}"

    @property
    def consumes(self) -> str:
        return "runs on" if ARTIFACT in self._classes() else "feeds on"


def sentence(reading: Reading, pair: Pair, vectors: WordVectors, evidence: WordnetEvidence | None) -> str:
    a, b = (_Words(term, vectors, evidence) for term in (pair[::-1] if reading.reversed else pair))
    is_manner = reading.name == "kind" and b.is_verb and a.senses("v") and (a.is_verb or not b.senses("n"))
    return (_KIND_OF_VERB if is_manner else _TEMPLATES[reading.name]).format(a=a, b=b).replace(" 's", "'s")
