"""The Japanese word models."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from relata.core.lookup import look_up
from relata.core.text import Term
from relata.core.words.fused import fused_inputs
from relata.core.words.japanese import JapaneseWords
from relata.resources.cards import SHIPPED
from relata.resources.models.words import FusedWordModel, Terms, WordModel, fused_words
from relata.resources.recorded import recorded
from relata.resources.translation import translator
from relata.resources.vectors import built_in_surface, english_vectors
from relata.resources.workspace import Workspace

_COMMON_WORDS = 10_000


class JapaneseWordModel(WordModel):
    """spaCy's vectors as they come."""

    def read(self, terms: Terms) -> np.ndarray:
        found = built_in_surface(self.lang).words(text.replace(" ", "") for text in terms.texts)
        return np.where(found.any(axis=1, keepdims=True), found, np.nan)

    def look_up(self, workspace: Workspace, typed: str) -> Term:
        return look_up(self.vectors(workspace), typed)

    def common_words(self, workspace: Workspace) -> Sequence[str]:
        vectors = self.vectors(workspace)
        return [vectors.words[row] for row in vectors.headwords[:_COMMON_WORDS]]


@dataclass(frozen=True)
class JapaneseFusedModel(JapaneseWordModel, FusedWordModel):
    """Its weights are the English model's, always as shipped, since its own scores were recorded with those."""

    def held_out(self, workspace: Workspace) -> dict[str, Any]:
        return recorded("jwsan")["held_out"]

    def read(self, terms: Terms) -> np.ndarray:
        network, vectors = fused_words(SHIPPED / self.weights, terms.workspace.device), english_vectors()

        def similar(words: list[str]) -> np.ndarray:
            undefined = np.zeros((len(words), vectors.dim), np.float32)  # definitions are slow to read, and add little
            return network.embed(fused_inputs(vectors, words, undefined), "similar")

        return JapaneseWords(translator(self.vectors(terms.workspace)), similar).embed(terms.texts, self.part)
