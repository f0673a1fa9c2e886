"""The patterns that really join a pair in some sentences, with those sentences as evidence."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from relata.core.pairs.links import Forest, Links, find_links, forest_of
from relata.core.pairs.phrases import gist
from relata.core.pairs.wording import Describer, usual_wording
from relata.core.patterns import Kind, Pattern

_SENTENCES_SHOWN = 3


@dataclass(frozen=True)
class Observation:
    pattern: Pattern
    count: int
    sentences: list[str]


Spelled = Sequence[Collection[str]]  # a term: for each of its words, the forms that it may have
_SLOTS = {"X": 0, "Y": 1}  # which no lemma equals, since those are in lower case


def _marked(tokens: pl.DataFrame, terms: Sequence[Spelled]) -> pl.DataFrame:
    """With X or Y as the lemma of each term's last word. The longer term wins a word that both end in."""
    lemma = pl.col("lemma")
    marked = lemma
    for slot, term in sorted(zip(_SLOTS, terms, strict=True), key=lambda item: len(item[1])):
        matches = (
            lemma.is_in(list(forms)) | pl.col("form").str.to_lowercase().is_in(list(forms)) for forms in reversed(term)
        )
        is_there = pl.all_horizontal(match.shift(back, fill_value=False) for back, match in enumerate(matches))
        marked = pl.when(is_there, pl.col("index") >= len(term) - 1).then(pl.lit(slot)).otherwise(marked)
    return tokens.with_columns(lemma=marked)


def _is_inside_a_term(links: Links, forest: Forest, terms: Sequence[Spelled]) -> np.ndarray:
    lengths = np.array([len(term) for term in terms])
    return links.right - links.left < lengths[forest.word[links.right]]


def sentence_texts(tokens: pl.DataFrame) -> list[str]:
    spaced = pl.col("form") + pl.when("space").then(pl.lit(" ")).otherwise(pl.lit(""))
    by_sentence = tokens.group_by((pl.col("index") == 0).cum_sum(), maintain_order=True)
    return by_sentence.agg(text=spaced.str.join().str.strip_chars())["text"].to_list()


def observe(tokens: pl.DataFrame, terms: Sequence[Spelled]) -> list[Observation]:
    """Dependency paths, commonest first. Where the two terms have none, the words between them."""
    forest = forest_of(_marked(tokens, terms), _SLOTS)
    links = find_links(forest)
    links = Links(*(column[~_is_inside_a_term(links, forest, terms)] for column in links))
    describer = Describer(tokens, forest, links)
    groups: dict[Hashable, list[tuple[int, Pattern]]] = defaultdict(list)
    # A pair of tokens has its path first, if it has one.
    _, firsts = np.unique(np.stack([links.left, links.right]), axis=1, return_index=True)
    for link in firsts.tolist():
        pattern = describer.pattern(link)
        if forest.word[links.left[link]] != _SLOTS["X"]:
            pattern = pattern.mirrored()
        groups[gist(pattern)].append((link, pattern))

    written = sentence_texts(tokens)
    observations = []
    for found in groups.values():
        sentences = np.unique(np.searchsorted(forest.starts, [links.left[link] for link, _ in found], "right"))
        texts = {written[s - 1] for s in sentences}
        wording = usual_wording([(pattern, describer.is_plain(link)) for link, pattern in found])
        observations.append(
            Observation(wording, len(found), sorted(texts, key=lambda t: (len(t), t))[:_SENTENCES_SHOWN])
        )
    return sorted(observations, key=lambda o: (-o.count, o.pattern.kind == Kind.SEQUENCE, len(o.pattern.tokens)))
