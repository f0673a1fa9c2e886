"""Word pairs labelled with WordNet's relations: what `fused` learns beside a corpus's patterns."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import chain, combinations, product
from typing import TYPE_CHECKING

from relata.core.pairs.baselines import Pair

if TYPE_CHECKING:
    from relata.core.wordnet import Wordnet

_SYMMETRIC = ("none", "antonym", "synonym", "opposed", "similar", "sibling")
_DIRECTED = ("hypernym", "part", "substance", "member", "attribute", "entails", "lacks", "topic")
RELATIONS = (*_SYMMETRIC, *_DIRECTED, *(f"{name}, reversed" for name in _DIRECTED))
INVERSES = [*range(len(_SYMMETRIC)), *range(len(RELATIONS) - len(_DIRECTED), len(RELATIONS))]
INVERSES += range(len(_SYMMETRIC), len(_SYMMETRIC) + len(_DIRECTED))

_USUAL_SENSES = 3  # a word's vector says little of its rarer ones
_MOST_STEPS_UP = 4
_MOST_SIBLINGS = 20
_DENIAL = re.compile(
    r"\b(?:lacking(?: in)?|without|having no|free (?:from|of)|devoid of|lack of|absence of|^not) "
    r"(?:an? |any )?(\w+)\b(?! of)"
)
_ENDINGS = (
    "",
    "ness",
    "ity",
    "ly",
    "ful",
    "ous",
    "ion",
    "ation",
    "ment",
    "er",
    "y",
    "ive",
    "al",
    "ance",
    "ence",
    "ent",
    "ic",
    "ed",
)


def _derivations(words: Container[str], word: str) -> list[str]:
    """Such as happiness for happy. WordNet's own links between them are not in every copy of it."""
    stems = {word.removesuffix(ending) for ending in (*_ENDINGS, "e")}
    forms = {
        spelled + ending for stem in stems if len(stem) > 3 for spelled in (stem, stem + "i") for ending in _ENDINGS
    }
    return sorted(form for form in forms | {word} if form in words)


def _by_relation(wordnet: Wordnet, words: Container[str]) -> dict[str, Iterable[Pair]]:
    usual: dict[str, list[str]] = defaultdict(list)
    for word, synset, _, rank, _ in wordnet.senses.sort("member", maintain_order=True).iter_rows():
        if word in words and rank < _USUAL_SENSES:
            usual[synset].append(word)
    similar = wordnet.related("similar")
    near: dict[str, set[str]] = defaultdict(set)
    for synset, members in list(usual.items()):
        for word in members[:1]:
            near[word] |= {*members, *(other for close in similar[synset] for other in usual[close][:2])}

    def across(links: Iterable[tuple[str, str]]) -> Iterator[Pair]:
        return (pair for a, b in links for pair in product(usual[a][:3], usual[b][:2]))

    def linked(*relations: str) -> Iterator[Pair]:
        return across((source, target) for source, found in wordnet.related(*relations).items() for target in found)

    antonyms = [(a, b) for a, b in wordnet.antonyms.iter_rows() if a in words and b in words]
    families = (family for family in wordnet.related("hyponym").values() if len(family) <= _MOST_SIBLINGS)
    kinds = (
        (s, above) for s in list(usual) for above, steps in wordnet.ancestors(s).items() if steps <= _MOST_STEPS_UP
    )
    denied = ((s, word) for s, gloss in wordnet.glosses.items() for word in _DENIAL.findall(gloss) if word in words)
    return {
        "antonym": antonyms,
        "synonym": (pair for members in list(usual.values()) for pair in combinations(members, 2)),
        "opposed": (
            pair
            for a, b in antonyms
            for pair in chain(product([a], sorted(near[b])), product(_derivations(words, a), _derivations(words, b)))
        ),
        "similar": linked("similar", "also"),
        "lacks": ((word, lacked) for synset, lacked in denied for word in usual[synset]),
        "part": linked("mero_part"),
        "substance": linked("mero_substance"),
        "member": linked("mero_member"),
        "attribute": (
            pair
            for a, found in wordnet.related("attribute").items()
            if a[-1] == "n"
            for pair in across(product([a], found))
        ),
        "entails": linked("entails", "causes"),
        "hypernym": across(kinds),
        "topic": linked("domain_topic"),
        "sibling": (pair for family in families for pair in combinations([w for s in family for w in usual[s][:1]], 2)),
    }


def labelled_pairs(wordnet: Wordnet, words: Container[str], without: Container[Pair]) -> dict[Pair, int]:
    """Each pair once, in one order, with the first of its relations. `without` holds both orders of its pairs."""
    labelled: dict[Pair, int] = {}
    for name, pairs in _by_relation(wordnet, words).items():
        for a, b in pairs:
            if a != b and (a, b) not in without and (b, a) not in labelled:
                labelled.setdefault((a, b), RELATIONS.index(name))
    return labelled
