"""The pair models by name, loaded once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from core.errors import UserError, listed, quoted
from core.pairs.baselines import Embedder, Pair, concat, vecoff, with_vecoff
from core.pairs.phrases import PatternRanker
from core.pairs.predictor import PairModel
from core.pairs.seen import SeenPairs
from core.pairs.typed_patterns import TypedPatterns
from core.training import choose_device
from precompute.english import english_vectors
from precompute.jobs import finished_folder
from precompute.models import SHIPPED, read_card
from precompute.pairs.training import NLRA, PAIR_TRAINING, STRONGEST_PAIRS_FILE
from precompute.workspace import Workspace

DEFAULT_MODEL = "nlra"
SHIPPED_NLRA = "nlra-shipped"


@dataclass(frozen=True)
class TrainedModel:
    """A model's folder. Each part is read when it is first needed."""

    folder: Path
    device: str

    @cached_property
    def card(self) -> dict[str, Any]:
        return read_card(self.folder)

    @property
    def corpus(self) -> str:
        return self.card["data"]["name"]

    @cached_property
    def model(self) -> PairModel:
        return PairModel.load(self.folder, english_vectors(), choose_device(self.device))

    @cached_property
    def ranker(self) -> PatternRanker:
        return PatternRanker(self.model)

    @cached_property
    def seen(self) -> SeenPairs:
        return SeenPairs(self.folder)

    @cached_property
    def typed_patterns(self) -> TypedPatterns:
        return TypedPatterns.load(self.folder, self.model)

    def strongest_pairs(self) -> list[Pair]:
        lines = (self.folder / STRONGEST_PAIRS_FILE).read_text(encoding="utf-8").splitlines()
        return [(a, b) for a, b in (line.split("\t") for line in lines)]

    def embed(self, pairs: Sequence[Pair]) -> np.ndarray:
        return self.model.embed(pairs)


_trained = lru_cache(maxsize=8)(TrainedModel)


def trained_folders(workspace: Workspace) -> dict[str, Path]:
    """`nlra` is the workspace's own model once it has one, and the shipped one then has another name."""
    own = {name: folder for name, job in PAIR_TRAINING.items() if (folder := finished_folder(workspace, job))}
    return own | {SHIPPED_NLRA if NLRA.name in own else NLRA.name: SHIPPED / NLRA.name}


def trained_model(workspace: Workspace, name: str = DEFAULT_MODEL) -> TrainedModel:
    """The model of that name if it predicts patterns, and otherwise `nlra`."""
    folders = trained_folders(workspace) | {SHIPPED_NLRA: SHIPPED / NLRA.name}
    return _trained(folders.get(name, folders[DEFAULT_MODEL]), workspace.device)


def shipped_nlra(workspace: Workspace) -> TrainedModel:
    """What other models build on. It has seen only Wikipedia, so it cannot leak WordNet's answers."""
    return trained_model(workspace, SHIPPED_NLRA)


def model_names(workspace: Workspace) -> list[str]:
    return list(dict.fromkeys([DEFAULT_MODEL, "nlra+vecoff", "vecoff", "concat", "lra", *trained_folders(workspace)]))


def check_model(workspace: Workspace, name: str, also: Sequence[str] = ()) -> None:
    if name in (*model_names(workspace), SHIPPED_NLRA):
        return
    if name in PAIR_TRAINING:
        raise UserError(f"{name} does not ship with Relata. Train it first: relata build {name}")
    raise UserError(f"There is no pair model {quoted(name)}. Choose {listed([*model_names(workspace), *also])}.")


def embedder(workspace: Workspace, name: str = DEFAULT_MODEL) -> Embedder:
    check_model(workspace, name)
    match name:
        case "concat":
            return partial(concat, english_vectors())
        case "vecoff":
            return partial(vecoff, english_vectors())
        case "nlra+vecoff":
            return partial(with_vecoff, trained_model(workspace).embed, english_vectors())
        case "lra":
            from precompute.pairs.lra import embed_with_lra

            return partial(embed_with_lra, workspace)
    return trained_model(workspace, name).embed
