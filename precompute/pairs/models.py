"""The pair models by name, each loaded once."""

import threading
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
from core.pairs.reader import PairReader
from core.pairs.search import Candidates
from core.pairs.seen import SeenPairs
from core.pairs.typed_patterns import TypedPatterns
from core.training import choose_device
from core.vectors import WordVectors
from db.pairs import read_pair_features, save_pair_features
from precompute import sources
from precompute.corpus import chosen_corpus
from precompute.english import VECTORS
from precompute.jobs import Job, Output, finished_folder
from precompute.languages import PAIR_LANGUAGES, pair_language
from precompute.models import SHIPPED, read_card
from precompute.pairs.lessons import LANGUAGE_MODEL
from precompute.pairs.training import PAIR_TRAINING, STRONGEST_PAIRS_FILE
from precompute.workspace import Workspace

OWN, LIVE, LRA_MODEL = "own", "fused-lm", "lra"
SHIPPED_MODELS = ("fused", "nlra", "nlra-ja")

# Models that predict no patterns themselves, and whose patterns they show.
_BUILT_ON = {LIVE: "fused", "nlra+vecoff": "nlra", "vecoff": "fused", "concat": "fused", LRA_MODEL: "fused"}
_AS_SHIPPED = "-shipped"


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

    @property
    def lang(self) -> str:
        return self.card["data"].get("lang", "en")

    @cached_property
    def vectors(self) -> WordVectors:
        return PAIR_LANGUAGES[self.lang].vectors().with_terms_of(self.folder)

    @cached_property
    def model(self) -> PairModel:
        return PairModel.load(self.folder, self.vectors, choose_device(self.device))

    @cached_property
    def ranker(self) -> PatternRanker:
        return PatternRanker(self.model)

    @cached_property
    def candidates(self) -> Candidates:
        return _candidates(self.vectors)

    @cached_property
    def seen(self) -> SeenPairs:
        # The shipped `fused` learned from the same corpus as `nlra`, whose record is shipped once.
        return SeenPairs(self.folder if (self.folder / SeenPairs.FILES[0]).exists() else SHIPPED / "nlra")

    @cached_property
    def typed_patterns(self) -> TypedPatterns:
        return TypedPatterns.load(self.folder, self.model)

    @cached_property
    def reader(self) -> PairReader:
        return PairReader.load(self.folder, sources.fetch(LANGUAGE_MODEL), choose_device(self.device))

    def strongest_pairs(self) -> list[Pair]:
        lines = (self.folder / STRONGEST_PAIRS_FILE).read_text(encoding="utf-8").splitlines()
        return [(a, b) for a, b in (line.split("\t") for line in lines)]

    def embed(self, pairs: Sequence[Pair]) -> np.ndarray:
        return self.model.embed(pairs)


_trained = lru_cache(maxsize=8)(TrainedModel)
_candidates = lru_cache(maxsize=2)(Candidates.of)
_reading = threading.Lock()  # RoBERTa takes a gigabyte, and every core


def shipped_model(workspace: Workspace, name: str) -> TrainedModel:
    return _trained(SHIPPED / name, workspace.device)


def shipped_nlra(workspace: Workspace) -> TrainedModel:
    """What other models build on. It has seen only Wikipedia, so it cannot leak WordNet's answers."""
    return shipped_model(workspace, "nlra")


def trained_models(workspace: Workspace) -> dict[str, TrainedModel]:
    """A model that this workspace retrained takes the name, and the shipped one then has another."""
    folders = {name: finished_folder(workspace, name) for name in (OWN, *PAIR_TRAINING)}
    own = {name: _trained(folder, workspace.device) for name, folder in folders.items() if folder}
    return own | {name + _AS_SHIPPED * (name in own): shipped_model(workspace, name) for name in SHIPPED_MODELS}


def model_names(workspace: Workspace, lang: str = "en") -> list[str]:
    """The default comes first: the one adapted to the user's corpus, or else the best that needs no download."""
    best, names = pair_language(lang).model, [name for name, m in trained_models(workspace).items() if m.lang == lang]
    others = [LIVE, "nlra", *_BUILT_ON] if lang == "en" else []
    first = [OWN] if OWN in names and chosen_corpus(workspace) else []
    return list(dict.fromkeys([*first, best, *others, *names]))


def default_model(workspace: Workspace, lang: str = "en") -> str:
    return model_names(workspace, lang)[0]


def check_model(workspace: Workspace, name: str, lang: str | None = None, also: Sequence[str] = ()) -> None:
    names = [name for code in ([lang] if lang else PAIR_LANGUAGES) for name in model_names(workspace, code)]
    if name in names:
        return
    if lang and (name in _BUILT_ON or name in trained_models(workspace)):
        raise UserError(f"{name} has no {pair_language(lang).name} words. Choose {listed(names)}.")
    if name == OWN:
        raise UserError("There is no model of your own yet. Make one with: relata build --corpus PATH")
    if name in PAIR_TRAINING:
        raise UserError(f"{name} does not ship with Relata. Train it first: relata build {name}")
    raise UserError(f"There is no pair model {quoted(name)}. Choose {listed([*names, *also])}.")


def pattern_model(name: str) -> str:
    return _BUILT_ON.get(name, name)


def trained_model(workspace: Workspace, name: str | None = None) -> TrainedModel:
    """The model of that name, or the one whose patterns it shows."""
    check_model(workspace, name := name or default_model(workspace))
    return trained_models(workspace)[pattern_model(name)]


def _embed_live(workspace: Workspace, pairs: Sequence[Pair]) -> np.ndarray:
    fused = trained_model(workspace, LIVE)
    ordered = [min(pair, pair[::-1]) for pair in pairs]
    known = read_pair_features(workspace.engine, fused.card["sha256"], ordered)
    if new := sorted(set(ordered) - known.keys()):
        with _reading:
            read = dict(zip(new, fused.reader.read(new), strict=True))
        if not workspace.is_public:
            save_pair_features(workspace.engine, fused.card["sha256"], read)
        known |= read
    features = [known[key] if key == pair else known[key][::-1] for key, pair in zip(ordered, pairs, strict=True)]
    return fused.model.embed(pairs, np.array(features))


def _embed_with_lra(workspace: Workspace, pairs: Sequence[Pair]) -> np.ndarray:
    from precompute.pairs.lra import embed_with_lra  # it is fitted to the library, which needs the other models

    return embed_with_lra(workspace, pairs)


def embedder(workspace: Workspace, name: str | None = None) -> Embedder:
    trained = trained_model(workspace, name)
    others: dict[str | None, Embedder] = {
        "concat": lambda pairs: concat(trained.vectors, pairs),
        "vecoff": lambda pairs: vecoff(trained.vectors, pairs),
        "nlra+vecoff": lambda pairs: with_vecoff(trained.embed, trained.vectors, pairs),
        LIVE: partial(_embed_live, workspace),
        LRA_MODEL: partial(_embed_with_lra, workspace),
    }
    return others.get(name, trained.embed)


def _fetch_language_model(*_: object) -> Output:
    sources.fetch(LANGUAGE_MODEL)
    return Output()


ROBERTA = Job("roberta", "RoBERTa-large (1.4 GB)", _fetch_language_model, (VECTORS,), cached=("sources/roberta",))
