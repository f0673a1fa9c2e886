"""Labelled pairs for the general classifier, drawn from WordNet and from a corpus's associations."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, combinations, product

import numpy as np
import polars as pl
from relata.core.pairs.baselines import Pair
from relata.core.pairs.phrases import PatternRanker
from relata.core.relations.labels import inverse
from relata.core.relations.lexicon import VAGUEST_DEPTH, RecordedRelations
from relata.core.vectors import WordVectors
from relata.core.wordnet import Wordnet

_COMMON_WORDS = 35_000
_PAIRS_PER_LABEL = 14_000
_PAIRS_PER_WORD = 100  # in one label, so that the commonest hypernyms do not fill it
_MOST_SIBLINGS = 25
_MATERIAL_ROOTS = (
    "00019613-n",
    "00020090-n",
    "00021265-n",
    "03309808-n",
    "15046900-n",
)  # substances, food, fabric, solids
_EVERYDAY_MATERIAL = (
    "(?:wood|metal|plastic|leather|glass|steel|iron|cloth|cotton|silk|wool|paper|stone|rubber|wire|clay)"
)
_MATERIAL_PHRASE = re.compile(
    r"(?:made (?:of|from)|usually of) ((?:\w+ )?\w+(?: or \w+)*)"
    rf"|(?:^(?:\w+ ){{0,3}}?|(?:piece|sheet|strip|length|block) of )({_EVERYDAY_MATERIAL}(?: or \w+)*)\b"
)
_LIST_PATTERN = re.compile(r"(both |either )?[XY]( and| or|,)? [XY]")
_TAXONOMIC_PATTERN = re.compile(
    r"such as|other [XY]|(kind|type|species|part) of|made (of|from)|[XY] is an? [XY]|includ| like "
)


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
        head_start = 2 * VAGUEST_DEPTH if synset.endswith("v") else 0  # verbs have no vague top
        return len(recorded.ancestors(synset)) + head_start

    def across(
        synsets: Iterable[tuple[str, str]], first: dict[str, list[str]], second: dict[str, list[str]]
    ) -> Iterator[Pair]:
        return (pair for a, b in synsets for pair in product(first.get(a, ()), second.get(b, ())))

    families = (
        family
        for parent, family in children.items()
        if depth(parent) > VAGUEST_DEPTH + 2 and len(family) <= _MOST_SIBLINGS
    )
    kinds = (
        (synset, above) for synset in words for above in recorded.ancestors(synset) if depth(above) > VAGUEST_DEPTH
    )
    parts = across(((whole, part) for whole in words for part in recorded.parts_of(whole)), words, part_names)
    return {
        "antonym": ((a, b) for a, b in wordnet.antonyms.iter_rows() if a in common and b in common),
        "synonym": (pair for synonyms in words.values() for pair in combinations(synonyms, 2)),
        "meronym": (pair for pair in parts if "meronym" in recorded.between(*pair)),
        "hypernym": across(kinds, words, names),
        "co-hyponym": across((pair for family in families for pair in combinations(family, 2)), names, names),
    }


def _materials(wordnet: Wordnet, recorded: RecordedRelations, common: set[str]) -> Iterator[Pair]:
    """WordNet links few things to their materials, but its glosses name them: "a metal pot", "made of wood"."""
    meanings = _usual_words(wordnet, common, senses=3, names=4)
    materials = {
        word
        for synset, words in meanings.items()
        if not recorded.ancestors(synset).keys().isdisjoint(_MATERIAL_ROOTS)
        for word in words
    }
    for synset, words in meanings.items():
        if synset.endswith("n"):
            for described in (synset, *wordnet.hypernyms[synset]):
                gloss = re.sub(r"\b(wood|wool)l?en\b", r"\1", wordnet.glosses[described])
                named = {word for phrase in _MATERIAL_PHRASE.findall(gloss) for word in " ".join(phrase).split()}
                yield from product(words, sorted(named & materials))


def _associated(pairs: list[Pair], ranker: PatternRanker, recorded: RecordedRelations) -> dict[str, list[Pair]]:
    """A corpus's strongest pairs by label. They supply everyday words, which WordNet's own pairs mostly lack."""
    found = defaultdict(list)
    pairs = [pair for pair in pairs if all(word in recorded for word in pair)]
    for (a, b), predictions in zip(pairs, ranker.predict(pairs, 3), strict=True):
        templates, labels = [prediction.pattern.template for prediction in predictions], recorded.between(a, b)
        is_list = any(token.dep == "conj" for token in predictions[0].pattern.tokens) and _LIST_PATTERN.fullmatch(
            templates[0]
        )
        if len(labels) == 1 and labels != ["co-hyponym"]:
            turned = labels[0] in ("hyponym", "holonym")
            found[inverse(labels[0]) if turned else labels[0]].append((b, a) if turned else (a, b))
        elif is_list and recorded.are_cousins(a, b):
            found["co-hyponym"].append((a, b))
        # WordNet's silence proves little, so a pair that reads like a list, a kind or a part is left out.
        elif not is_list and not any(map(_TAXONOMIC_PATTERN.search, templates)):
            found["other"].append((a, b))
    return found


def draw_pairs(
    wordnet: Wordnet, vectors: WordVectors, associated: list[Pair], ranker: PatternRanker, seed: int = 0
) -> pl.DataFrame:
    """Columns a, b and label, with each pair in one order."""
    rng, recorded = np.random.default_rng(seed), RecordedRelations(wordnet)
    common = {vectors.words[row] for row in vectors.headwords[:_COMMON_WORDS]}
    labelled: dict[frozenset[str], tuple[str, str, str]] = {}

    def add(label: str, pairs: Iterable[Pair], allowed: set[str]) -> None:
        """Pairs of commoner words tend to come first, as they do among users' questions."""
        candidates, uses, before = sorted(set(pairs)), Counter[str](), len(labelled)
        rarity = np.array([max(vectors.rows[a], vectors.rows[b]) for a, b in candidates]) * rng.exponential(
            size=len(candidates)
        )
        for a, b in (candidates[position] for position in np.argsort(rarity)):
            is_new = a != b and frozenset((a, b)) not in labelled and max(uses[a], uses[b]) < _PAIRS_PER_WORD
            if is_new and set(recorded.between(a, b)) <= allowed and (allowed or not recorded.are_cousins(a, b)):
                labelled[frozenset((a, b))] = (a, b, label)
                uses.update((a, b))
                if len(labelled) - before == _PAIRS_PER_LABEL:
                    return

    related, linked = _related_pairs(wordnet, recorded, common), _associated(associated, ranker, recorded)
    related["meronym"] = chain(related["meronym"], _materials(wordnet, recorded, common))
    for label, pairs in related.items():
        # A pair with two labels teaches nothing clear. Opposites and parts are often siblings too.
        add(label, chain(pairs, linked[label]), {label, "co-hyponym"})
    related_words = [word for a, b, _ in labelled.values() for word in (a, b)]
    add("other", linked["other"], set())
    random_pairs = rng.choice(related_words, (min(_PAIRS_PER_LABEL, len(related_words)), 2)).tolist()
    add("unrelated", map(tuple, random_pairs), set())
    return pl.DataFrame(list(labelled.values()), ["a", "b", "label"], orient="row")
