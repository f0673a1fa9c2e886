"""What WordNet records between two words."""

from functools import cache

import polars as pl
from relata.core.relations.labels import inverse
from relata.core.wordnet import MERONYMY, Wordnet

VAGUEST_DEPTH = 3  # nouns above this, such as "entity" and "whole", are hypernyms of everything

_INHERITED_STEPS = 3
_COUSIN_STEPS = 2
_PERSON = "00007846-n"  # nobody says that a baker's parts are a body and a personality
_USUAL_SENSES = 3
# Kinds of these are built alike: bird, mammal, fish, insect, tree and vehicle.
# Elsewhere a whole's parts are only possible ones: a skirt has no sleeve, though a garment does.
_BUILT_ALIKE = {"01503061-n", "01861778-n", "02512053-n", "02159955-n", "13104059-n", "04524313-n"}
_FOOD = "07555863-n"  # WordNet counts its meat among an animal's parts


def _by_word(senses: pl.DataFrame) -> dict[str, list[str]]:
    return dict(senses.group_by(pl.col("word").str.to_lowercase()).agg("synset").iter_rows())


class RecordedRelations:
    def __init__(self, wordnet: Wordnet) -> None:
        self._wordnet, self._parts = wordnet, wordnet.related(*MERONYMY)
        self._components = wordnet.related("mero_part")  # members and substances are not handed down
        self._synsets = _by_word(wordnet.senses)
        self._usual_synsets = _by_word(wordnet.senses.filter(pl.col("rank") < _USUAL_SENSES))
        self.ancestors = cache(wordnet.ancestors)

    def __contains__(self, word: str) -> bool:
        return word in self._synsets

    def parts_of(self, synset: str) -> list[str]:
        """Its own, and all that it may inherit: candidates, which `between` must confirm."""
        near = [
            above for above, steps in self.ancestors(synset).items() if steps <= _INHERITED_STEPS and above != _PERSON
        ]
        return [part for whole in (synset, *near) for part in self._parts[whole]]

    def _own_parts(self, synset: str) -> list[str]:
        return self._parts[synset]

    def _inherits(self, whole: str, part: str) -> bool:
        """Only between the words' usual senses, or a taxi would have a gun, as the accelerator is also called."""
        kinds = [
            above
            for synset in self._usual_synsets.get(whole, ())
            for above, steps in self.ancestors(synset).items()
            if steps <= _INHERITED_STEPS and not _BUILT_ALIKE.isdisjoint([above, *self.ancestors(above)])
        ]
        meanings = {synset for synset in self._usual_synsets.get(part, ()) if _FOOD not in self.ancestors(synset)}
        return any(not meanings.isdisjoint(self._components[kind]) for kind in kinds)

    def are_cousins(self, a: str, b: str) -> bool:
        """Whether a sense of each lies just below one synset, which people may well read as siblings."""
        first, second = (
            {
                above
                for synset in self._synsets.get(word, ())
                for above, steps in self.ancestors(synset).items()
                if steps <= _COUSIN_STEPS
            }
            for word in (a, b)
        )
        return any(len(self.ancestors(above)) > VAGUEST_DEPTH for above in first & second)

    def between(self, a: str, b: str) -> list[str]:
        """Every label that holds for some sense of each word."""
        first, second = (set(self._synsets.get(word, ())) for word in (a, b))
        parents = [{above for synset in side for above in self._wordnet.hypernyms[synset]} for side in (first, second)]
        holds = {"synonym": bool(first & second), "antonym": self._wordnet.are_antonyms(a, b)}
        for label, targets in (("hypernym", self.ancestors), ("meronym", self._own_parts)):
            holds[label] = any(not second.isdisjoint(targets(synset)) for synset in first)
            holds[inverse(label)] = any(not first.isdisjoint(targets(synset)) for synset in second)
        # Where one word names the other or its kind, anything more could be inferred only by mixing their senses.
        if not (holds["synonym"] or holds["hypernym"] or holds["hyponym"]):
            holds["meronym"] |= self._inherits(a, b)
            holds["holonym"] |= self._inherits(b, a)
            holds["co-hyponym"] = bool(parents[0] & parents[1])
        return [label for label, is_true in holds.items() if is_true]
