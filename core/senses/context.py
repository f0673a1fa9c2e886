"""Which of a word's senses a sentence means."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from relata.core.senses.space import Item, SenseSpace
from relata.core.vectors import unit
from scipy.special import softmax

_WINDOW = 20  # content words on each side


def _token_vectors(space: SenseSpace, tokens: Sequence[str]) -> np.ndarray:
    return unit(space.matrix[[row for token in tokens if (row := space.token_row(token)) is not None]])


def sense_vectors(space: SenseSpace, senses: Sequence[Item]) -> np.ndarray:
    return unit(space.matrix[[synset.row for sense in senses if (synset := space.synset(sense.synset))]])


def evidence(space: SenseSpace, word: str, sentence: str) -> np.ndarray:
    """For each sense: how well the sentence fits its synset, its gloss and its best-matching word, and its rank."""
    own, tokens = set(space.language.tokens(word)), space.language.tokens(sentence)
    middle = next((place for place, token in enumerate(tokens) if token in own), 0)
    nearby = tokens[max(0, middle - _WINDOW) : middle + _WINDOW + 1]
    context = _token_vectors(space, [token for token in nearby if token not in own])
    senses, wordnet = space.lexemes(word), space.graph.wordnet
    synsets, glosses = sense_vectors(space, senses), []
    for sense in senses:
        above = [word for hypernym in wordnet.hypernyms[sense.synset] for word in wordnet.members[hypernym][:2]]
        text = " ".join([wordnet.glosses[sense.synset], *wordnet.members[sense.synset], *above])
        glosses.append(
            unit(_token_vectors(space, [t for t in space.language.tokens(text) if t not in own]).sum(axis=0))
        )
    whole = unit(context.sum(axis=0))
    best_word = (context @ np.array(glosses).T).max(axis=0, initial=0)
    return np.stack(
        [synsets @ whole, np.array(glosses) @ whole, best_word, -0.1 * np.log1p(np.arange(len(senses)))], axis=1
    )


@dataclass(frozen=True)
class ContextModel:
    weights: Sequence[float]

    def probabilities(self, space: SenseSpace, word: str, sentence: str) -> np.ndarray:
        """In the order of `space.lexemes(word)`."""
        return softmax(evidence(space, word, sentence) @ self.weights)

    def vector(self, space: SenseSpace, word: Item, sentence: str) -> np.ndarray:
        """The word's own vector, and in equal part those of the synsets that it may mean here."""
        meant = self.probabilities(space, word.word, sentence) @ sense_vectors(space, space.lexemes(word.word))
        return unit(unit(space.matrix[word.row]) + unit(meant))
