"""The model that names a pair's relation."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from relata.core.devices import choose_device
from relata.core.relations.evidence import WordnetEvidence
from relata.core.relations.namer import Namer, NamerNetwork, PairReader
from relata.core.vectors import WordVectors
from relata.core.wordnet import Wordnet
from relata.resources.cards import SHIPPED
from relata.resources.loaded import loaded
from relata.resources.models.base import TiedModel
from relata.resources.models.pair_weights import pair_weights
from relata.resources.models.words import fused_words
from relata.resources.vectors import english_vectors
from relata.resources.wordnets import english_wordnet
from relata.resources.workspace import Workspace

_READ = ("fused", "fused-words")  # always as shipped, since the network can read no other's space
BUILT_ON = (*_READ, "nlra")  # which labels some of its training pairs


@loaded(megabytes=5)
def _network(folder: Path, device: str) -> NamerNetwork:
    return NamerNetwork.load(folder).to(choose_device(device))


@loaded(megabytes=200)
def _evidence(wordnet: Wordnet, classes: tuple[str, ...]) -> WordnetEvidence:
    return WordnetEvidence(wordnet, english_vectors().lemmas, classes)


def shipped_evidence() -> WordnetEvidence:
    """The one that the shipped namer reads, so that what it has looked up is looked up once."""
    return _evidence(english_wordnet(), tuple(_network(SHIPPED / "classifier", "cpu").config.classes))


def pair_reader(vectors: WordVectors, classes: Sequence[str], with_wordnet: bool, device: str) -> PairReader:
    pairs, words = (SHIPPED / name for name in _READ)
    predictor = replace(pair_weights(pairs, device).predictor, vectors=vectors)
    evidence = _evidence(english_wordnet(), tuple(classes)) if with_wordnet else None
    return PairReader(predictor, fused_words(words, device), evidence, len(classes))


def load_namer(folder: Path, vectors: WordVectors, with_wordnet: bool, device: str) -> Namer:
    network = _network(folder, device)
    return Namer(network, pair_reader(vectors, network.config.classes, with_wordnet, device))


class ClassifierModel(TiedModel):
    kind = "classifier"
    built_on = BUILT_ON

    def load(self, workspace: Workspace, vectors: WordVectors | None = None, with_wordnet: bool = True) -> Namer:
        return load_namer(self.folder(workspace), vectors or english_vectors(), with_wordnet, workspace.device)
