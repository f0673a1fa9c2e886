"""What the gloss model learns from, and is scored on."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from relata.core.relations.evidence import ranked_senses
from relata.core.senses.gloss_reader import Sense
from relata.core.senses.gloss_trainer import Description, GlossLessons
from relata.core.senses.gloss_vectors import gloss_text
from relata.core.senses.graph import SenseGraph
from relata.core.senses.semcor import Tagged, Use, read_split
from relata.core.spans import find_span
from relata.core.wordnet import HYPERNYMY, MERONYMY, Wordnet
from relata.resources import sources
from relata.resources.datasets import descriptions
from relata.resources.vectors import english_vectors
from relata.resources.wordnets import english_wordnet

_LINKS = (*HYPERNYMY, *MERONYMY, "similar", "also", "attribute", "entails", "causes", "domain_topic")

Senses = dict[str, list[Sense]]


def _to_choose(sentences: Iterable[Tagged], senses: Senses) -> list[Tagged]:
    """With only the words that have several senses."""

    def is_choice(use: Use) -> bool:
        listed = [sense.synset for sense in senses.get(use.word, ())]
        return len(listed) > 1 and use.synset in listed

    return [Tagged(sentence, kept) for sentence, uses in sentences if (kept := list(filter(is_choice, uses)))]


def semcor_sentences(split: str, senses: Senses) -> list[Tagged]:
    return _to_choose(read_split(sources.fetch("semcor"), split), senses)


def _example_sentences(wordnet: Wordnet) -> Iterable[Tagged]:
    lemmas = english_vectors().lemmas
    for synset, sentence in wordnet.synsets.select("synset", "examples").explode("examples").drop_nulls().iter_rows():
        spans = ((word.lower(), find_span(word, sentence, lemmas)) for word in wordnet.members[synset])
        yield Tagged(sentence, [Use(word, synset, span) for word, span in spans if span])


def gloss_lessons() -> GlossLessons:
    wordnet, senses = english_wordnet(), defaultdict[str, list[Sense]](list)
    ranked = ranked_senses(wordnet).unique(["key", "synset"], keep="first", maintain_order=True)
    for word, *sense in ranked.select("key", "synset", "rank", "rarity").iter_rows():
        senses[word].append(Sense(*sense))
    graph = SenseGraph.of(wordnet)
    listed = (Description(text, [word for word in words if word in senses]) for text, words in descriptions("train"))
    return GlossLessons(
        graph.synsets,
        [gloss_text(wordnet.members[synset], wordnet.glosses[synset]) for synset in graph.synsets],
        dict(senses),
        np.unique(np.sort(graph.edges(*_LINKS), axis=1), axis=0),
        semcor_sentences("train", senses) + _to_choose(_example_sentences(wordnet), senses),
        [each for each in listed if each.words],
    )
