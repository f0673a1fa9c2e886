"""The model that names a pair's relation."""

from pathlib import Path

from relata.core.relations.classifier import RelationClassifier
from relata.resources.loaded import loaded
from relata.resources.models.base import Model
from relata.resources.models.pair_weights import shipped_nlra
from relata.resources.workspace import Workspace


@loaded(megabytes=5)
def _classifier(folder: Path, device: str) -> RelationClassifier:
    return RelationClassifier.load(folder, shipped_nlra(device).predictor)


class ClassifierModel(Model):
    kind = "classifier"

    def load(self, workspace: Workspace) -> RelationClassifier:
        return _classifier(self.folder(workspace), workspace.device)
