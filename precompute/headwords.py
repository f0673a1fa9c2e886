"""The job that stores every headword's embedding under each word model."""

from itertools import chain
from pathlib import Path

import numpy as np
from relata.core.vectors import unit
from relata.db import schema
from relata.db.vectors import read_vectors, vector_rows
from relata.precompute.fetching import VECTORS, WORDNET
from relata.precompute.runner import Job, Output, ensure
from relata.resources.cards import shipped_hash
from relata.resources.dictionary import dictionary
from relata.resources.loaded import loaded
from relata.resources.models.registry import PLAIN_VECTORS, word_models
from relata.resources.models.words import Terms, WordModel
from relata.resources.workspace import Workspace


def word_model_identities(workspace: Workspace) -> list[str]:
    """The plain vectors are another job's."""
    models = (model for model in word_models() if model != PLAIN_VECTORS)
    return [shipped_hash("nlra"), *(model.identity(workspace) for model in models)]


def _embed_all(workspace: Workspace, _: Path) -> Output:
    words = [headword for headword, _ in dictionary().entries()]
    terms = Terms(workspace, words)
    spaces = [vector_rows(model.name, words, unit(model.read(terms)).astype(np.float16)) for model in word_models()]
    return Output({"words": len(words)}, {schema.vector: chain(*spaces)})


HEADWORDS = Job(
    "definitions", "Definition embeddings", _embed_all, (VECTORS, WORDNET), word_model_identities, version=2
)


@loaded(megabytes=70)
def _space(workspace: Workspace, model: str, _version: Path) -> tuple[list[str], np.ndarray]:
    words, matrix = read_vectors(workspace.engine, HEADWORDS.name, model)
    return words, matrix.astype(np.float32)


def word_space(workspace: Workspace, model: WordModel) -> tuple[list[str], np.ndarray]:
    """Every headword, commonest first, with its unit vector."""
    ensure(workspace, HEADWORDS)
    return _space(workspace, model.name, workspace.folder_of(HEADWORDS.name))
