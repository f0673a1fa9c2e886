"""A wordnet as plain tables, so that it is quick to load and safe to read from any thread."""

from collections import defaultdict
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Self

import polars as pl

POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
POS_CODES = "".join(POS_NAMES)  # the shipped gloss vectors number synsets in this order
HYPERNYMY = ("hypernym", "instance_hypernym")
MERONYMY = ("mero_part", "mero_substance", "mero_member")


@dataclass(frozen=True, eq=False)
class Wordnet:
    """Synsets are named like 02084071-n in every language, with satellites counted as adjectives."""

    synsets: pl.DataFrame  # synset, pos, gloss, examples, wn_id
    senses: (
        pl.DataFrame
    )  # word, synset, pos, rank (0 for the word's first sense), member (0 for the synset's first word)
    relations: pl.DataFrame  # source, relation, target: between synsets
    antonyms: pl.DataFrame  # a, b: words

    def related(self, *relations: str) -> dict[str, list[str]]:
        return _grouped(self.relations.filter(pl.col("relation").is_in(relations)), "source", "target")

    @cached_property
    def hypernyms(self) -> dict[str, list[str]]:
        return self.related(*HYPERNYMY)

    @cached_property
    def members(self) -> dict[str, list[str]]:
        return _grouped(self.senses.sort("member", maintain_order=True), "synset", "word")

    @cached_property
    def glosses(self) -> dict[str, str]:
        return dict(self.synsets.select("synset", "gloss").iter_rows())

    @cached_property
    def pos(self) -> dict[str, str]:
        return dict(self.synsets.select("synset", "pos").iter_rows())

    @cached_property
    def names(self) -> frozenset[str]:
        """Those that only look inflected: acronyms as written, and phrases in lower case."""
        words = self.senses["word"]
        phrases = words.filter(words.str.contains("[ -].*(s|ed|ing)$")).str.to_lowercase()
        return frozenset([*words.filter(words.str.contains("^[A-Z]+S$")), *phrases])

    @cached_property
    def _antonym_pairs(self) -> set[frozenset[str]]:
        return set(map(frozenset, self.antonyms.iter_rows()))

    def are_antonyms(self, a: str, b: str) -> bool:
        return frozenset((a, b)) in self._antonym_pairs

    def ancestors(self, synset: str) -> dict[str, int]:
        """Every synset above this one, nearest first, with the number of steps up to it."""
        steps: dict[str, int] = {}
        queue = [synset]
        for below in queue:
            for above in self.hypernyms[below]:
                if above not in steps and above != synset:
                    steps[above] = steps.get(below, 0) + 1
                    queue.append(above)
        return steps

    def save(self, folder: Path) -> None:
        for table in fields(self):
            getattr(self, table.name).write_parquet(folder / f"{table.name}.parquet")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(*(pl.read_parquet(folder / f"{table.name}.parquet", glob=False) for table in fields(cls)))


def _grouped(table: pl.DataFrame, key: str, value: str) -> dict[str, list[str]]:
    return defaultdict(list, table.group_by(key, maintain_order=True).agg(value).iter_rows())
