"""What WordNet records between two words."""

from functools import cache

import polars as pl
from relata.core.relations.labels import inverse
from relata.core.wordnet import MERONYMY, Wordnet

VAGUEST_DEPTH = 3  # nouns above this, such as "entity" and "whole", are hypernyms of everything

_INHERITED_STEPS = 3
_COUSIN_STEPS = 2
_PERSON = "00007846-n"  # nobody says that a baker's parts are a body and a personality


class RecordedRelations:
    def __init__(self, wordnet: Wordnet) -> None:
        self._wordnet, self._parts = wordnet, wordnet.related(*MERONYMY)
        keyed = wordnet.senses.group_by(pl.col("word").str.to_lowercase()).agg("synset")
        self._synsets: dict[str, list[str]] = dict(keyed.iter_rows())
        self.ancestors = cache(wordnet.ancestors)

    def __contains__(self, word: str) -> bool:
        return word in self._synsets

    def parts_of(self, synset: str) -> list[str]:
        """Its own, and those that it inherits."""
        near = [
            above for above, steps in self.ancestors(synset).items() if steps <= _INHERITED_STEPS and above != _PERSON
        ]
        return [part for whole in (synset, *near) for part in self._parts[whole]]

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
        for label, targets in (("hypernym", self.ancestors), ("meronym", self.parts_of)):
            holds[label] = any(not second.isdisjoint(targets(synset)) for synset in first)
            holds[inverse(label)] = any(not first.isdisjoint(targets(synset)) for synset in second)
        holds["co-hyponym"] = bool(parents[0] & parents[1]) and not holds["synonym"]
        return [label for label, is_true in holds.items() if is_true]
