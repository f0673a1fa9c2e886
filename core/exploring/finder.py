"""The words that relate to one sense of a word.

The proposer, the wordnet and the sense's gloss put words forward, and the namer reads each beside the word. A small
network then weighs all that into how typical each is of each relation, and how likely it is to be true.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
import torch
from relata.core.devices import device_of
from relata.core.exploring.clues import Judge, SenseClues, other_pos
from relata.core.exploring.inventory import Inventory
from relata.core.exploring.proposer import Proposer, ProposerConfig, keys
from relata.core.exploring.recorded import Link, SenseLinks
from relata.core.pairs.baselines import Pair
from relata.core.relations.names import READINGS, SWAPPED, Reading, verdicts
from relata.core.unfit import is_unfit
from relata.core.vectors import unit
from relata.core.wordnet import POS_CODES
from torch import Tensor, nn

Naming = Callable[[Sequence[Pair]], np.ndarray]  # each pair's probability for each reading
Claim = tuple[str, Reading]  # that the word has this relation to that term

_PAGE_CANDIDATES, _ASKED_CANDIDATES = 260, 80
_LINKED_OF_A_READING = 12
_EXPECTATION = 0.7  # how far a relation's share of the candidates follows how often such a word has it
_RIVALS = 3000  # the commonest words, among which the word's own likelihood is judged from the other side
# How far the proposer's input moves from the word towards the sense. A word's vector mostly shows its usual one.
_PULL_OF_USUAL, _PULL_OF_OTHER = 0.3, 1.5
_NUMBERS = {reading: number for number, reading in enumerate(READINGS)}


class FinderNetwork(nn.Module):
    def __init__(self, config: ProposerConfig) -> None:
        super().__init__()
        self.proposer, self.judge = Proposer(config), Judge()


class Record(NamedTuple):
    """A word that the wordnet links to the sense."""

    word: str
    link: Link


class Weighed(NamedTuple):
    clues: np.ndarray
    is_named: bool  # whether the namer gives the pair this relation
    share: float  # the namer's probability for it
    typicality: float  # a logit, among the claims of one relation
    truth: float


Found = dict[Claim, Weighed]


@dataclass(frozen=True)
class Question:
    term: str
    synset: str | None  # None for any sense
    pos: str
    readings: Sequence[Reading]
    records: Sequence[Record]


class _Proposal(NamedTuple):
    """What the proposer makes of the word, with a row for each reading."""

    direction: np.ndarray
    queries: Tensor
    expected: Tensor
    totals: Tensor  # the log of the sum over all offered words, for the readings that were asked


@dataclass(frozen=True, eq=False)
class Finder:
    network: FinderNetwork
    inventory: Inventory
    links: SenseLinks
    senses: SenseClues

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(device_of(self.network))

    def _keys(self, terms: Sequence[str], directions: np.ndarray) -> Tensor:
        return keys(self._tensor(directions), self._tensor(np.array(list(map(self.inventory.rarity, terms)), "f")))

    @cached_property
    def _offered_keys(self) -> Tensor:
        return self._keys(*self.inventory.offered)

    def records(self, term: str, synset: str) -> list[Record]:
        """For each relation, the plain links first, and then those with the commonest names."""
        inventory, by_reading = self.inventory, defaultdict[Reading, list[Record]](list)
        by_reading[Reading("synonym")] = [
            Record(word, Link(Reading("synonym"), synset, True)) for word in inventory.words(synset)
        ]
        for word in inventory.opposites(term):
            other = inventory.term(word)
            if other and self.senses.senses_meant(term, [other], synset[-1])[0] in (synset, None):
                by_reading[Reading("opposite")].append(Record(word, Link(Reading("opposite"), "", True)))
        links = defaultdict[Reading, list[Link]](list)
        for link in dict.fromkeys(self.links(synset)):
            if inventory.wordnet.members.get(link.synset) and link.synset != synset:
                links[link.reading].append(link)
        for reading, found in links.items():
            likeliest = sorted(found, key=lambda link: inventory.obscurity(link.synset) - 2 * link.is_plain)
            named = ((inventory.words(link.synset), link) for link in likeliest[:_LINKED_OF_A_READING])
            by_reading[reading] += [Record(words[0], link) for words, link in named if words]
        return [record for found in by_reading.values() for record in found if inventory.term(record.word) != term]

    def _direction(self, term: str, synset: str | None) -> np.ndarray:
        [own] = self.inventory.directions([term])
        if synset:
            pull = _PULL_OF_USUAL if synset == self.inventory.senses(term)[0][0] else _PULL_OF_OTHER
            own = unit(own + pull * self.inventory.sense_direction(term, synset))
        return self.inventory.fit(own)

    def _likelihoods(self, term: str, proposal: _Proposal, claims: Sequence[Claim]) -> np.ndarray:
        """The proposer's log probabilities for each claim: of the term and of the relation, from either side."""
        others, readings = [other for other, _ in claims], np.array([_NUMBERS[reading] for _, reading in claims])
        directions, own = self.inventory.directions(others), self._keys([term], proposal.direction[None])
        likely = (proposal.queries[readings] * self._keys(others, directions)).sum(dim=1) - proposal.totals[readings]
        back, expected_back = self.network.proposer(*map(self._tensor, (directions, np.array(SWAPPED)[readings])))
        likely_back = (back @ torch.cat([own, self._offered_keys[:_RIVALS]]).T).log_softmax(dim=1)[:, 0]
        columns = [likely, likely_back, proposal.expected[readings], expected_back]
        return torch.stack(columns, dim=1).clamp(-16, 0).cpu().numpy()

    def _clues(self, asked: Question, proposal: _Proposal, claims: list[Claim], named: np.ndarray) -> np.ndarray:
        """`named` has each claim's probability under the namer, and whether it is the namer's verdict."""
        linked = {(self.inventory.term(word), link.reading): link.is_plain for word, link in reversed(asked.records)}
        recorded = {other for other, _ in linked}
        facts = [
            (
                self.senses.pos_fit(*claim, asked.pos),
                claim[0] in recorded and claim not in linked,
                linked.get(claim) is False,
                linked.get(claim) is True,
            )
            for claim in claims
        ]
        proposed = self._likelihoods(asked.term, proposal, claims)
        of_terms = self.senses.of_terms(asked.term, asked.synset, [other for other, _ in claims], proposal.direction)
        scaled = proposed / 3 + 1.5, 3 * np.exp(proposed[:, :2] / 2), np.log(named[:, 0] + 1e-4) / 3 + 1, 2 * named
        return np.column_stack([of_terms, *scaled, facts]).astype(np.float32)

    @torch.no_grad()
    def _weighed(
        self, asked: Question, most: int, others: Iterable[str], name: Naming, claims: Sequence[Claim] | None
    ) -> Found:
        """With `claims`, those and the namer's own for each candidate. Without, every asked relation for each."""
        inventory, direction = self.inventory, self._direction(asked.term, asked.synset)
        numbers = self._tensor(np.arange(len(READINGS)))
        queries, expected = self.network.proposer(self._tensor(direction).expand(len(READINGS), -1), numbers)
        wanted = [_NUMBERS[reading] for reading in asked.readings]
        logits, totals = queries[wanted] @ self._offered_keys.T, queries.new_zeros(len(READINGS))
        totals[wanted] = logits.logsumexp(dim=1)
        likeliest = (logits + (_EXPECTATION * expected - totals)[wanted, None]).amax(dim=0)
        offered, count = inventory.offered[0], min(int(most * inventory.names_at_once), len(likeliest))
        proposed = [offered[row] for row in likeliest.topk(count).indices.tolist()]
        listed = [inventory.term(word) for word, link in asked.records if most and link.reading in asked.readings]
        every = dict.fromkeys([*others, *(other for other, _ in claims or ()), *listed, *proposed])
        rows = {other: row for row, other in enumerate(o for o in every if o and o != asked.term and not is_unfit(o))}
        if not rows:
            return {}
        shares = name([(asked.term, other) for other in rows])
        verdict = {other: READINGS[number] for other, number in zip(rows, verdicts(shares), strict=True)}
        made = product(rows, asked.readings) if claims is None else [*claims, *verdict.items()]
        kept = [
            (other, reading) for other, reading in dict.fromkeys(made) if other in rows and reading in asked.readings
        ]
        if not kept:
            return {}
        named = np.array(
            [(shares[rows[other], _NUMBERS[reading]], verdict[other] == reading) for other, reading in kept]
        )
        clues = self._clues(asked, _Proposal(direction, queries, expected, totals), kept, named)
        judged = self.network.judge(self._tensor(clues), numbers[[_NUMBERS[reading] for _, reading in kept]])
        columns = clues, named[:, 1] > 0, named[:, 0].tolist(), judged[:, 0].tolist(), judged[:, 1].sigmoid().tolist()
        return dict(zip(kept, map(Weighed, *columns, strict=True), strict=True))

    def _in_glosses(self, synsets: Iterable[str]) -> list[str]:
        return [] if self.inventory.is_translated else [word for s in synsets for word in self.inventory.gloss_words(s)]

    def around(
        self, term: str, synset: str | None, records: list[Record], claims: Sequence[Claim], name: Naming
    ) -> Found:
        """For every relation that the sense can have. A word that the wordnet lacks is taken for a noun."""
        pos = synset[-1] if synset else "n"
        asked = Question(term, synset, pos, [reading for reading in READINGS if other_pos(reading, pos)], records)
        recorded = [
            (other, link.reading) for word, link in records if link.is_plain and (other := self.inventory.term(word))
        ]
        return self._weighed(
            asked, _PAGE_CANDIDATES, self._in_glosses([synset] if synset else []), name, [*claims, *recorded]
        )

    def partners(self, term: str, readings: Sequence[Reading], others: Sequence[str], name: Naming) -> Found:
        """For a few relations, and any sense of the word that can have the first. `others` are weighed too."""
        senses = [synset for synset, _ in self.inventory.senses(term) if other_pos(readings[0], synset[-1])][:2]
        pos = senses[0][-1] if senses else next((each for each in POS_CODES if other_pos(readings[0], each)), "n")
        asked = Question(term, None, pos, readings, [record for each in senses for record in self.records(term, each)])
        return self._weighed(asked, _ASKED_CANDIDATES, [*others, *self._in_glosses(senses)], name, None)

    def verdicts_on(self, term: str, others: Sequence[str], name: Naming) -> dict[str, tuple[Reading, float]]:
        """The namer's relation to each of those that has one, in any sense, with the judge's confidence in it."""
        senses = [synset for synset, _ in self.inventory.senses(term)[:2]]
        records = [record for each in senses for record in self.records(term, each)]
        asked = Question(
            term, None, senses[0][-1] if senses else "n", [r for r in READINGS if r.name != "unrelated"], records
        )
        return {
            other: (reading, each.truth) for (other, reading), each in self._weighed(asked, 0, others, name, []).items()
        }
