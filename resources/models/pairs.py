"""The kinds of pair model."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import ClassVar, Self

import numpy as np
from relata.core.devices import choose_device
from relata.core.lookup import find
from relata.core.pairs.baselines import Pair, concat, with_vecoff
from relata.core.pairs.lra import Counts, Lra, count_sequences
from relata.core.pairs.reader import PairReader
from relata.core.vectors import WordVectors
from relata.db.pairs import read_pair_features, save_pair_features
from relata.resources import sources
from relata.resources.corpora import chosen_corpus, corpus_name, corpus_tokens, parsed_sentences, sentences_holding
from relata.resources.languages import BUILT_IN
from relata.resources.loaded import loaded
from relata.resources.models.base import Model
from relata.resources.models.pair_weights import PairWeights, described_weights, pair_weights
from relata.resources.vectors import english_vectors
from relata.resources.workspace import Workspace

_reading = threading.Lock()  # RoBERTa takes a gigabyte, and every core
_reader = loaded(megabytes=900)(PairReader.load)
_lra = loaded(megabytes=60)(Lra.load)


@dataclass(frozen=True)
class PairModel(Model):
    """One that learned to predict patterns. The other kinds show the patterns of the model that `weights` names."""

    kind: ClassVar[str] = "pair model"
    predicts_patterns: ClassVar[bool] = True
    is_sparse: ClassVar[bool] = False  # whether it has vectors only for pairs that the corpus links
    shortlist: ClassVar[int] = 0  # if it is too slow to read every candidate, how many its weights choose for it

    reads_typed_patterns: bool = False
    scored_by: str = "semeval"  # a slow model has a job to itself
    described: tuple[str, str] | None = field(default=None, compare=False)  # a word with no vector, and a text about it

    @property
    def predictor_name(self) -> str:
        return self.name if self.predicts_patterns else self.weights

    @property
    def pairs_job(self) -> str:
        """Which stores the pairs that a new one is compared with."""
        return BUILT_IN[self.lang].job("pairs")

    def offered_in(self, workspace: Workspace) -> list[Self]:
        if self.ships and self.predicts_patterns and workspace.finished_folder(self.weights):
            return [self, replace(self, name=f"{self.name}-shipped", is_default=False, is_shipped_copy=True)]
        return super().offered_in(workspace)

    def load(self, workspace: Workspace) -> PairWeights:
        place = self.folder(workspace), workspace.device
        return described_weights(*place, *self.described) if self.described else pair_weights(*place)

    def corpus(self, workspace: Workspace) -> str:
        """That it learned from, if any."""
        return self.load(workspace).corpus

    def finder(self, workspace: Workspace) -> Callable[[str], str | None]:
        return partial(find, self.load(workspace).vectors)

    def embed(self, workspace: Workspace, pairs: Sequence[Pair]) -> np.ndarray:
        """Of pairs that have been looked up. NaN where it has no vector."""
        return self.load(workspace).predictor.embed(pairs)

    def embed_benchmark(self, workspace: Workspace, pairs: Sequence[Pair]) -> np.ndarray:
        return self.embed(workspace, pairs)


@dataclass(frozen=True)
class AdaptedModel(PairModel):
    """It has its corpus's language, and is that language's default while the corpus is in use."""

    def offered_in(self, workspace: Workspace) -> list[Self]:
        if not workspace.finished_folder(self.weights):
            return []
        return [replace(self, lang=self.load(workspace).lang, is_default=bool(chosen_corpus(workspace)))]

    def how_to_get(self) -> str:
        return "There is no model of your own yet. Make one with: relata build --corpus PATH"


@dataclass(frozen=True)
class ArithmeticModel(PairModel):
    """Made straight from the two word vectors."""

    predicts_patterns: ClassVar[bool] = False

    formula: Callable[[WordVectors, Sequence[Pair]], np.ndarray] = concat

    def corpus(self, workspace: Workspace) -> str:
        return ""

    def embed(self, workspace: Workspace, pairs: Sequence[Pair]) -> np.ndarray:
        return self.formula(self.load(workspace).vectors, pairs)


class WithOffsetModel(PairModel):
    predicts_patterns = False

    def embed(self, workspace: Workspace, pairs: Sequence[Pair]) -> np.ndarray:
        weights = self.load(workspace)
        return with_vecoff(weights.predictor.embed, weights.vectors, pairs)


class ReadingModel(PairModel):
    """Runs the language model that its weights only imitate. What that has read is kept in the workspace."""

    predicts_patterns = False
    shortlist = 16

    def embed(self, workspace: Workspace, pairs: Sequence[Pair]) -> np.ndarray:
        weights, identity = self.load(workspace), self.identity(workspace)
        ordered = [min(pair, pair[::-1]) for pair in pairs]
        known = read_pair_features(workspace.engine, identity, ordered)
        if new := sorted(set(ordered) - known.keys()):
            reader = _reader(weights.folder, sources.fetch(self.download), choose_device(workspace.device))
            with _reading:
                read = dict(zip(new, reader.read(new), strict=True))
            if not workspace.is_public:
                save_pair_features(workspace.engine, identity, read)
            known |= read
        features = [known[key] if key == pair else known[key][::-1] for key, pair in zip(ordered, pairs, strict=True)]
        return weights.predictor.embed(pairs, np.array(features))


class CountingModel(PairModel):
    """LRA, over the workspace's corpus."""

    predicts_patterns = False
    is_sparse = True

    @property
    def pairs_job(self) -> str:
        return self.needs[0]

    def corpus(self, workspace: Workspace) -> str:
        return corpus_name(workspace)

    def embed(self, workspace: Workspace, pairs: Sequence[Pair]) -> np.ndarray:
        if len({frozenset(pair) for pair in pairs}) == 1:  # the index is quicker than a pass over the corpus
            blocks = parsed_sentences(workspace, sentences_holding(workspace, ([word] for word in pairs[0])))
            counts = count_sequences(blocks, english_vectors().rows, pairs)
        else:
            counts = scan_corpus(workspace, pairs)
        return _lra(workspace.folder_of(self.pairs_job)).embed(counts, pairs)

    def embed_benchmark(self, workspace: Workspace, pairs: Sequence[Pair]) -> np.ndarray:
        """As in the thesis, it is fitted to the benchmark's own pairs."""
        distinct = sorted(set(pairs))
        counts = scan_corpus(workspace, distinct)
        return Lra.fit(counts, len(distinct)).embed(counts, pairs)


def scan_corpus(workspace: Workspace, pairs: Sequence[Pair]) -> Counts:
    return count_sequences(corpus_tokens(workspace, "Counting word sequences"), english_vectors().rows, pairs)
