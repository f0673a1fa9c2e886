"""A relation as one Japanese sentence."""

import re
from dataclasses import dataclass

from relata.core.lang import JAPANESE
from relata.core.relations.evidence import WordnetEvidence
from relata.core.relations.names import Reading
from relata.core.relations.sentences import ANIMAL, ARTIFACT, PERSON, classes_of
from relata.core.translation import JapaneseWord

_TEMPLATES = {
    "kind": "{a.noun}は{b.noun}の一種だ",
    "instance": "{a.noun}は{b.noun}だ",
    "sibling": "{a.noun}と{b.noun}は同じ仲間だ",
    "part": "{b.noun}は{a.noun}の一部だ",
    "member": "{b.noun}は{a.noun}を構成する",
    "material": "{a.noun}は{b.noun}でできている",
    "synonym": "{a.cited}と{b.cited}はほぼ同じ意味だ",
    "degree": "{b.cited}は{a.cited}より程度が強い",
    "opposite": "{a.cited}と{b.cited}は反対の意味だ",
    "purpose": "{a.noun}は{b.aim}に使う",
    "tool": "{a.user}は{b.noun}を使う",
    "place": "{a.noun}は{b.noun}に{a.exists}",
    "action": "{a.noun}は{b.verb}",
    "object": "{b.noun}を{a.verb}",
    "property": "{a.noun}は{b.predicate}",
    "cause": "{a.event}は{b.event}の原因になる",
    "product": "{a.noun}は{b.noun}を{a.makes}",
    "food": "{a.noun}は{b.noun}{a.consumes}",
    "topic": "{a.noun}は{b.noun}を扱う",
    "young": "{b.noun}は育つと{a.noun}になる",
    "female": "{b.cited}は{a.cited}の女性形に当たる",
    "capital": "{b.noun}は{a.noun}の{a.seat}だ",
    "form": "{b.cited}は{a.cited}からできた語だ",
    "associated": "{a.noun}と{b.noun}は関わりが深い",
    "unrelated": "{a.noun}と{b.noun}は関係がない",
}
_LIKE_A_PARTICLE = re.compile("[はがをにのとも][ぁ-ん]?|[ぁ-ん]*[はがをのと]")  # はえ would run into its sentence
_SEATS = {"県": "県庁所在地", "府": "府庁所在地", "道": "道庁所在地", "州": "州都"}


@dataclass(frozen=True)
class Forms:
    """A word in each form that a sentence may need. Its translation says what sort of thing it is."""

    word: JapaneseWord
    translation: str
    evidence: WordnetEvidence | None

    @property
    def text(self) -> str:
        return JAPANESE.written(self.word.text)

    @property
    def pos(self) -> str:
        """One of noun, verb, adjective and quality, which is a na-adjective."""
        listed = self.word.pos if self.word.entries else [JAPANESE.word_class(self.text)]
        return next((pos for pos in ("verb", "adjective", "quality") if pos in listed), "noun")

    @property
    def _conjugates(self) -> bool:
        return self.pos in ("verb", "adjective") or self.text.endswith("する")

    def _is(self, *classes: str) -> bool:
        return not classes_of(self.translation, self.evidence).isdisjoint(classes)

    @property
    def cited(self) -> str:
        return f"「{self.text}」"

    @property
    def noun(self) -> str:
        return self.cited if self._conjugates or _LIKE_A_PARTICLE.fullmatch(self.text) else self.text

    @property
    def event(self) -> str:
        return f"{self.text}こと" if self._conjugates else self.text

    @property
    def aim(self) -> str:
        return f"{self.text}の" if self._conjugates else self.text

    @property
    def user(self) -> str:
        return f"{self.text}に" if self._conjugates else self.text

    @property
    def verb(self) -> str:
        return self.text if self._conjugates else f"{self.text}する"

    @property
    def predicate(self) -> str:
        return self.text if self._conjugates else f"{self.text}だ"

    @property
    def exists(self) -> str:
        return "いる" if self._is(ANIMAL, PERSON) else "ある"

    @property
    def makes(self) -> str:
        return "作る" if self._is(PERSON) else "生み出す"

    @property
    def consumes(self) -> str:
        return "で動く" if self._is(ARTIFACT) else "を食べる"

    @property
    def seat(self) -> str:
        return _SEATS.get(self.text[-1], "首都")


def japanese_sentence(reading: Reading, first: Forms, second: Forms) -> str:
    a, b = (second, first) if reading.reversed else (first, second)
    return _TEMPLATES[reading.name].format(a=a, b=b)
