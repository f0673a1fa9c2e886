"""What WordNet records of one sense, as Relata's relations, and what it rules out."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from relata.core.relations.lexicon import VAGUEST_DEPTH
from relata.core.relations.names import Reading
from relata.core.wordnet import Wordnet

_POINTERS = {
    "hyponym": Reading("kind", True),
    "instance_hyponym": Reading("instance", True),
    "mero_part": Reading("part"),
    "holo_part": Reading("part", True),
    "mero_member": Reading("member"),
    "holo_member": Reading("member", True),
    "mero_substance": Reading("material"),
    "holo_substance": Reading("material", True),
    "causes": Reading("cause"),
}
_LIVING = {"00015388-n", "00017222-n"}  # animal and plant
_TAXON = "07992450-n"
_INHERITED_STEPS = 6


class Link(NamedTuple):
    reading: Reading
    synset: str
    is_plain: bool  # or else it only follows from the record, and is shown if the namer finds it too


class SenseLinks:
    def __init__(self, wordnet: Wordnet) -> None:
        self._hypernyms, self._ancestors = wordnet.hypernyms, cache(wordnet.ancestors)
        self._pointers = {name: wordnet.related(name) for name in (*_POINTERS, "similar", "instance_hypernym")}

    def _to(self, name: str, synset: str) -> list[str]:
        return self._pointers[name].get(synset, [])

    def __call__(self, synset: str) -> Iterator[Link]:
        ancestors = self._ancestors(synset)
        above = Reading("instance" if self._to("instance_hypernym", synset) else "kind")
        for other, steps in ancestors.items():
            if steps == 1 or len(self._ancestors(other)) > VAGUEST_DEPTH or synset.endswith("v"):
                yield Link(above, other, steps == 1)
        for name, reading in _POINTERS.items():
            # A genus is no group that anyone would look for.
            yield from (Link(reading, other, _TAXON not in self._ancestors(other)) for other in self._to(name, synset))
        below = (other for child in self._to("hyponym", synset) for other in self._to("hyponym", child))
        yield from (Link(Reading("kind", True), other, False) for other in below)
        wholes = (other for other, steps in ancestors.items() if steps <= _INHERITED_STEPS)
        yield from (Link(Reading("part"), part, False) for whole in wholes for part in self._to("mero_part", whole))
        for parent in self._hypernyms[synset]:
            yield from (Link(Reading("sibling"), other, False) for other in self._to("hyponym", parent))
        yield from (Link(Reading("synonym"), other, False) for other in self._to("similar", synset))

    def _is_living(self, synset: str) -> bool:
        return not _LIVING.isdisjoint([synset, *self._ancestors(synset)])

    def _is_below(self, synset: str, others: Sequence[str]) -> bool:
        return any(other == synset or other in self._ancestors(synset) for other in others)

    def _is_other_branch(self, lower: Sequence[str], upper: Sequence[str]) -> bool:
        """Living things are classed completely, so there silence is denial. A pet or a weed is no such class."""
        is_class = self._is_living(upper[0]) and self._to("holo_member", upper[0])
        return bool(is_class) and self._is_living(lower[0]) and not any(self._is_below(each, upper) for each in lower)

    def contradicts(self, reading: Reading, synset: str, others: Sequence[str]) -> bool:
        """Whether the record rules out that relation from a sense to a word with these senses, the usual one first."""
        if not others:
            return False
        first, second = (others, [synset]) if reading.reversed else ([synset], others)
        if reading.name in ("kind", "instance"):
            is_inverted = self._is_below(second[0], first[:1]) and not self._is_below(first[0], second)
            return is_inverted or self._is_other_branch(first, second)
        if reading.name == "part" and (wholes := self._to("holo_part", second[0])):
            is_foreign = all(self._is_living(whole) for whole in (*wholes, first[0]))
            owners = [whole for part in second for whole in self._to("holo_part", part)]
            return (
                is_foreign
                and not self._is_below(first[0], owners)
                and not any(self._is_below(o, first) for o in owners)
            )
        is_lineal = self._is_below(synset, others[:1]) or self._is_below(others[0], [synset])
        return is_lineal and reading.name in ("sibling", "opposite", "member", "part")
