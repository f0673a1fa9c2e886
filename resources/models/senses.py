"""AutoExtend's space for each language that has a wordnet, and the network that places new words in it."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np
from relata.core.index import CosineIndex
from relata.core.senses.context import ContextModel
from relata.core.senses.graph import SenseGraph
from relata.core.senses.placing import Clues, Placer, Shortlister, ranking_network
from relata.core.senses.space import SenseSpace
from relata.core.weights import load_model
from relata.resources.brought import language_of, lexicon_folder, lexicon_of, sense_languages, surface_of
from relata.resources.loaded import loaded
from relata.resources.models.base import Model
from relata.resources.unfit import unfit_in
from relata.resources.workspace import Workspace

KEYS_FILE = "keys.json"
SENTENCE_ENCODER = "minilm"  # a source that improves the word vectors, if it can be had


@loaded(megabytes=250)
def _space(workspace: Workspace, lang: str, folder: Path) -> SenseSpace:
    keys = json.loads((folder / KEYS_FILE).read_bytes())
    graph, unfit = SenseGraph.of(lexicon_of(workspace, lang)), unfit_in(lexicon_folder(workspace, lang))
    return SenseSpace(graph, language_of(lang), keys, CosineIndex.load(folder), unfit)


@loaded(megabytes=700)
def _placer(workspace: Workspace, lang: str, folder: Path) -> Placer:
    graph, network = SenseGraph.of(lexicon_of(workspace, lang)), load_model(folder, lambda _: ranking_network())
    return Placer(graph, Shortlister(Clues.load(folder, graph, surface_of(workspace, lang))), network)


class SenseModel(Model):
    kind = "sense model"

    @property
    def jobs(self) -> tuple[str, ...]:
        return (f"senses-{self.lang}",)

    @property
    def placing_job(self) -> str:
        return f"placing-{self.lang}"

    def offered_in(self, workspace: Workspace) -> list[Self]:
        return [replace(self, lang=lang) for lang in sense_languages(workspace)]

    def load(self, workspace: Workspace) -> SenseSpace:
        return _space(workspace, self.lang, workspace.folder_of(*self.jobs))

    def context_model(self, workspace: Workspace) -> ContextModel:
        return ContextModel(workspace.summary_of(*self.jobs)["context_weights"])

    def placer(self, workspace: Workspace) -> Placer:
        return _placer(workspace, self.lang, workspace.folder_of(self.placing_job))

    def finder(self, workspace: Workspace) -> Callable[[str], str | None]:
        return self.load(workspace).find_label

    def embed(self, workspace: Workspace, labels: Sequence[str]) -> np.ndarray:
        return self.load(workspace).vectors(list(labels))
