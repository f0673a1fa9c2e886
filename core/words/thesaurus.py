"""WordNet's alike and opposite words, as weighted pairs to learn from."""

import math
from collections.abc import Collection, Sequence

import polars as pl
from relata.core.wordnet import Wordnet

_NEAR = {"similar": "similar", "also": "similar", "hypernym": "hypernym"}
_PAIR = ["a", "b"]
_MAIN_SENSES = 0.5  # the weight of a first sense with a second


def _both_orders(pairs: pl.DataFrame) -> pl.DataFrame:
    return pl.concat([pairs, pairs.with_columns(a="b", b="a")])


def _without(pairs: pl.DataFrame, barred: pl.DataFrame) -> pl.DataFrame:
    return pairs.filter(pl.col("a") != pl.col("b")).join(barred, on=_PAIR, how="anti")


def _alike(wordnet: Wordnet, words: Sequence[str]) -> pl.DataFrame:
    senses = wordnet.senses.filter(pl.col("word").is_in(words)).select("word", "synset", share=1 / (1 + pl.col("rank")))
    near = wordnet.relations.filter(pl.col("relation").is_in(_NEAR)).with_columns(pl.col("relation").replace(_NEAR))
    same = wordnet.synsets.select(source="synset", relation=pl.lit("synonym"), target="synset")
    pairs = (
        pl.concat([same, near])
        .join(senses, left_on="source", right_on="synset")
        .join(senses, left_on="target", right_on="synset")
    )
    return _both_orders(
        pairs.select("relation", a="word", b="word_right", weight=pl.col("share") * pl.col("share_right"))
    )


def _indirect(antonyms: pl.DataFrame, alike: pl.DataFrame) -> pl.DataFrame:
    """A word's antonym is opposed to its synonyms too."""
    close = alike.filter(pl.col("relation") != "hypernym").select("weight", a="a", near="b")
    found = antonyms.select(_PAIR).join(close, on="a")
    return _both_orders(found.select(relation=pl.lit("indirect antonym"), a="near", b="b", weight="weight"))


def word_links(wordnet: Wordnet, words: Sequence[str], barred: Collection[tuple[str, str]]) -> pl.DataFrame:
    """Rows of relation, a, b and weight, in both orders. A pair weighs 1 where it joins two first senses.

    A barred pair goes before indirect antonyms are derived, so that nothing is inferred from it.
    """
    bar = _both_orders(pl.DataFrame(list(barred), dict.fromkeys(_PAIR, pl.String), orient="row"))
    known = wordnet.antonyms.filter(pl.col("a").is_in(words), pl.col("b").is_in(words))
    antonyms = _without(_both_orders(known.select(relation=pl.lit("antonym"), a="a", b="b", weight=1.0)), bar)
    alike = _without(_without(_alike(wordnet, words), bar), antonyms)
    indirect = _without(_indirect(antonyms, alike), pl.concat([bar, alike.select(_PAIR), antonyms.select(_PAIR)]))
    links = pl.concat([alike, antonyms, indirect])
    return links.group_by("relation", *_PAIR).agg(pl.col("weight").max()).sort("relation", *_PAIR)


def sample_to_hold_out(links: pl.DataFrame, relation: str, words: Sequence[str], share: float) -> pl.DataFrame:
    """Some of the relation's pairs among these words, in their main senses."""
    a, b = pl.col("a"), pl.col("b")
    pairs = links.filter(a < b, a.is_in(words), b.is_in(words), pl.col("weight") >= _MAIN_SENSES, relation=relation)
    return pairs.select(_PAIR).sample(math.ceil(share * len(pairs)), seed=0)


def share_no_synset(wordnet: Wordnet, pairs: pl.DataFrame) -> pl.DataFrame:
    """The rows whose two words cannot have a gloss in common."""
    senses = wordnet.senses.select("synset", a=pl.col("word").str.to_lowercase())
    return pairs.join(senses.join(senses.rename({"a": "b"}), on="synset"), on=_PAIR, how="anti", maintain_order="left")
