"""SemCor's sense-tagged sentences."""

import html
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from relata.core.definitions.text import tokens, window

_POS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}


def read_sense_index(text: str) -> dict[str, str]:
    """
    >>> read_sense_index("bat%1:05:00:: 02139199 1 2")
    {'bat%1:05:00::': '02139199-n'}
    """
    rows = (line.split() for line in text.splitlines())
    return {key: f"{offset}-{_POS[key.partition('%')[2][0]]}" for key, offset, *_ in rows}


class Word(NamedTuple):
    form: str
    lemma: str
    synset: str  # empty for a name, and for a word without a sense


def marked_sentences(text: str, synsets: Mapping[str, str]) -> Iterator[list[Word]]:
    """Of one file. `synsets` is from `read_sense_index`."""
    for sentence in text.split("<s ")[1:]:
        words = []
        for attributes, form in re.findall(r"<(?:wf|punc)([^<>]*)>([^<>]*)</", sentence):
            tags = dict(re.findall(r'(\w+)="([^"]*)"', attributes))
            synset = "" if "pn" in tags else synsets.get(f"{tags.get('lemma')}%{tags.get('lexsn')}", "")
            words.append(Word(html.unescape(form), tags.get("lemma", ""), synset))
        yield words


def read_semcor(text: str, synsets: dict[str, str]) -> Iterator[tuple[str, str, str]]:
    """The lemma, synset and context of each tagged word in a file."""
    for sentence in marked_sentences(text, synsets):
        words: list[str] = []
        tagged = []
        for form, lemma, synset in sentence:
            if synset:
                tagged.append((lemma, synset, len(words)))
            words += tokens(re.sub("``|''", " ", form))
        yield from ((lemma, synset, window(words, position)) for lemma, synset, position in tagged)
