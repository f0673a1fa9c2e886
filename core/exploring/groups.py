"""A sense's related words under their headings, each with where it is from."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from relata.core.exploring.clues import other_pos
from relata.core.exploring.finder import Claim, Finder, Found, Naming, Record
from relata.core.exploring.inventory import Inventory
from relata.core.relations.names import Reading

# The judge's least confidence in a prediction that is shown, and in a record that may mislead.
_PREDICTED_FROM, _RECORDED_FROM = 0.65, 0.55
_SENSES_TRANSLATED = 2
_TRANSLATED_WELL = 0.95  # what a prediction keeps of its confidence in another language

# From the word, and to it. A page has them in this order.
_HEADINGS = {
    "kind": ("Is a kind of", "Kinds"),
    "instance": ("Is an example of", "Examples"),
    "synonym": ("Means much the same",),
    "opposite": ("Opposites",),
    "degree": ("Stronger", "Milder"),
    "part": ("Parts", "Part of"),
    "material": ("Made of", "Used to make"),
    "purpose": ("Used for", "Done with"),
    "tool": ("Uses", "Used by"),
    "place": ("Found in", "Found there"),
    "action": ("Does", "Done by"),
    "object": ("Done to", "What is done to it"),
    "property": ("Is", "Describes"),
    "member": ("Members", "Member of"),
    "cause": ("Causes", "Caused by"),
    "product": ("Produces", "Produced by"),
    "food": ("Feeds on", "Food for"),
    "topic": ("Is concerned with", "A concern of"),
    "young": ("Its young", "Grows into"),
    "female": ("Female counterpart", "Male counterpart"),
    "capital": ("Capital", "Capital of"),
    "sibling": ("Others of its kind",),
    "form": ("Words formed from it", "Formed from"),
    "associated": ("Goes with",),
}
HEADINGS = {Reading(name, bool(way)): text for name, texts in _HEADINGS.items() for way, text in enumerate(texts)}


class Stated(NamedTuple):
    """What the user's corpus says of the word and another."""

    term: str
    reading: Reading
    sentence: str


@dataclass(frozen=True)
class Related:
    label: str
    source: str  # recorded, corpus or predicted
    probability: float  # 1 for what is recorded
    synset: str = ""  # the sense in which it is recorded
    sentence: str = ""  # the corpus's


@dataclass(frozen=True)
class Group:
    reading: Reading
    items: list[Related]  # the most typical first

    @property
    def heading(self) -> str:
        return HEADINGS[self.reading]


def _offers(
    finder: Finder, synset: str | None, records: Sequence[Record], stated: Sequence[Stated], found: Found
) -> Iterator[tuple[Claim, Related]]:
    """What may be shown, surest source first. Japanese WordNet has many wrong words, so it too must pass the judge."""
    inventory = finder.inventory
    for other, reading, sentence in stated:
        if (weighed := found.get((other, reading))) and weighed.is_named:
            yield (other, reading), Related(inventory.written(other), "corpus", weighed.share, "", sentence)
    for word, (reading, linked, is_plain) in records:
        weighed = found.get(claim := (inventory.term(word) or word, reading))
        is_likely = weighed and weighed.truth >= _RECORDED_FROM and (is_plain or weighed.is_named)
        if is_likely or (is_plain and not inventory.is_translated):
            yield claim, Related(word, "recorded", 1.0, linked)
    for (other, reading), weighed in found.items():
        if weighed.is_named and weighed.truth >= _PREDICTED_FROM:
            senses = [each for each, _ in inventory.senses(other)]
            if not synset or not finder.links.contradicts(reading, synset, senses):
                yield (other, reading), Related(inventory.written(other), "predicted", weighed.truth)


def translated(groups: Sequence[Group], english: Inventory, other: Inventory, pos: str) -> dict[Claim, float]:
    """English predictions in the other language, where the translation leads back to the same word."""
    found = {}
    for group in groups:
        for item in (item for item in group.items if item.source == "predicted"):
            term, wanted = item.label.lower(), other_pos(group.reading, pos)
            senses = [synset for synset, _ in english.senses(term) if synset[-1] in wanted][:_SENSES_TRANSLATED]
            words = filter(None, (other.term(word) for synset in senses for word in other.words(synset)[:2]))
            if word := next((word for word in words if term in other.in_english(word)), None):
                found[word, group.reading] = _TRANSLATED_WELL * item.probability
    return found


def grouped(
    finder: Finder,
    term: str,
    synset: str | None,
    name: Naming,
    top: int,
    unfit: Container[str],
    stated: Sequence[Stated] = (),
    borrowed: Mapping[Claim, float] = {},
) -> list[Group]:
    """Each word once, and none from an `unfit` synset. A word without a vector has only what is recorded.

    `borrowed` has the confidence of what is predicted for the sense in English.
    """
    inventory = finder.inventory
    records = [record for record in finder.records(term, synset) if record.link.synset not in unfit] if synset else []
    has_vector = inventory.is_translated or inventory.vectors.covers([term])
    claims = [*((each.term, each.reading) for each in stated), *borrowed]
    found = finder.around(term, synset, records, claims, name) if has_vector else {}
    found = {claim: each._replace(truth=max(each.truth, borrowed.get(claim, 0))) for claim, each in found.items()}
    kept, seen = defaultdict[Reading, list[tuple[float, Related]]](list), {inventory.stem(term)}
    for claim, item in _offers(finder, synset, records, stated, found):
        if (stem := inventory.stem(claim[0])) not in seen:
            seen.add(stem)
            typicality = found[claim].typicality if claim in found else -np.inf
            kept[claim[1]].append((np.inf if item.source == "corpus" else typicality, item))
    ranked = {reading: sorted(items, key=lambda each: -each[0])[:top] for reading, items in kept.items()}
    return [Group(reading, [item for _, item in ranked[reading]]) for reading in HEADINGS if reading in ranked]
