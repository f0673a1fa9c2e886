"""A wordnet as a corpus: each gloss as a sentence about its synset's words, and each example as it stands."""

import re

from relata.core.lang import language
from relata.core.wordnet import Wordnet


def gloss_sentences(lexicon: Wordnet, lang: str) -> list[str]:
    sentences: list[str] = []
    for synset, pos, gloss, examples in lexicon.synsets.select("synset", "pos", "gloss", "examples").iter_rows():
        if words := lexicon.members[synset]:
            without_asides = re.sub(r"\s*[(（][^)）]*[)）]", "", gloss)
            sentences += language(lang).gloss_sentences(words, pos, without_asides)
        sentences += examples
    return sentences
