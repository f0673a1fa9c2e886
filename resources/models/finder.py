"""The model that finds the words related to a given one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from relata.core.devices import choose_device
from relata.core.exploring.clues import SenseClues
from relata.core.exploring.finder import Finder, FinderNetwork
from relata.core.exploring.inventory import Inventory, JapaneseInventory
from relata.core.exploring.proposer import ProposerConfig
from relata.core.exploring.recorded import SenseLinks
from relata.core.lang import ENGLISH, JAPANESE
from relata.core.vectors import WordVectors
from relata.core.weights import load_model
from relata.resources.cards import SHIPPED
from relata.resources.loaded import loaded
from relata.resources.models import japanese_classifier
from relata.resources.models.base import TiedModel
from relata.resources.models.classifier import shipped_evidence
from relata.resources.models.gloss import gloss_vectors
from relata.resources.models.pair_weights import candidates_of
from relata.resources.translation import translator
from relata.resources.vectors import english_vectors
from relata.resources.wordnets import english_wordnet, wordnet
from relata.resources.workspace import Workspace

_GLOSSES = "gloss"  # always as shipped, like the namers, since the judge learned from their answers
BUILT_ON = (_GLOSSES, "classifier-ja", *japanese_classifier.BUILT_ON)

_links = loaded(megabytes=40)(SenseLinks)


def _english(vectors: WordVectors) -> Inventory:
    return Inventory(vectors, partial(candidates_of, vectors), english_wordnet(), shipped_evidence())


def _japanese(vectors: WordVectors) -> Inventory:
    slow = partial(candidates_of, vectors), partial(translator, vectors)
    return JapaneseInventory(vectors, slow[0], _english(english_vectors()), slow[1], wordnet(JAPANESE.code))


_INVENTORIES: dict[str, Callable[[WordVectors], Inventory]] = {ENGLISH.code: _english, JAPANESE.code: _japanese}


@loaded(megabytes=20)
def inventory(vectors: WordVectors) -> Inventory:
    return _INVENTORIES[vectors.lang](vectors)


def finder_with(network: FinderNetwork, vectors: WordVectors) -> Finder:
    words = inventory(vectors)
    return Finder(network, words, _links(english_wordnet()), SenseClues(words, gloss_vectors(SHIPPED / _GLOSSES)))


@loaded(megabytes=45)
def _finder(folder: Path, vectors: WordVectors, device: str) -> Finder:
    network = load_model(folder, lambda settings: FinderNetwork(ProposerConfig(**settings)))
    return finder_with(network.to(choose_device(device)), vectors)


class FinderModel(TiedModel):
    kind = "finder"
    built_on = BUILT_ON

    def load(self, workspace: Workspace, vectors: WordVectors) -> Finder:
        return _finder(self.folder(workspace), vectors, workspace.device)
