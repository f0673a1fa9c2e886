"""A wordnet as a corpus: each gloss as a sentence about its synset's words, and each example as it stands."""

import re
from collections.abc import Iterator

from core.wordnet import Wordnet

_ENGLISH = {"n": "The {} is {}.", "v": "To {} is to {}.", "a": "To be {} is to be {}.", "r": "The word {} means {}."}


def _english(words: list[str], pos: str, gloss: str) -> Iterator[str]:
    if gloss := gloss.strip(" ;.").removeprefix("to " if pos == "v" else ""):
        yield _ENGLISH[pos].format(words[0], gloss)


def _japanese(words: list[str], pos: str, gloss: str) -> Iterator[str]:
    for number, part in enumerate(filter(None, (part.strip(" 。") for part in re.split("[;；]", gloss)))):
        yield f"{words[number % len(words)]}は{part}である。" if pos == "n" else f"{part}。"


def gloss_sentences(lexicon: Wordnet, lang: str) -> list[str]:
    sentences: list[str] = []
    for synset, pos, gloss, examples in lexicon.synsets.select("synset", "pos", "gloss", "examples").iter_rows():
        if words := lexicon.members[synset]:
            sentences += (_japanese if lang == "ja" else _english)(
                words, pos, re.sub(r"\s*[(（][^)）]*[)）]", "", gloss)
            )
        sentences += examples
    return sentences
