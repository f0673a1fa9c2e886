"""What the generators are asked, and what they learn from."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

Hypernyms = tuple[tuple[str, float], ...]  # with weights, heaviest first


class Request(NamedTuple):
    word: str
    context: str = ""  # tokens with spaces between
    hypernyms: Hypernyms = ()


class Example(NamedTuple):
    word: str
    definition: str  # tokens with spaces between
    source: str  # wordnet or gcide
    context: str = ""


@dataclass(frozen=True)
class Part:
    """Training, dev or test."""

    plain: list[Example]  # Noraset's words, without context
    in_context: list[Example]


@dataclass(frozen=True)
class DefinitionData:
    train: Part
    dev: Part
    test: Part
    further: list[Example]  # without context, of training words that Noraset's lists lack
    listed_hypernyms: dict[str, Hypernyms]  # WebIsA's


def references(examples: Iterable[Example]) -> dict[tuple[str, str], list[str]]:
    """The definitions of each word in each context."""
    found = defaultdict(list)
    for example in examples:
        found[example.word, example.context].append(example.definition)
    return found
