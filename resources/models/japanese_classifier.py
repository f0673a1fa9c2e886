"""The model that names a Japanese pair's relation."""

from dataclasses import replace
from pathlib import Path

from relata.core.devices import choose_device
from relata.core.lang import JAPANESE
from relata.core.relations.japanese_evidence import JapaneseEvidence
from relata.core.relations.japanese_namer import JapaneseNamer, JapaneseNetwork, JapaneseReader
from relata.core.vectors import WordVectors
from relata.resources.cards import SHIPPED
from relata.resources.loaded import loaded
from relata.resources.models import classifier
from relata.resources.models.base import TiedModel
from relata.resources.models.pair_weights import pair_weights
from relata.resources.translation import translator
from relata.resources.vectors import english_vectors, vectors_for_pairs
from relata.resources.wordnets import wordnet
from relata.resources.workspace import Workspace

_ENGLISH_NAMER, _PAIR_MODEL = "classifier", "nlra-ja"  # always as shipped, since the network learned from their answers
BUILT_ON = (_ENGLISH_NAMER, _PAIR_MODEL, *classifier.BUILT_ON)


@loaded(megabytes=2)
def _network(folder: Path, device: str) -> JapaneseNetwork:
    return JapaneseNetwork.load(folder).to(choose_device(device))


_evidence = loaded(megabytes=40)(JapaneseEvidence)


def japanese_reader(vectors: WordVectors, device: str) -> JapaneseReader:
    words = translator(vectors)
    english = classifier.load_namer(SHIPPED / _ENGLISH_NAMER, english_vectors(), True, device)
    corpus = replace(pair_weights(SHIPPED / _PAIR_MODEL, device).predictor, vectors=vectors)
    return JapaneseReader(words, _evidence(words, wordnet(JAPANESE.code)), english, corpus)


def load_japanese_namer(folder: Path, vectors: WordVectors, device: str) -> JapaneseNamer:
    return JapaneseNamer(_network(folder, device), japanese_reader(vectors, device))


class JapaneseClassifierModel(TiedModel):
    kind = "classifier"
    built_on = BUILT_ON

    def load(self, workspace: Workspace, vectors: WordVectors | None = None) -> JapaneseNamer:
        return load_japanese_namer(self.folder(workspace), vectors or vectors_for_pairs(self.lang), workspace.device)
