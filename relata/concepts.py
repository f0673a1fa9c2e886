"""The concepts nearest to each sense of a word, under either sense model."""

from collections.abc import Collection

import numpy as np

from relata.core.senses.gloss_vectors import CONTRAST, contrasted
from relata.core.senses.space import Item, SenseSpace
from relata.core.vectors import top_k
from relata.resources.loaded import loaded
from relata.resources.models.finder import inventory
from relata.resources.models.registry import GLOSS, gloss_model
from relata.resources.sense_choice import commonest_first, listed_term
from relata.resources.vectors import vectors_for_pairs
from relata.resources.workspace import Workspace

Near = list[tuple[Item, float]]

_LEXEMES_OF_A_CONCEPT = 8  # that AutoExtend may list before it reaches the next


def senses_of(workspace: Workspace, space: SenseSpace, item: Item) -> list[Item]:
    """A word's lexemes, in the Word page's order. A lexeme or a synset is its own only sense."""
    if item.synset:
        return [item]
    order = commonest_first(workspace, *listed_term(space, item.word)) if gloss_model(space.language.code) else []
    return sorted(space.lexemes(item.word), key=lambda sense: [*order, sense.synset].index(sense.synset))


@loaded(megabytes=1)
def _rows_in(space: SenseSpace, workspace: Workspace) -> np.ndarray:
    """For each of the space's synsets, its gloss vector's row, or -1."""
    rows = GLOSS.vectors(workspace).rows
    return np.array([rows.get(synset, -1) for synset in space.graph.synsets])


def by_gloss(workspace: Workspace, space: SenseSpace, senses: list[Item], top: int, pos: Collection[str]) -> list[Near]:
    """For each sense. What is as near to the word's other senses gives way to what is near to this one alone.

    Every language has the English vectors, since their synsets are the same.
    """
    vectors, rows, found = GLOSS.vectors(workspace), _rows_in(space, workspace), []
    own = [sense.synset for sense in (space.lexemes(senses[0].word) if senses[0].word else senses)]
    cosines = np.array([vectors.cosines(vector)[rows] for vector in vectors(own)])
    for sense in senses:
        place = own.index(sense.synset)
        scores = np.where(space.offered_synsets(pos) & (rows >= 0), contrasted(cosines, place, CONTRAST), -np.inf)
        scores[space.graph.synset_rows[sense.synset]] = -np.inf
        best = sorted(top_k(scores, top) if sense.synset in vectors.rows else (), key=lambda row: -cosines[place, row])
        found.append([(space.concept(row), min(float(cosines[place, row]), 1.0)) for row in best])
    return found


def by_autoextend(space: SenseSpace, senses: list[Item], top: int, pos: Collection[str]) -> list[Near]:
    """Each concept once, with the cosine of its nearest lexeme or of itself."""
    found = []
    for sense in senses:
        listed = space.neighbours(sense, _LEXEMES_OF_A_CONCEPT * (top + 1), pos=pos) if space.has_vector(sense) else []
        best: dict[int, float] = {}
        for near, cosine in listed:
            if near.synset != sense.synset:
                best.setdefault(space.graph.synset_rows[near.synset], cosine)
        found.append([(space.concept(row), cosine) for row, cosine in best.items()][:top])
    return found


def named(space: SenseSpace, concept: Item, kind: str) -> Item:
    """A concept as a lexeme or a word is its plainest one."""
    if kind == "synset":
        return concept
    members = space.graph.wordnet.members[concept.synset]
    plainest = inventory(vectors_for_pairs(space.language.code)).words(concept.synset)
    word = next((each for each in plainest if each in members), members[0])
    return Item(-1, kind, word, concept.synset if kind == "lexeme" else "")
