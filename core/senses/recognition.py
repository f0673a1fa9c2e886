"""Finds a synset again by its words and gloss, since another edition of a lexicon may number it otherwise."""

from collections.abc import Mapping
from typing import Any

import polars as pl
from relata.core.wordnet import Wordnet


def known_as(wordnet: Wordnet, synset: str) -> dict[str, Any] | None:
    if synset not in wordnet.glosses:
        return None
    return {"words": sorted(wordnet.members[synset]), "gloss": wordnet.glosses[synset]}


def recognise(wordnet: Wordnet, synset: str, marks: Mapping[str, Any] | None) -> str | None:
    """What is now the id of the synset that had this id and these marks. None if it has gone, or is in doubt."""
    if marks is None or marks == known_as(wordnet, synset):
        return synset if synset in wordnet.glosses else None
    words, gloss = set(marks["words"]), marks["gloss"]
    sharing = set(wordnet.senses.filter(pl.col("word").is_in(list(words)))["synset"])
    same_words = {other for other in sharing if set(wordnet.members[other]) == words}
    same_gloss = {other for other in sharing if gloss and wordnet.glosses[other] == gloss}
    found = same_words & same_gloss or same_gloss or same_words
    return min(found) if len(found) == 1 else None
