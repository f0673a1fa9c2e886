"""Which of a word's senses is the usual one, and which a sentence means, under the gloss model."""

import numpy as np
from relata.core.exploring.inventory import UNLISTED, Inventory
from relata.core.senses.space import SenseSpace
from relata.core.spans import Span
from relata.resources.models.finder import inventory
from relata.resources.models.gloss import GlossModel
from relata.resources.models.registry import GLOSS, sense_model
from relata.resources.vectors import vectors_for_pairs
from relata.resources.workspace import Workspace
from scipy.special import softmax

_VECTOR_WEIGHT = 6.8  # of a sense's cosine to the word's vector, beside its log rarity


def commonest_first(workspace: Workspace, words: Inventory, term: str) -> list[str]:
    """The term's synsets. WordNet's order is from a small corpus of 1961, so the word's vector has a say."""
    senses = dict(words.senses(term))
    costs = np.log1p(list(senses.values()))
    if senses and not words.is_translated and words.vectors.covers([term]):
        costs -= _VECTOR_WEIGHT * GLOSS.among_words(workspace, list(senses)) @ words.directions([term])[0]
    return [list(senses)[place] for place in np.argsort(costs, kind="stable")]


def listed_term(space: SenseSpace, word: str) -> tuple[Inventory, str]:
    """A wordnet's word as its language's inventory has it."""
    words = inventory(vectors_for_pairs(space.language.code))
    return words, word.lower() if words.senses(word.lower()) else words.term(word) or word


def _rarities(space: SenseSpace, word: str) -> np.ndarray:
    words, term = listed_term(space, word)
    known = dict(words.senses(term))
    return np.array([known.get(sense.synset, UNLISTED) for sense in space.lexemes(word)])


def sense_probabilities(
    workspace: Workspace, model: GlossModel, word: str, sentence: str, span: Span | None = None
) -> np.ndarray:
    """In the order of the word's lexemes."""
    space = (autoextend := sense_model(workspace, model.lang)).load(workspace)
    logits = model.sense_logits(workspace, word, [sense.synset for sense in space.lexemes(word)], sentence, span)
    if model.other_weights:
        others = (
            np.log(autoextend.context_model(workspace).probabilities(space, word, sentence)),
            _rarities(space, word),
        )
        logits = logits + np.array(model.other_weights) @ others
    return softmax(logits)
