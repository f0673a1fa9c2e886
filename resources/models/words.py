"""The kinds of word model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from relata.core.devices import choose_device
from relata.core.lookup import PairFinder, find
from relata.core.text import Term
from relata.core.vectors import WordVectors
from relata.core.words.encoder import DefinitionEncoder
from relata.core.words.fused import FusedWords, fused_inputs
from relata.resources.cards import SHIPPED
from relata.resources.dictionary import dictionary
from relata.resources.loaded import loaded
from relata.resources.models.base import Model
from relata.resources.models.pair_weights import corpus_vectors, shipped_nlra
from relata.resources.workspace import Workspace

_BULK = 5000  # terms


@loaded(megabytes=10)
def definition_encoder(folder: Path, device: str) -> DefinitionEncoder:
    return DefinitionEncoder.load(folder, shipped_nlra(device).predictor)


@loaded(megabytes=5)
def fused_words(folder: Path, device: str) -> FusedWords:
    return FusedWords.load(folder).to(choose_device(device))


def embed_definitions(encoder: DefinitionEncoder, terms: Sequence[str]) -> np.ndarray:
    """NaN for a term that WordNet does not define."""
    entries = {term: entry for term in set(terms) if (entry := dictionary().entry(term))}
    ordered = sorted(entries)
    encoded = encoder.embed([entries[term] for term in ordered], bulk=len(entries) > _BULK)
    row = {term: position for position, term in enumerate(ordered)}
    return np.vstack([encoded, np.full((1, encoded.shape[1]), np.nan, np.float32)])[
        [row.get(term, -1) for term in terms]
    ]


class Terms:
    """Words and phrases that have vectors. Models that read their definitions alike read them once."""

    def __init__(self, workspace: Workspace, texts: Sequence[str]) -> None:
        self.workspace, self.texts = workspace, texts
        self._read: dict[Path, np.ndarray] = {}

    def definitions(self, cpae: Path) -> np.ndarray:
        if cpae not in self._read:
            self._read[cpae] = embed_definitions(definition_encoder(cpae, self.workspace.device), self.texts)
        return self._read[cpae]


@dataclass(frozen=True)
class WordModel(Model):
    """The word vectors as they come. Another kind overrides `read`."""

    kind: ClassVar[str] = "word model"
    needs_definition: ClassVar[bool] = False

    def vectors(self, workspace: Workspace) -> WordVectors:
        return corpus_vectors(workspace, self.lang)

    def read(self, terms: Terms) -> np.ndarray:
        """A row for each term, or NaN."""
        return self.vectors(terms.workspace).raw(terms.texts)

    def finder(self, workspace: Workspace) -> Callable[[str], str | None]:
        return partial(find, self.vectors(workspace), lemmatise=False)

    def look_up(self, workspace: Workspace, typed: str) -> Term:
        """A form that WordNet defines, such as "glasses", is a word of its own."""
        finder = PairFinder(self.vectors(workspace))
        exact = finder.term(typed, False)
        return exact if exact.text in dictionary().glosses else finder.term(typed)

    def common_words(self, workspace: Workspace) -> Sequence[str]:
        """Commonest first."""
        return dictionary().headwords

    def embed(self, workspace: Workspace, terms: Sequence[str]) -> np.ndarray:
        return self.read(Terms(workspace, terms))


class CpaeModel(WordModel):
    needs_definition = True

    def load(self, workspace: Workspace) -> DefinitionEncoder:
        return definition_encoder(self.folder(workspace), workspace.device)

    def read(self, terms: Terms) -> np.ndarray:
        return terms.definitions(self.folder(terms.workspace))


@dataclass(frozen=True)
class FusedWordModel(WordModel):
    reader: ClassVar[str] = "cpae-pair"  # always as shipped, since the network can read no other's space

    part: str = "fused"

    @property
    def halves(self) -> list[Self]:
        return [replace(self, name=part, part=part) for part in ("related", "similar")]

    def held_out(self, workspace: Workspace) -> dict[str, Any]:
        """The similar half's cosines for pairs that it did not learn, by relation."""
        return self.card(workspace)["scores"]["held_out"]

    def inputs(self, terms: Terms) -> np.ndarray:
        return fused_inputs(self.vectors(terms.workspace), terms.texts, terms.definitions(SHIPPED / self.reader))

    def read(self, terms: Terms) -> np.ndarray:
        return fused_words(self.folder(terms.workspace), terms.workspace.device).embed(self.inputs(terms), self.part)
