"""What every model has in common."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Self

from relata.core.lang import ENGLISH
from relata.core.weights import read_card
from relata.resources import sources
from relata.resources.cards import SHIPPED, shipped_hashes
from relata.resources.languages import BUILT_IN
from relata.resources.workspace import Workspace


@dataclass(frozen=True)
class Model:
    kind: ClassVar[str] = "model"  # as a message calls it

    name: str
    about: str  # one line, which follows the name
    title: str = ""
    lang: str = ENGLISH.code
    needs: tuple[str, ...] = ()  # jobs, besides that of its language's vectors
    weights: str = ""  # the job that trains it, which also names its folder among the shipped models
    download: str = ""  # a large source that is fetched only when someone asks for this model
    aliases: tuple[str, ...] = ()
    is_default: bool = False
    ships: bool = True
    is_shipped_copy: bool = False  # of a model that this workspace has retrained

    @property
    def jobs(self) -> tuple[str, ...]:
        """What must have run before it can answer."""
        return BUILT_IN[self.lang].job("vectors"), *self.needs

    @property
    def is_downloaded(self) -> bool:
        return not self.download or sources.is_fetched(self.download)

    def offered_in(self, workspace: Workspace) -> list[Self]:
        """The forms in which the workspace has it, if any."""
        return [self] if self.ships or workspace.finished_folder(self.weights) else []

    def how_to_get(self) -> str:
        return f"{self.name} does not ship with Relata. Train it first: relata build {self.weights}"

    def folder(self, workspace: Workspace) -> Path:
        """Of the weights that this workspace trained, or else of those that ship."""
        retrained = None if self.is_shipped_copy else workspace.finished_folder(self.weights)
        return retrained or SHIPPED / self.weights

    def card(self, workspace: Workspace) -> dict[str, Any]:
        return read_card(self.folder(workspace))

    def identity(self, workspace: Workspace) -> str:
        """What a job that uses the model counts among its inputs."""
        return self.card(workspace)["sha256"] if self.weights else self.name


class TiedModel(Model):
    """One that learned from other models' outputs. A workspace's weights give way when those models change."""

    built_on: ClassVar[tuple[str, ...]] = ()

    def folder(self, workspace: Workspace) -> Path:
        found = super().folder(workspace)
        return found if read_card(found).get("built_on") == shipped_hashes(*self.built_on) else SHIPPED / self.weights
