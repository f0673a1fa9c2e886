"""A trained pair model in memory."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from relata.core.devices import choose_device
from relata.core.lang import ENGLISH
from relata.core.pairs.baselines import Pair
from relata.core.pairs.phrases import PatternRanker
from relata.core.pairs.predictor import PairPredictor
from relata.core.pairs.search import Candidates
from relata.core.pairs.seen import SeenPairs
from relata.core.pairs.typed_patterns import TypedPatterns
from relata.core.vectors import WordVectors
from relata.core.weights import read_card
from relata.resources.cards import SHIPPED
from relata.resources.loaded import loaded
from relata.resources.vectors import vectors_for_pairs

STRONGEST_PAIRS_FILE = "pairs.tsv"

_candidates = loaded(megabytes=40)(Candidates.of)


@dataclass(frozen=True)
class PairWeights:
    """A trained pair model's folder. Each part is read when it is first needed."""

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
        return self.card["data"].get("lang", ENGLISH.code)

    @cached_property
    def vectors(self) -> WordVectors:
        return vectors_for_pairs(self.lang).with_terms_of(self.folder)

    @cached_property
    def predictor(self) -> PairPredictor:
        return PairPredictor.load(self.folder, self.vectors, choose_device(self.device))

    @cached_property
    def ranker(self) -> PatternRanker:
        return PatternRanker(self.predictor)

    @property
    def candidates(self) -> Candidates:
        return _candidates(self.vectors)

    @cached_property
    def seen(self) -> SeenPairs:
        # The shipped `fused` learned from the same corpus as `nlra`, whose record is shipped once.
        return SeenPairs(self.folder if (self.folder / SeenPairs.FILES[0]).exists() else SHIPPED / "nlra")

    @cached_property
    def typed_patterns(self) -> TypedPatterns:
        return TypedPatterns.load(self.folder, self.predictor)

    def strongest_pairs(self) -> list[Pair]:
        lines = (self.folder / STRONGEST_PAIRS_FILE).read_text(encoding="utf-8").splitlines()
        return [(a, b) for a, b in (line.split("\t") for line in lines)]


pair_weights = loaded(megabytes=120)(PairWeights)


def shipped_nlra(device: str) -> PairWeights:
    """What other models build on. It has seen only Wikipedia, so it cannot leak WordNet's answers."""
    return pair_weights(SHIPPED / "nlra", device)
