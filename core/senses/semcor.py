"""SemCor's sentences as plain text, with the place and the sense of each tagged word."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from relata.core.definitions.semcor import marked_sentences, read_sense_index
from relata.core.spans import Span

_FOLDS = 10  # of the documents, one is for testing and one for choosing settings


class Use(NamedTuple):
    word: str
    synset: str
    span: Span


class Tagged(NamedTuple):
    sentence: str
    uses: list[Use]


def tagged_sentences(xml: str, synsets: Mapping[str, str]) -> Iterator[Tagged]:
    for words in marked_sentences(xml, synsets):
        sentence, uses = "", []
        for form, lemma, synset in words:
            text = re.sub("``|''", '"', form).replace("_", " ")
            if synset:
                uses.append(Use(lemma.replace("_", " "), synset, (len(sentence), len(sentence) + len(text))))
            sentence += f"{text} "
        if uses:
            yield Tagged(sentence.rstrip(), uses)


def read_split(folder: Path, split: str) -> list[Tagged]:
    """Whole documents are held out, from those in which every part of speech is tagged."""
    synsets = read_sense_index((folder / "wordnet" / "index.sense").read_text(encoding="utf-8"))
    files = sorted((folder / "semcor").glob("brown[12]/tagfiles/*.xml"))
    held_out = {"test": files[::_FOLDS], "dev": files[_FOLDS // 2 :: _FOLDS]}
    everything = set((folder / "semcor").glob("*/tagfiles/*.xml"))
    chosen = held_out.get(split, sorted(everything.difference(*held_out.values())))
    return [tagged for file in chosen for tagged in tagged_sentences(file.read_text(encoding="utf-8"), synsets)]
