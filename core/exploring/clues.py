"""What speaks for a word having some relation to a sense, as numbers, and the network that weighs them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from relata.core.exploring.inventory import Inventory
from relata.core.relations.names import READINGS, Reading
from relata.core.senses.gloss_vectors import GlossVectors
from relata.core.vectors import top_k, unit
from torch import Tensor, nn

CLUES = 24

_HIDDEN = 32
_SENSES_READ = 4
_LENDERS = 6
_RARITY_COST = 0.04  # in cosine, for a rarer sense
# The parts of speech of A and B. Relations that are not here join two words of the same one.
_JOINED = {
    **dict.fromkeys(("instance", "part", "member", "material", "place", "product", "food", "topic"), ("n", "n")),
    **dict.fromkeys(("young", "female", "capital"), ("n", "n")),
    **{"purpose": ("n", "vn"), "action": ("n", "v"), "object": ("v", "n"), "property": ("n", "a")},
    **{"tool": ("nv", "n"), "cause": ("nv", "nva"), "form": ("nvar", "nvar"), "associated": ("nvar", "nva")},
}


def other_pos(reading: Reading, pos: str) -> str:
    """The parts of speech that such a word may have that relation to, if any."""
    if reading.name not in _JOINED:
        return "" if reading.name == "unrelated" or (reading.name == "kind" and pos not in "nv") else pos
    own, other = _JOINED[reading.name][:: -1 if reading.reversed else 1]
    return other if pos in own else ""


class Judge(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.linear, self.hidden, self.out = nn.Linear(CLUES, 2), nn.Linear(CLUES, _HIDDEN), nn.Linear(_HIDDEN, 2)
        self.of_reading = nn.Parameter(torch.zeros(len(READINGS), _HIDDEN))

    def forward(self, clues: Tensor, readings: Tensor) -> Tensor:
        """Logits for being the typical answer, and for being true."""
        return self.linear(clues) + self.out(nn.functional.gelu(self.hidden(clues) + self.of_reading[readings]))


@dataclass(frozen=True, eq=False)
class SenseClues:
    inventory: Inventory
    glosses: GlossVectors

    def _affinities(self, senses: np.ndarray, terms: Sequence[str]) -> np.ndarray:
        """(terms, senses): the cosine to each term's nearest usual sense, and 0 for a term without any."""
        listed = [self.inventory.senses(term)[:_SENSES_READ] for term in terms]
        flat = [sense for each in listed for sense in each]
        cosines = self.glosses([synset for synset, _ in flat]) @ senses.T
        cosines -= _RARITY_COST * np.array([rarity for _, rarity in flat], np.float32)[:, None]
        found = np.zeros((len(terms), len(senses)), np.float32)
        np.maximum.at(found, np.repeat(np.arange(len(terms)), list(map(len, listed))), cosines)
        return found

    def _stand_in(self, direction: np.ndarray) -> np.ndarray:
        """A gloss vector for a word that the wordnet lacks, from the usual senses of its nearest words."""
        words, directions = self.inventory.offered
        nearest = (self.inventory.senses(words[row]) for row in top_k(directions @ direction, _LENDERS))
        return unit(self.glosses([senses[0][0] for senses in nearest if senses]).sum(axis=0, keepdims=True))

    def senses_meant(self, term: str, others: Sequence[str], pos: str = "") -> list[str | None]:
        """For each other term, the sense of this one that suits it best."""
        senses = [sense for sense in self.inventory.senses(term) if sense[0].endswith(pos)]
        if not senses:
            return [None] * len(others)
        costs = _RARITY_COST * np.array([rarity for _, rarity in senses])
        return [
            senses[best][0]
            for best in (self._affinities(self.glosses([s for s, _ in senses]), others) - costs).argmax(axis=1)
        ]

    def of_terms(self, term: str, synset: str | None, terms: list[str], direction: np.ndarray) -> np.ndarray:
        inventory, senses = self.inventory, dict(self.inventory.senses(term))
        affinities = self._affinities(self.glosses(list(senses)) if senses else self._stand_in(direction), terms)
        best = (affinities - _RARITY_COST * np.array(list(senses.values()) or [0])).max(axis=1)
        own = affinities[:, list(senses).index(synset)] if synset else best
        in_gloss = {word for each in ([synset] if synset else list(senses)[:2]) for word in inventory.gloss_words(each)}
        names, vectors = set(inventory.in_english(term)), unit(inventory.vectors.features([term, *terms]))
        facts = [
            (
                inventory.rarity(other) / 2 - 1,
                not in_gloss.isdisjoint(inventory.in_english(other)),
                any(not names.isdisjoint(inventory.gloss_words(each)) for each, _ in inventory.senses(other)[:2]),
                not inventory.senses(other),
                term in other or other in term,
                np.log1p(senses.get(synset or "", 0)),
                inventory.is_translated,
            )
            for other in terms
        ]
        closeness = (vectors[1:] @ vectors[0], inventory.directions(terms) @ direction, own, 2 * (own - best))
        return np.column_stack([*(3 * each for each in closeness), np.array(facts, np.float32)])

    def pos_fit(self, term: str, reading: Reading, pos: str) -> float:
        """How usual it is for the term to be what that relation needs beside a word of this part of speech."""
        wanted = other_pos(reading, pos)
        return next((1 / (1 + rarity) for synset, rarity in self.inventory.senses(term) if synset[-1] in wanted), 0.0)
