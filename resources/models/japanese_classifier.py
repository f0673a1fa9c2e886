"""The model that names a Japanese pair's relation."""

from pathlib import Path

from relata.core.devices import choose_device
from relata.core.lang import JAPANESE
from relata.core.relations.japanese_evidence import JapaneseEvidence
from relata.core.relations.japanese_namer import JapaneseNamer, JapaneseNetwork, JapaneseReader
from relata.core.vectors import WordVectors
from relata.resources.cards import SHIPPED
from relata.resources.loaded import loaded
from relata.resources.models.base import Model
from relata.resources.models.classifier import load_namer
from relata.resources.translation import translator
from relata.resources.vectors import english_vectors, vectors_for_pairs
from relata.resources.wordnets import wordnet
from relata.resources.workspace import Workspace

ENGLISH_NAMER = "classifier"  # always as shipped, since the network learned from its answers


@loaded(megabytes=2)
def _network(folder: Path, device: str) -> JapaneseNetwork:
    return JapaneseNetwork.load(folder).to(choose_device(device))


_evidence = loaded(megabytes=40)(JapaneseEvidence)


def japanese_reader(vectors: WordVectors, device: str) -> JapaneseReader:
    words = translator(vectors)
    english = load_namer(SHIPPED / ENGLISH_NAMER, english_vectors(), True, device)
    return JapaneseReader(words, _evidence(words, wordnet(JAPANESE.code)), english)


class JapaneseClassifierModel(Model):
    kind = "classifier"

    def load(self, workspace: Workspace, vectors: WordVectors | None = None) -> JapaneseNamer:
        reader = japanese_reader(vectors or vectors_for_pairs(self.lang), workspace.device)
        return JapaneseNamer(_network(self.folder(workspace), workspace.device), reader)
