"""What WordNet says of a pair, as numbers. A link counts for less, the rarer the senses that it joins."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain
from sys import intern
from typing import NamedTuple

import numpy as np
import polars as pl
from relata.core.pairs.baselines import Pair
from relata.core.relations.lexicon import VAGUEST_DEPTH
from relata.core.wordnet import MERONYMY, POS_NAMES, Wordnet

_POINTERS = (*MERONYMY, "similar", "also", "causes", "entails", "attribute", "domain_topic")
# Wordings by which a gloss tells how the words in it relate to its own.
_CUES = [
    re.compile(cue)
    for cue in (
        r"\b(young|immature|larva)",
        r"\b(female|woman|wife)",
        r"\bcapital\b",
        r"\b(study|studies|science|branch of|speciali)",
        r"\b(used|for \w+ing)\b",
        r"\b(made|consisting) (of|from)\b",
        r"\b(caus|result)",
        r"\b(produc|yield|source of|makes)",
        r"\b(group|collection|member)",
        r"\b(extreme|very|intense|great|violent|slight|mild)",
        r"\b(not|lack|without)",
        r"\b(where|place|building|room)\b",
    )
]
_LINKS = (
    *("same", "ancestor", "near ancestor", "instance", "sibling", "cousin", "kin", "inherited part"),
    *("antonym", "indirect antonym", "gloss", "gloss opening", "gloss synonym", "parent's gloss"),
    *_POINTERS,
    *_CUES,
)
_COLUMNS = {link: column for column, link in enumerate(_LINKS)}
_MOST_SENSES = 12
_USUAL_SENSES = 2
_MOST_LINKED = 40
_OPENING_WORDS = 4
_INHERITED_STEPS = 3
_CACHED = 60_000


Links = tuple[tuple[int, float], ...]  # columns, each with a strength


class _Word(NamedTuple):
    senses: list[tuple[str, float]]  # each with its rarity: about 0 for the usual one
    keys: dict[str, float]  # by which another word's senses may reach this one, with the rarity
    traits: np.ndarray


def evidence_width(classes: int) -> int:
    return len(_LINKS) + 3 + len(POS_NAMES) + len(_CUES) + classes


def ranked_senses(wordnet: Wordnet) -> pl.DataFrame:
    """WordNet ranks senses within a spelling and a part of speech. Names and minor parts of speech come later."""
    key, is_name = pl.col("key"), pl.col("word") != pl.col("key")
    senses = wordnet.senses.with_columns(key=pl.col("word").str.to_lowercase()).with_columns(
        share=pl.len().over(key, "pos") / pl.len().over(key)
    )
    minor = 2 * (1 - pl.col("share") / pl.col("share").max().over(key))
    rarity = pl.col("rank") + minor + (is_name & ~is_name.all().over(key))
    return senses.select(key, "word", "synset", "rank", "member", rarity=rarity).sort("key", "rarity", "synset")


class WordnetEvidence:
    """`classes` are broad synsets, such as animal and tool. A word's traits say which it falls under."""

    def __init__(self, wordnet: Wordnet, lemmas: Mapping[str, str], classes: Sequence[str] = ()) -> None:
        self._wordnet, self._lemmas = wordnet, lemmas
        self._classes = {synset: column for column, synset in enumerate(classes)}
        senses = ranked_senses(wordnet)
        self._synsets, self._rarities = senses["synset"].to_list(), senses["rarity"].to_list()
        counts = senses.group_by("key", maintain_order=True).len()
        self._ends = [0, *counts["len"].cum_sum().to_list()]
        self._numbers = dict(zip(counts["key"].to_list(), range(len(counts)), strict=True))
        self._pointers = {name: wordnet.related(name) for name in (*_POINTERS, "instance_hypernym")}
        self._antonyms = defaultdict(list, wordnet.antonyms.group_by("a").agg("b").iter_rows())
        self.ancestors = cache(wordnet.ancestors)
        self._reach, self._word = lru_cache(_CACHED)(self._links_by_key), lru_cache(_CACHED)(self._read_word)
        self._distinct: dict[Links, Links] = {}
        self._gloss = lru_cache(_CACHED)(self._read_gloss)

    def __contains__(self, term: str) -> bool:
        return term in self._numbers

    def senses(self, term: str, most: int | None = _MOST_SENSES) -> list[tuple[str, float]]:
        """The most usual first."""
        if (number := self._numbers.get(term)) is None:
            return []
        rows = slice(self._ends[number], self._ends[number + 1])
        return list(zip(self._synsets[rows], self._rarities[rows], strict=True))[:most]

    def spelling(self, term: str) -> str:
        """With the capitals of its usual sense."""
        members = (word for synset, _ in self.senses(term)[:1] for word in self._wordnet.members[synset])
        return max((word for word in members if word.lower() == term), default=term)

    def glosses(self, pair: Pair) -> Iterator[tuple[str, str]]:
        """Each term whose gloss, in a usual sense, has the other term in it."""
        for term, other in (pair, pair[::-1]):
            usual = (synset for synset, _ in self.senses(term)[:_USUAL_SENSES])
            if synset := next((s for s in usual if f" {other} " in f" {' '.join(self._gloss(s)[0])} "), None):
                yield term, self._wordnet.glosses[synset]

    def gloss_words(self, synset: str) -> list[str]:
        return self._gloss(synset)[0]

    def opposites(self, term: str) -> list[str]:
        return self._antonyms.get(term, [])

    def linked(self, term: str) -> list[str]:
        """Its opposites, and the names of its usual senses and of what they lead to."""
        usual = [synset for synset, _ in self.senses(term)[:_USUAL_SENSES]]
        near = [
            t for s in usual for t in (s, *self.ancestors(s), *chain(*(self._pointers[p].get(s, ()) for p in MERONYMY)))
        ]
        names = (word.lower() for synset in near[:_MOST_LINKED] for word in self._wordnet.members[synset][:2])
        return [*self._antonyms.get(term, ()), *names]

    def _read_gloss(self, synset: str) -> tuple[list[str], list[bool]]:
        gloss = self._wordnet.glosses[synset].lower()
        words = [self._lemmas.get(word, word) for word in re.findall(r"[a-z]+", gloss)]
        return words, [bool(cue.search(gloss)) for cue in _CUES]

    def _kin(self, synset: str) -> Iterator[tuple[str, str, float]]:
        """Keys that two senses share if they lie below one synset."""
        for above, steps in self.ancestors(synset).items():
            depth = len(self.ancestors(above))
            if steps == 1:
                yield f"1 {above}", "sibling", 1
            if depth > VAGUEST_DEPTH or not synset.endswith("n"):
                yield f"n {above}", "kin", min(depth / 10, 1)
                if steps <= 2:
                    yield f"2 {above}", "cousin", 1

    def _links(self, synset: str) -> Iterator[tuple[str, str | re.Pattern[str], float]]:
        """What a sense leads to, by which link, and how strongly."""
        wordnet, pointers = self._wordnet, self._pointers
        yield synset, "same", 1
        yield from self._kin(synset)
        yield from ((target, name, 1) for name in _POINTERS for target in pointers[name].get(synset, ()))
        for above, steps in self.ancestors(synset).items():
            yield above, "instance" if synset in pointers["instance_hypernym"] else "ancestor", 1
            yield above, "near ancestor", 1 / steps
            if steps <= _INHERITED_STEPS:
                yield from ((part, "inherited part", 1 / steps) for part in pointers["mero_part"].get(above, ()))
        for near in (synset, *pointers["similar"].get(synset, ())):
            opposites = (other for word in wordnet.members[near] for other in self._antonyms.get(word, ()))
            yield from ((f"! {other}", "indirect antonym", 1) for other in opposites)
        words, cues = self._gloss(synset)
        marks: list[str | re.Pattern[str]] = [
            "gloss",
            *(cue for cue, is_there in zip(_CUES, cues, strict=True) if is_there),
        ]
        yield from ((word, mark, 1) for word in words for mark in marks)
        yield from ((word, "gloss opening", 1) for word in words[:_OPENING_WORDS])
        yield from ((f"= {word}", "gloss synonym", 1) for word in words)
        yield from (
            (word, "parent's gloss", 1) for above in wordnet.hypernyms[synset] for word in self._gloss(above)[0]
        )

    def _links_by_key(self, synset: str) -> dict[str, Links]:
        reach: dict[str, Links] = {}
        for key, link, strength in self._links(synset):
            reach[key] = (*reach.get(key, ()), (_COLUMNS[link], strength))
        # Few distinct values and keys occur, so sharing them saves most of the memory.
        return {intern(key): self._distinct.setdefault(links, links) for key, links in reach.items()}

    def _read_word(self, term: str) -> _Word:
        """A phrase that WordNet lacks borrows its last word's traits, but none of its links."""
        senses, keys = self.senses(term), {term: 0.0}
        for synset, rarity in reversed(senses):
            names = [
                word
                for near in (synset, *self._pointers["similar"].get(synset, ())[:1])
                for word in self._wordnet.members[near]
            ]
            found = [synset, *(key for key, *_ in self._kin(synset)), *(f"! {name}" for name in names)]
            keys |= dict.fromkeys([*found, *(f"= {name}" for name in self._wordnet.members[synset])], rarity)
        described = senses or self.senses(self._lemmas.get(last := term.split()[-1], last))
        general = [bool(senses), np.log1p(len(senses)) / 2]
        return _Word(senses, keys, np.concatenate([general, *self._traits(described)], dtype=np.float32))

    def _traits(self, senses: list[tuple[str, float]]) -> tuple[np.ndarray, ...]:
        """Classes count within each part of speech, so that "peel" is still a plant's part when it is mostly a verb."""
        pos, cues, classes = np.zeros(len(POS_NAMES) + 1), np.zeros(len(_CUES)), np.zeros(len(self._classes))
        seen = dict.fromkeys(POS_NAMES, 0)
        for synset, rarity in senses:
            weight, within = 1 / (1 + rarity) ** 2, 1 / (1 + seen[synset[-1]])
            seen[synset[-1]] += 1
            pos[list(POS_NAMES).index(synset[-1])] += weight
            pos[-1] += weight * (synset in self._pointers["instance_hypernym"])
            cues = np.maximum(cues, within * np.array(self._gloss(synset)[1]))
            columns = [self._classes[s] for s in (synset, *self.ancestors(synset)) if s in self._classes]
            classes[columns] = np.maximum(classes[columns], within)
        return pos / max(pos[:-1].sum(), 1), cues, 0.6 * classes

    def _one_way(self, a: str, b: str) -> list[float]:
        found, keys = [0.0] * len(_LINKS), self._word(b).keys
        for synset, rarity in self._word(a).senses:
            reach = self._reach(synset)
            for key in reach.keys() & keys.keys():
                weight = 1 / (1 + (rarity + keys[key]) / 3)
                for column, strength in reach[key]:
                    found[column] = max(found[column], weight * strength)
        found[_COLUMNS["antonym"]] = b in self._antonyms.get(a, ())
        return found

    def __call__(self, pairs: Sequence[Pair]) -> np.ndarray:
        """(pairs, 2, width): for each word, its links to the other, and its traits."""
        links = np.array([(self._one_way(a, b), self._one_way(b, a)) for a, b in pairs], np.float32)
        traits = np.array([(self._word(a).traits, self._word(b).traits) for a, b in pairs])
        return np.concatenate([3 * links, traits], axis=-1)
