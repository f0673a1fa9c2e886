"""Rebuilds Noraset's training definitions, adds contexts, and keeps the dev and test answers out of both."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from relata.core.definitions.dictionaries import gloss_definitions
from relata.core.definitions.examples import DefinitionData, Example, Hypernyms, Part
from relata.core.definitions.text import UNKNOWN, tokens, window
from relata.core.spans import inflections
from relata.core.vectors import WordVectors
from relata.core.wordnet import Wordnet

LONGEST_DEFINITION = 32  # tokens

_CONTEXTS_PER_SENSE = 4
_SCORED_CONTEXTS = 1000
_HYPERNYMS = 5

Use = tuple[str, str, str]  # word, synset, context


def _lines(path: Path) -> list[list[str]]:
    return [line.strip().split("\t") for line in path.read_text(encoding="utf-8").splitlines()]


def read_definitions(path: Path) -> list[Example]:
    return [Example(word, definition, source) for word, _, source, definition in _lines(path)]


def read_hypernyms(path: Path, vectors: WordVectors) -> dict[str, Hypernyms]:
    """Each word's five commonest hypernyms that have vectors."""
    found = {
        word: [(name, float(n)) for name, n in zip(rest[::2], rest[1::2], strict=True) if name in vectors]
        for word, *rest in _lines(path)
    }
    return {word: tuple(names[:_HYPERNYMS]) for word, names in found.items() if names}


class Answers:
    """Definitions that must not be trained on. Punctuation is ignored, and `<unk>` matches any word."""

    def __init__(self, definitions: Iterable[str]) -> None:
        self._by_gaps: dict[int, dict[tuple[int, ...], set[tuple[str, ...]]]] = defaultdict(lambda: defaultdict(set))
        for words in map(self._words, definitions):
            gaps = tuple(position for position, word in enumerate(words) if word == UNKNOWN)
            # A bare "to <unk>" gives nothing away, and would match every two-word definition of a verb.
            if not gaps or len(words) - len(gaps) > 2:
                self._by_gaps[len(words)][gaps].add(words)

    @staticmethod
    def _words(definition: str) -> tuple[str, ...]:
        return tuple(re.findall(r"<unk>|\w+", definition))

    def __contains__(self, definition: str) -> bool:
        words = self._words(definition)
        return any(
            tuple(UNKNOWN if position in gaps else word for position, word in enumerate(words)) in known
            for gaps, known in self._by_gaps[len(words)].items()
        )


def _synsets_by_word(wordnet: Wordnet, vectors: WordVectors) -> dict[str, list[str]]:
    """A name's senses count only where no ordinary word is spelled the same."""
    ordinary: dict[str, list[str]] = defaultdict(list)
    names: dict[str, list[str]] = defaultdict(list)
    for word, synset in wordnet.senses.sort("rank", "synset", "word").select("word", "synset").iter_rows():
        if word.isalpha() and word.lower() in vectors:
            (ordinary if word.islower() else names)[word.lower()].append(synset)
    return dict(names | ordinary)


def _inherited(synsets: dict[str, list[str]], forms: set[str], held_out: set[str]) -> dict[str, list[str]]:
    """The senses that an inflected headword takes from its lemma, as crowned does from the verb crown."""
    found: dict[str, list[str]] = defaultdict(list)
    for lemma in sorted(synsets.keys() - held_out):
        for form in sorted((inflections(lemma) - {lemma}) & forms):
            found[form] += [synset for synset in synsets[lemma] if synset[-1] in ("nv" if form[-1] == "s" else "v")]
    return found


def _wordnet_uses(wordnet: Wordnet, vectors: WordVectors) -> Iterator[Use]:
    for synset, examples in wordnet.synsets.select("synset", "examples").iter_rows():
        for words in map(tokens, examples):
            for member in wordnet.members[synset]:
                forms = inflections(member)
                positions = (i for i, word in enumerate(words) if word in forms or vectors.lemmas.get(word) == member)
                if (position := next(positions, None)) is not None:
                    yield member, synset, window(words, position)


def _in_context(uses: Iterable[Use], wordnet: Wordnet, words: set[str], per_sense: int) -> list[Example]:
    taken: Counter[tuple[str, str]] = Counter()
    found = []
    for word, synset, context in uses:
        if word in words and taken[word, synset] < per_sense:
            taken[word, synset] += 1
            first = gloss_definitions(wordnet.glosses[synset], synset[-1])[:1]
            found += [Example(word, definition, "wordnet", context) for definition in first]
    return found


def build_data(
    noraset: Path, wordnet: Wordnet, gcide: Iterable[tuple[str, str]], semcor: Iterable[Use], vectors: WordVectors
) -> DefinitionData:
    train_words, dev_words, test_words = (
        {word for word, *_ in _lines(noraset / f"shortlist_{name}.txt")} for name in ("train", "valid", "test")
    )
    held_out, synsets = dev_words | test_words, _synsets_by_word(wordnet, vectors)
    uses = [*_wordnet_uses(wordnet, vectors), *semcor]

    def scored_part(name: str, words: set[str]) -> Part:
        in_context = _in_context(uses, wordnet, words & synsets.keys(), per_sense=1)
        sample = random.Random(0).sample(in_context, min(len(in_context), _SCORED_CONTEXTS))
        return Part(read_definitions(noraset / f"{name}.txt"), sample)

    def definitions(of: Iterable[str]) -> Iterator[str]:
        return (definition for synset in of for definition in gloss_definitions(wordnet.glosses[synset], synset[-1]))

    dev, test = scored_part("valid", dev_words), scored_part("test", test_words)
    # Synonyms share a gloss, so keeping out the headwords is not enough.
    answers = Answers(
        [
            *(example.definition for example in dev.plain + test.plain),
            *definitions(synset for word in held_out for synset in synsets.get(word, [])),
        ]
    )

    def usable(examples: Iterable[Example]) -> list[Example]:
        return [
            example
            for example in dict.fromkeys(examples)
            if example.word in vectors
            and example.word not in held_out
            and example.definition.count(" ") < LONGEST_DEFINITION
            and example.word not in example.definition.split()
            and example.definition not in answers
        ]

    senses = [*synsets.items(), *_inherited(synsets, train_words, held_out).items()]
    plain = usable(
        [
            *(Example(word, definition, "wordnet") for word, own in senses for definition in definitions(own)),
            *(Example(word, definition, "gcide") for word, definition in gcide),
        ]
    )
    train = Part(
        [example for example in plain if example.word in train_words],
        usable(_in_context(uses, wordnet, set(synsets), _CONTEXTS_PER_SENSE)),
    )
    further = [example for example in plain if example.word not in train_words]
    return DefinitionData(train, dev, test, further, read_hypernyms(noraset / "bag_of_hypernyms.txt", vectors))
