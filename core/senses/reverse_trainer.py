"""Fits the reverse dictionary's ranker."""

from collections.abc import Sequence

import numpy as np
from relata.core.progress import Progress
from relata.core.senses.reverse import SHORTLIST, Headwords, Ranker
from relata.core.vectors import unit
from scipy.optimize import minimize
from scipy.special import softmax

Described = Sequence[tuple[str, list[str]]]  # descriptions, each with the words that it fits

_PLAIN = (3.0, 0.8)  # the rarities, of a word and of its sense, below which its vector shows that sense
_DESCRIPTION_WEIGHT = 5
_PENALTY = 1e-4


def fit_word_map(headwords: Headwords, described: Described, read: np.ndarray) -> np.ndarray:
    """Ridge regression from the gloss vectors, and from what was `read` of some descriptions, to their words'."""
    plain = np.flatnonzero((headwords.rarities[:, :2] < _PLAIN).all(axis=1))
    x, y = unit(headwords.glosses.packed[headwords.rows[plain]]), headwords.directions(headwords.lexemes["key"][plain])
    answers = headwords.directions(words[0] for _, words in described)
    squares = x.T @ x + _DESCRIPTION_WEIGHT * read.T @ read + np.eye(x.shape[1], dtype=np.float32)
    return np.linalg.solve(squares, x.T @ y + _DESCRIPTION_WEIGHT * read.T @ answers)


def fit_ranker(headwords: Headwords, to_words: np.ndarray, described: Described, read: np.ndarray) -> Ranker:
    """The weights that give a description's own words the most of its shortlist's belief."""
    lists = []
    for (text, words), vector in Progress(list(zip(described, read, strict=True)), desc="Reading descriptions"):
        found, evidence = headwords.evidence(text, vector, to_words, SHORTLIST)
        if (is_right := found["key"].is_in(words).to_numpy()).any():
            lists.append((evidence, is_right))
    evidence, is_right = (np.array(part) for part in zip(*lists, strict=True))

    def cost(weights: np.ndarray) -> float:
        shares = softmax(evidence @ weights, axis=1)
        return -np.log((shares * is_right).sum(axis=1) + 1e-9).mean() + _PENALTY * weights @ weights

    return Ranker(to_words, minimize(cost, np.zeros(evidence.shape[2])).x.astype(np.float32))
