"""Definitions as the encoders read them."""

import re
from collections.abc import Container

import polars as pl
from relata.core.text import normalise
from relata.core.wordnet import Wordnet

LONGEST_DEFINITION = 160  # tokens; the senses that a longer entry loses are its rarest


def tokenise(text: str, vocabulary: Container[str]) -> list[str]:
    """Lower-case words that have vectors, with the commas and semicolons between them."""
    return [token for token in _split(text) if token in vocabulary][:LONGEST_DEFINITION]


def unknown_words(text: str, vocabulary: Container[str]) -> list[str]:
    return [token for token in dict.fromkeys(_split(text)) if token not in vocabulary]


def _split(text: str) -> list[str]:
    return re.findall(r"'s\b|e\.g\.|[^\W_]+|[;,]", normalise(text).lower().replace("’", "'"))


def glosses_by_word(wordnet: Wordnet) -> dict[str, list[str]]:
    """Each word's glosses, with the first sense of every part of speech before any second one."""
    senses = wordnet.senses.join(wordnet.synsets.select("synset", "gloss"), on="synset").with_columns(
        key=pl.col("word").str.to_lowercase()
    )
    is_name = pl.col("key") != pl.col("word")
    ordered = senses.sort(is_name, "rank", "pos", "synset")
    return dict(ordered.group_by("key").agg(pl.col("gloss").unique(maintain_order=True)).iter_rows())


def joined(glosses: list[str]) -> str:
    return "; ".join(glosses)
