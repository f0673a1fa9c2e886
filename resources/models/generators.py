"""The kinds of definition generator."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from relata.core.definitions.bloom import BloomFilter
from relata.core.definitions.decoding import Candidate, Decoding, Generator, generate
from relata.core.definitions.examples import Hypernyms, Request
from relata.core.definitions.flan import FlanGenerator
from relata.core.definitions.hypernyms import HypernymGuesser
from relata.core.definitions.lstm_generator import LstmGenerator
from relata.core.devices import choose_device
from relata.core.progress import announce
from relata.core.vectors import WordVectors
from relata.resources import sources
from relata.resources.datasets import listed_hypernyms
from relata.resources.loaded import loaded
from relata.resources.models.base import Model
from relata.resources.models.pair_weights import corpus_vectors, shipped_nlra
from relata.resources.vectors import english_vectors
from relata.resources.workspace import Workspace

HEADWORDS_FILE = "headwords.bloom"


@loaded(megabytes=15)
def _guesser(device: str) -> HypernymGuesser:
    return HypernymGuesser(shipped_nlra(device).predictor, shipped_nlra(device).typed_patterns)


def guessed_hypernyms(workspace: Workspace, terms: Sequence[str]) -> dict[str, Hypernyms]:
    """For those of the terms that have vectors."""
    vectors = english_vectors()
    return _guesser(workspace.device)([term for term in dict.fromkeys(terms) if vectors.covers([term])])


@loaded(megabytes=30)
def _lstm(folder: Path, vectors: WordVectors, device: str) -> Generator:
    return LstmGenerator.load(folder, vectors, choose_device(device))


@loaded(megabytes=1000)
def _flan(folder: Path, base: Path, device: str) -> Generator:
    announce("Loading flan-t5")
    return FlanGenerator.load(folder, base, choose_device(device))


@dataclass(frozen=True)
class GeneratorModel(Model):
    """One of the thesis's LSTMs."""

    kind: ClassVar[str] = "definition generator"
    most_perplexity_examples: ClassVar[int | None] = None

    decoding: Decoding = field(default_factory=Decoding)  # chosen on dev
    reads_context: bool = False
    without_relation_loss: str = ""  # its twin, which shows the effect of L_rel

    def load(self, workspace: Workspace) -> Generator:
        return _lstm(self.folder(workspace), corpus_vectors(workspace), workspace.device)

    def hypernyms(self, workspace: Workspace, words: Sequence[str]) -> dict[str, Hypernyms]:
        """Those that it was trained to read."""
        if self.reads_context:
            return {}
        known = listed_hypernyms()
        return known | guessed_hypernyms(workspace, [word for word in words if word not in known])

    def requests(self, workspace: Workspace, items: Sequence[tuple[str, str]]) -> list[Request]:
        """For words in their contexts."""
        hypernyms = self.hypernyms(workspace, [word for word, _ in items])
        return [Request(word, context, hypernyms.get(word, ())) for word, context in items]

    def write(self, workspace: Workspace, requests: Sequence[Request]) -> list[list[Candidate]]:
        """With the one decoding that pages, commands and scores all use."""
        return generate(self.load(workspace), requests, corpus_vectors(workspace), self.decoding)

    def was_trained_on(self, workspace: Workspace, word: str) -> bool:
        return word in BloomFilter((self.folder(workspace) / HEADWORDS_FILE).read_bytes())


class FlanModel(GeneratorModel):
    most_perplexity_examples = 400  # all of them would take as long as the rest of its scores

    def load(self, workspace: Workspace) -> Generator:
        return _flan(self.folder(workspace), sources.fetch(self.download), workspace.device)

    def hypernyms(self, workspace: Workspace, words: Sequence[str]) -> dict[str, Hypernyms]:
        return guessed_hypernyms(workspace, words)
