"""Placing a word that the wordnet lacks (the paper's §3.2): the synsets it might join, or sit under.

Several clues each score every synset. A small network weighs them for the likeliest synsets,
having learned from words that were taken out of the wordnet.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import torch
from relata.core.lang.loanwords import english_skeleton, katakana_skeleton
from relata.core.progress import Progress
from relata.core.senses.graph import SenseGraph
from relata.core.senses.surface import Surface, fit_tfidf, spelling_counts
from relata.core.weights import load_weights, save_weights
from relata.core.wordnet import HYPERNYMY, Wordnet
from scipy import sparse
from torch import Tensor, nn

RELATIONS = ("none", "join", "under")
GOOD_MATCH = 0.15

_CANDIDATES = 200
_BATCH = 50
_ENDING = 2  # characters, which hint at the part of speech


@dataclass(frozen=True)
class NewWord:
    word: str
    gloss: str = ""
    examples: str = ""


@dataclass(frozen=True)
class Suggestion:
    synset: str
    relation: str  # "join" or "under"
    confidence: float


@dataclass(frozen=True, eq=False)
class Clues:
    """What new words are compared with. Nothing here comes from a word outside `graph`."""

    graph: SenseGraph
    surface: Surface
    dense: dict[str, Tensor]  # words, and each synset's members and gloss
    spellings: list[sparse.csr_array]  # counts, as from `spelling_counts`
    loans: dict[str, list[int]]  # the synsets whose English words have each consonant skeleton

    @classmethod
    def of(cls, graph: SenseGraph, surface: Surface, english: Wordnet | None = None) -> Self:
        loans = defaultdict(list)
        if english:
            for row, synset in enumerate(graph.synsets):
                for skeleton in sorted(set(map(english_skeleton, english.members[synset])) - {""}):
                    loans[skeleton].append(row)
        words = surface.words(graph.words)
        dense = {"words": words, "members": graph.membership().T @ words, "glosses": surface.sentences(graph.glosses())}
        tensors = {name: nn.functional.normalize(torch.from_numpy(matrix)) for name, matrix in dense.items()}
        return cls(graph, surface, tensors, list(spelling_counts(graph.words, surface.language)), loans)

    def save(self, folder: Path) -> None:
        save_weights(folder / "clues.safetensors", self.dense, {})
        (folder / "loans.json").write_text(json.dumps(self.loans), encoding="utf-8")
        for number, counts in enumerate(self.spellings):
            sparse.save_npz(folder / f"spellings-{number}.npz", counts, compressed=False)

    @classmethod
    def load(cls, folder: Path, graph: SenseGraph, surface: Surface) -> Self:
        spellings = [sparse.load_npz(path) for path in sorted(folder.glob("spellings-*.npz"))]
        loans = json.loads((folder / "loans.json").read_bytes())
        return cls(graph, surface, load_weights(folder / "clues.safetensors")[0], spellings, loans)


class Shortlister:
    """Finds each new word's candidate synsets, with their features."""

    FEATURES = 42

    def __init__(self, clues: Clues) -> None:
        graph = clues.graph
        self._clues = clues
        self._tfidfs = [fit_tfidf(counts) for counts in clues.spellings]
        self._spellings = [
            sparse.csr_array(tfidf(counts).T) for tfidf, counts in zip(self._tfidfs, clues.spellings, strict=True)
        ]
        self._rows = {word.lower(): row for row, word in enumerate(graph.words)}
        self._word_of, self._synset_of = torch.from_numpy(graph.word_of), torch.from_numpy(graph.synset_of)
        self._below, self._above = torch.from_numpy(graph.edges(*HYPERNYMY)).T
        senses, size = np.bincount(graph.word_of), np.bincount(graph.synset_of)
        self._shares = torch.from_numpy(senses[graph.word_of] ** -0.5).float()[:, None]
        counts = [
            size,
            np.bincount(self._above, minlength=len(size)),
            np.bincount(graph.synset_of, senses[graph.word_of]) / size,
        ]
        self._sizes = torch.from_numpy(np.log1p(np.stack(counts, axis=1)) / 3).float()
        self._pos = torch.from_numpy(np.unique([graph.wordnet.pos[s] for s in graph.synsets], return_inverse=True)[1])
        endings, ending_of = np.unique([word[-_ENDING:] for word in graph.words], return_inverse=True)
        tally = np.zeros((len(endings) + 1, int(self._pos.max()) + 1), np.float32)
        np.add.at(tally, (ending_of[graph.word_of], self._pos.numpy()[graph.synset_of]), 1)
        tally += tally.sum(axis=0) / tally.sum()
        self._endings = {ending: row for row, ending in enumerate(endings.tolist())}
        self._pos_given_ending = torch.from_numpy(tally / tally.sum(axis=1, keepdims=True))

    def _over(self, scores: Tensor, source: Tensor, target: Tensor, summed: bool = False) -> Tensor:
        """For each synset, the highest (or the sum) of the scores that lead to it."""
        totals = scores.new_zeros(len(self._clues.graph.synsets), scores.shape[1])
        gathered = scores.index_select(0, source)
        if summed:
            return totals.index_add_(0, target, gathered * self._shares)
        return totals.scatter_reduce_(0, target[:, None].expand_as(gathered), gathered, "amax")

    def _mentions(self, queries: Sequence[NewWord]) -> list[Tensor]:
        """Words that end the new word, as "bird" ends "songbird", and that open or close its gloss."""
        ends, opens, closes = torch.zeros(3, len(self._clues.graph.words), len(queries))
        for column, query in enumerate(queries):
            word, tokens = query.word.lower(), self._clues.surface.language.tokens(query.gloss)
            for start in range(1, len(word)):
                if (row := self._rows.get(word[start:])) is not None:
                    ends[row, column] = 0.5 + 0.5 * (1 - start / len(word))
            for place, token in enumerate(tokens):
                if (row := self._rows.get(token)) is not None:
                    opens[row, column], closes[row, column] = 1 / (1 + place), 1 / (len(tokens) - place)
        return [ends, opens, closes]

    def _sounds_alike(self, queries: Sequence[NewWord]) -> Tensor:
        """Synsets with an English word that the new word may be borrowed from, as a clue."""
        clue = torch.zeros(len(self._clues.graph.synsets), len(queries))
        for column, query in enumerate(queries):
            if rows := self._clues.loans.get(katakana_skeleton(query.word)):
                clue[rows, column] = 3 / len(rows) ** 0.3
        return clue

    def _clue_scores(self, queries: Sequence[NewWord]) -> tuple[list[Tensor], Tensor]:
        """Each clue as (synsets, queries), and which of the word, gloss and examples have vectors."""
        surface, dense, texts = self._clues.surface, self._clues.dense, [query.word for query in queries]
        word, gloss, examples = (
            torch.from_numpy(vectors).T
            for vectors in (
                surface.words(texts),
                *(surface.sentences(getattr(q, part) for q in queries) for part in ("gloss", "examples")),
            )
        )
        spelled = zip(spelling_counts(texts, surface.language), self._tfidfs, self._spellings, strict=True)
        by_word = [
            dense["words"] @ word,
            *(torch.from_numpy((tfidf(counts) @ known).T.toarray("C")) for counts, tfidf, known in spelled),
        ]
        clues = [self._over(scores, self._word_of, self._synset_of) for scores in [*by_word, *self._mentions(queries)]]
        clues += [
            self._over(scores.clamp(min=0) ** 3, self._word_of, self._synset_of, summed=True).log1p()
            for scores in by_word[:2]
        ]
        members, glosses = (dense[name] @ torch.cat([word, gloss, examples], dim=1) for name in ("members", "glosses"))
        clues += [*members.chunk(3, dim=1), *glosses.chunk(3, dim=1)]
        own = (
            clues[1] + clues[2] + members.chunk(3, dim=1)[0] + sum(glosses.chunk(3, dim=1)[:2])
        )  # spelling and meaning
        clues += [self._over(own / 3, self._below, self._above), self._over(own / 3, self._above, self._below)]
        clues.append(self._sounds_alike(queries))
        return clues, torch.stack([vectors.any(dim=0) for vectors in (word, gloss, examples)], dim=1).float()

    def __call__(self, queries: Sequence[NewWord]) -> tuple[Tensor, Tensor]:
        """Synset rows (queries, candidates), and their features (queries, candidates, FEATURES)."""
        batches = [
            self._shortlist(queries[start : start + _BATCH])
            for start in Progress(range(0, len(queries), _BATCH), desc="Comparing with every synset")
        ]
        return torch.cat([rows for rows, _ in batches]), torch.cat([features for _, features in batches])

    def _shortlist(self, queries: Sequence[NewWord]) -> tuple[Tensor, Tensor]:
        clues, given = self._clue_scores(queries)
        promise = torch.zeros_like(clues[0])
        for clue in clues:
            promise.add_(clue)
        rows = promise.T.topk(min(_CANDIDATES, len(promise))).indices
        scores = torch.stack([clue.T.gather(1, rows) for clue in clues], dim=-1)
        endings = [self._endings.get(query.word[-_ENDING:], -1) for query in queries]
        pos = self._pos_given_ending[endings].gather(1, self._pos[rows])
        rank = torch.arange(rows.shape[1]).log1p().expand_as(pos) / 3
        whole_word = given[:, None].expand(-1, rows.shape[1], -1)
        behind_best = scores.amax(dim=1, keepdim=True) - scores
        return rows, torch.cat(
            [scores, behind_best, self._sizes[rows], whole_word, torch.stack([pos, rank], dim=-1)], dim=-1
        )


def ranking_network() -> nn.Module:
    return nn.Sequential(
        nn.Linear(Shortlister.FEATURES, 64), nn.GELU(), nn.Linear(64, 32), nn.GELU(), nn.Linear(32, len(RELATIONS))
    )


@dataclass(frozen=True, eq=False)
class Placer:
    graph: SenseGraph
    shortlist: Shortlister
    network: nn.Module

    @torch.no_grad()
    def place(self, queries: Sequence[NewWord], top: int) -> list[list[Suggestion]]:
        rows, features = self.shortlist(queries)
        confidences, relations = self.network(features).softmax(dim=-1)[..., 1:].max(dim=-1)
        order = confidences.argsort(dim=1, descending=True, stable=True)[:, :top]
        columns = (part.gather(1, order).tolist() for part in (rows, relations + 1, confidences))
        return [
            [
                Suggestion(self.graph.synsets[row], RELATIONS[relation], confidence)
                for row, relation, confidence in zip(*found, strict=True)
            ]
            for found in zip(*columns, strict=True)
        ]
