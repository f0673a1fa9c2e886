"""What WordNet records between two words, and labelled pairs drawn from it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, product

import numpy as np
import polars as pl

from core.pairs.baselines import Pair
from core.relations.labels import inverse
from core.vectors import WordVectors
from core.wordnet import MERONYMY, Wordnet

_COMMON_WORDS = 35_000
_PAIRS_PER_LABEL = 16_000
_PAIRS_PER_WORD = 100  # in one label, so that the commonest hypernyms do not fill it
_VAGUEST_DEPTH = 3  # nouns above this, such as "entity" and "whole", are hypernyms of everything
_INHERITED_STEPS = 3
_PERSON = "00007846-n"  # nobody says that a baker's parts are a body and a personality
_MOST_SIBLINGS = 25
_COUSIN_STEPS = 2


class RecordedRelations:
    def __init__(self, wordnet: Wordnet) -> None:
        self._wordnet, self._parts = wordnet, wordnet.related(*MERONYMY)
        keyed = wordnet.senses.group_by(pl.col("word").str.to_lowercase()).agg("synset")
        self._synsets: dict[str, list[str]] = dict(keyed.iter_rows())
        self._antonyms = set(wordnet.antonyms.iter_rows())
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
        return any(len(self.ancestors(above)) > _VAGUEST_DEPTH for above in first & second)

    def between(self, a: str, b: str) -> list[str]:
        """Every label that holds for some sense of each word."""
        first, second = (set(self._synsets.get(word, ())) for word in (a, b))
        parents = [{above for synset in side for above in self._wordnet.hypernyms[synset]} for side in (first, second)]
        holds = {"synonym": bool(first & second), "antonym": (a, b) in self._antonyms}
        for label, targets in (("hypernym", self.ancestors), ("meronym", self.parts_of)):
            holds[label] = any(not second.isdisjoint(targets(synset)) for synset in first)
            holds[inverse(label)] = any(not first.isdisjoint(targets(synset)) for synset in second)
        holds["co-hyponym"] = bool(parents[0] & parents[1]) and not holds["synonym"]
        return [label for label, is_true in holds.items() if is_true]


def _usual_words(wordnet: Wordnet, common: set[str], senses: int, names: int) -> dict[str, list[str]]:
    """For each synset, those of its first `names` words that have it among their first `senses` senses.

    A word's vector reflects its usual meaning, so a pair that holds only in a rare sense is noise.
    """
    listed = wordnet.senses.filter(pl.col("word").is_in(common)).with_columns(size=pl.len().over("word", "pos"))
    in_main_pos = 2 * pl.col("size") > pl.col("size").max().over("word")
    usual = listed.filter(pl.col("rank") < senses, pl.col("member") < names, in_main_pos)
    return dict(usual.group_by("synset", maintain_order=True).agg("word").iter_rows())


def _related_pairs(wordnet: Wordnet, recorded: RecordedRelations, common: set[str]) -> dict[str, Iterable[Pair]]:
    words, names = _usual_words(wordnet, common, senses=1, names=4), _usual_words(wordnet, common, senses=1, names=1)
    part_names = _usual_words(wordnet, common, senses=3, names=1)
    children = defaultdict(list)
    for synset in names:
        for parent in wordnet.hypernyms[synset]:
            children[parent].append(synset)

    def depth(synset: str) -> int:
        return len(recorded.ancestors(synset)) + _VAGUEST_DEPTH * 2 * synset.endswith("v")  # verbs have no vague top

    def across(
        synsets: Iterable[tuple[str, str]], first: dict[str, list[str]], second: dict[str, list[str]]
    ) -> Iterator[Pair]:
        return (pair for a, b in synsets for pair in product(first.get(a, ()), second.get(b, ())))

    families = (
        family
        for parent, family in children.items()
        if depth(parent) > _VAGUEST_DEPTH + 2 and len(family) <= _MOST_SIBLINGS
    )
    kinds = (
        (synset, above) for synset in words for above in recorded.ancestors(synset) if depth(above) > _VAGUEST_DEPTH
    )
    return {
        "antonym": ((a, b) for a, b in wordnet.antonyms.iter_rows() if a in common and b in common),
        "synonym": (pair for synonyms in words.values() for pair in combinations(synonyms, 2)),
        "meronym": across(((whole, part) for whole in words for part in recorded.parts_of(whole)), words, part_names),
        "hypernym": across(kinds, words, names),
        "co-hyponym": across((pair for family in families for pair in combinations(family, 2)), names, names),
    }


def draw_pairs(wordnet: Wordnet, vectors: WordVectors, associated: list[Pair], seed: int = 0) -> pl.DataFrame:
    """Columns a, b and label, with each pair in one order. `associated` pairs come from a corpus."""
    rng, recorded = np.random.default_rng(seed), RecordedRelations(wordnet)
    common = {vectors.words[row] for row in vectors.headwords[:_COMMON_WORDS]}
    labelled: dict[frozenset[str], tuple[str, str, str]] = {}

    def add(label: str, pairs: Iterable[Pair], allowed: set[str]) -> None:
        candidates, uses, before = sorted(set(pairs)), Counter[str](), len(labelled)
        for a, b in (candidates[position] for position in rng.permutation(len(candidates))):
            is_new = a != b and frozenset((a, b)) not in labelled and max(uses[a], uses[b]) < _PAIRS_PER_WORD
            if is_new and set(recorded.between(a, b)) <= allowed and (allowed or not recorded.are_cousins(a, b)):
                labelled[frozenset((a, b))] = (a, b, label)
                uses.update((a, b))
                if len(labelled) - before == _PAIRS_PER_LABEL:
                    return

    for label, pairs in _related_pairs(wordnet, recorded, common).items():
        # A pair with two labels teaches nothing clear. Opposites and parts are often siblings too.
        add(label, pairs, {label, "co-hyponym"})
    related_words = [word for a, b, _ in labelled.values() for word in (a, b)]
    add("other", (pair for pair in associated if all(word in recorded for word in pair)), set())
    add(
        "unrelated",
        map(tuple, rng.choice(related_words, (2 * min(_PAIRS_PER_LABEL, len(related_words)), 2)).tolist()),
        set(),
    )
    return pl.DataFrame(list(labelled.values()), ["a", "b", "label"], orient="row")
