"""SemCor's sense-tagged sentences."""

import html
import re
from collections.abc import Iterator

from relata.core.definitions.text import tokens, window

_POS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}


def read_sense_index(text: str) -> dict[str, str]:
    """
    >>> read_sense_index("bat%1:05:00:: 02139199 1 2")
    {'bat%1:05:00::': '02139199-n'}
    """
    rows = (line.split() for line in text.splitlines())
    return {key: f"{offset}-{_POS[key.partition('%')[2][0]]}" for key, offset, *_ in rows}


def read_semcor(text: str, synsets: dict[str, str]) -> Iterator[tuple[str, str, str]]:
    """The lemma, synset and context of each tagged word in a file. Names are left out."""
    for sentence in text.split("<s ")[1:]:
        words: list[str] = []
        tagged = []
        for attributes, form in re.findall(r"<(?:wf|punc)([^<>]*)>([^<>]*)</", sentence):
            tags = dict(re.findall(r'(\w+)="([^"]*)"', attributes))
            if "pn" not in tags and (synset := synsets.get(f"{tags.get('lemma')}%{tags.get('lexsn')}")):
                tagged.append((tags["lemma"], synset, len(words)))
            words += tokens(re.sub("``|''", " ", html.unescape(form)))
        yield from ((lemma, synset, window(words, position)) for lemma, synset, position in tagged)
