"""Loads a trained CPAE, and has it read WordNet's definitions of words."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from core.definitions.encoder import DefinitionEncoder
from core.pairs.predictor import PairModel
from precompute.definitions.dictionary import dictionary
from precompute.pairs.models import shipped_nlra
from precompute.workspace import Workspace

_BULK = 5000  # terms


@lru_cache(maxsize=4)
def _load(folder: Path, pairs: PairModel) -> DefinitionEncoder:
    return DefinitionEncoder.load(folder, pairs)


def encoder_in(workspace: Workspace, folder: Path) -> DefinitionEncoder:
    return _load(folder, shipped_nlra(workspace).model)


def embed_definitions(encoder: DefinitionEncoder, terms: Sequence[str]) -> np.ndarray:
    """NaN for a term that WordNet does not define."""
    entries = {term: entry for term in set(terms) if (entry := dictionary().entry(term))}
    ordered = sorted(entries)
    encoded = encoder.embed([entries[term] for term in ordered], bulk=len(entries) > _BULK)
    row = {term: position for position, term in enumerate(ordered)}
    return np.vstack([encoded, np.full((1, encoded.shape[1]), np.nan, np.float32)])[
        [row.get(term, -1) for term in terms]
    ]
