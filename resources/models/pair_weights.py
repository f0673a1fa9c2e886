"""A trained pair model in memory."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from relata.core.corpus.terms import described_vector
from relata.core.devices import choose_device
from relata.core.errors import UserError, quoted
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
from relata.resources.corpora import chosen_corpus
from relata.resources.loaded import loaded
from relata.resources.vectors import vectors_for_pairs
from relata.resources.workspace import Workspace

STRONGEST_PAIRS_FILE = "pairs.tsv"
OWN_WEIGHTS = "own"  # the job that adapts a model to the user's corpus

candidates_of = loaded(megabytes=40)(Candidates.of)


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
        return candidates_of(self.vectors)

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


@dataclass(frozen=True)
class DescribedWeights(PairWeights):
    """Weights that also know one word from what a user wrote about it."""

    word: str
    description: str

    @property
    def _plain(self) -> PairWeights:
        return pair_weights(self.folder, self.device)

    @cached_property
    def vectors(self) -> WordVectors:
        if (vector := described_vector(self.description, self._plain.vectors)) is None:
            raise UserError(
                f"No word in that text has a vector, so it says nothing of {quoted(self.word)}. Write more."
            )
        return self._plain.vectors.extended([self.word], vector)

    @cached_property
    def predictor(self) -> PairPredictor:
        return replace(self._plain.predictor, vectors=self.vectors)

    @cached_property
    def ranker(self) -> PatternRanker:
        return self._plain.ranker.reading(self.predictor)


pair_weights = loaded(megabytes=120)(PairWeights)
described_weights = loaded(megabytes=100)(DescribedWeights)


def corpus_vectors(workspace: Workspace, lang: str = ENGLISH.code) -> WordVectors:
    """The language's vectors, with the terms of the corpus in use."""
    folder = workspace.finished_folder(OWN_WEIGHTS) if chosen_corpus(workspace) else None
    own = pair_weights(folder, workspace.device) if folder else None
    return own.vectors if own and own.lang == lang else vectors_for_pairs(lang)


def shipped_nlra(device: str) -> PairWeights:
    """What other models build on. It has seen only Wikipedia, so it cannot leak WordNet's answers."""
    return pair_weights(SHIPPED / "nlra", device)
