"""The English word models by name, and the job that stores every headword's embedding."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path

import numpy as np

from core.definitions.encoder import DefinitionEncoder
from core.errors import UserError, listed, quoted
from core.pairs.predictor import PairModel
from core.vectors import unit
from db import schema
from db.vectors import read_vectors, vector_rows
from precompute.definitions.dictionary import dictionary
from precompute.definitions.training import CPAE_TRAINING
from precompute.english import VECTORS, english_vectors
from precompute.jobs import Job, Output, folder_of
from precompute.models import model_folder, model_identity, shipped_identity
from precompute.pairs.models import shipped_nlra
from precompute.wordnets import WORDNET
from precompute.workspace import Workspace

WORD_MODELS = {"vectors": "Word vectors", "cpae": "CPAE", "cpae-pair": "CPAE w/ Pair"}
DEFAULT_WORD_MODEL = "cpae-pair"

_BULK = 5000  # terms


def check_word_model(name: str, also: str | None = None) -> None:
    if name not in WORD_MODELS:
        raise UserError(
            f"There is no word model {quoted(name)}. Choose {listed([*WORD_MODELS, *filter(None, [also])])}."
        )


@lru_cache(maxsize=4)
def _load(folder: Path, pairs: PairModel) -> DefinitionEncoder:
    return DefinitionEncoder.load(folder, pairs)


def encoder(workspace: Workspace, name: str) -> DefinitionEncoder:
    return _load(model_folder(workspace, CPAE_TRAINING[name]), shipped_nlra(workspace).model)


def embed_words(workspace: Workspace, model: str, terms: Sequence[str]) -> np.ndarray:
    """Encoded live. The terms have vectors, and one that WordNet does not define gets NaN from a CPAE."""
    if model == "vectors":
        return english_vectors().raw(terms)
    entries = {term: entry for term in set(terms) if (entry := dictionary().entry(term))}
    ordered = sorted(entries)
    encoded = encoder(workspace, model).embed([entries[term] for term in ordered], bulk=len(entries) > _BULK)
    row = {term: position for position, term in enumerate(ordered)}
    return np.vstack([encoded, np.full((1, encoded.shape[1]), np.nan, np.float32)])[
        [row.get(term, -1) for term in terms]
    ]


def model_identities(workspace: Workspace) -> list[str]:
    return [shipped_identity("nlra"), *(model_identity(workspace, job) for job in CPAE_TRAINING.values())]


def _embed_all(workspace: Workspace, _: Path) -> Output:
    entries = dictionary().entries()
    words = [headword for headword, _ in entries]
    spaces = [
        vector_rows(name, words, unit(encoder(workspace, name).embed(entries, bulk=True))) for name in CPAE_TRAINING
    ]
    spaces.append(vector_rows("vectors", words, unit(english_vectors().raw(words))))
    return Output({"words": len(words)}, {schema.vector: chain(*spaces)})


EMBEDDINGS = Job("definitions", "Definition embeddings", _embed_all, (VECTORS, WORDNET), model_identities, version=2)


@lru_cache(maxsize=len(WORD_MODELS))
def _space(workspace: Workspace, model: str, _version: Path) -> tuple[list[str], np.ndarray]:
    words, matrix = read_vectors(workspace.engine, EMBEDDINGS.name, model)
    return words, matrix.astype(np.float32)


def word_space(workspace: Workspace, model: str) -> tuple[list[str], np.ndarray]:
    """Every headword, commonest first, with its unit vector."""
    return _space(workspace, model, folder_of(workspace, EMBEDDINGS))
