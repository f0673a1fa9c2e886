"""The English word models by name, and the job that stores every headword's embedding."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from core.definitions.encoder import DefinitionEncoder
from core.definitions.fused import FusedWords, fused_inputs
from core.errors import UserError, listed, quoted
from core.training import choose_device
from core.vectors import unit
from db import schema
from db.vectors import read_vectors, vector_rows
from precompute.definitions.dictionary import dictionary
from precompute.definitions.encoders import embed_definitions, encoder_in
from precompute.definitions.fused import FUSED_WORDS, definition_reader
from precompute.definitions.training import CPAE_TRAINING, WORD_TRAINING
from precompute.english import VECTORS, english_vectors
from precompute.jobs import Job, Output, folder_of
from precompute.models import model_folder, model_identity, read_card, shipped_identity
from precompute.wordnets import WORDNET
from precompute.workspace import Workspace

WORD_MODELS = {"vectors": "Word vectors", "cpae": "CPAE", "cpae-pair": "CPAE w/ Pair", "fused": "Fused"}
DEFAULT_WORD_MODEL = "fused"
FUSED_HALVES = ("related", "similar")


def check_word_model(name: str, also: str | None = None) -> None:
    if name not in WORD_MODELS:
        raise UserError(
            f"There is no word model {quoted(name)}. Choose {listed([*WORD_MODELS, *filter(None, [also])])}."
        )


def encoder(workspace: Workspace, name: str) -> DefinitionEncoder:
    return encoder_in(workspace, model_folder(workspace, CPAE_TRAINING[name]))


@lru_cache(maxsize=2)
def _fused(folder: Path, device: str) -> FusedWords:
    return FusedWords.load(folder).to(choose_device(device))


def fused_scores(workspace: Workspace) -> dict[str, Any]:
    """From the card of the `fused` model in use: its ablation, and its cosines for held-out WordNet pairs."""
    return read_card(model_folder(workspace, FUSED_WORDS))["scores"]


def embeddings(workspace: Workspace, models: Iterable[str], terms: Sequence[str]) -> Iterator[np.ndarray]:
    """Under each word model or half of `fused` in turn. Those that read definitions alike read them once."""
    read = cache(partial(embed_definitions, terms=terms))
    for model in models:
        if model == "vectors":
            yield english_vectors().raw(terms)
        elif model in CPAE_TRAINING:
            yield read(encoder(workspace, model))
        else:
            inputs = fused_inputs(english_vectors(), terms, read(definition_reader(workspace)))
            yield _fused(model_folder(workspace, FUSED_WORDS), workspace.device).embed(inputs, model)


def embed_words(workspace: Workspace, model: str, terms: Sequence[str]) -> np.ndarray:
    """Encoded live. The terms have vectors, and one that WordNet does not define gets NaN from a CPAE."""
    return next(embeddings(workspace, [model], terms))


def model_identities(workspace: Workspace) -> list[str]:
    return [shipped_identity("nlra"), *(model_identity(workspace, job) for job in WORD_TRAINING.values())]


def _embed_all(workspace: Workspace, _: Path) -> Output:
    words = [headword for headword, _ in dictionary().entries()]
    matrices = zip(WORD_MODELS, embeddings(workspace, WORD_MODELS, words), strict=True)
    spaces = [vector_rows(name, words, unit(matrix).astype(np.float16)) for name, matrix in matrices]
    return Output({"words": len(words)}, {schema.vector: chain(*spaces)})


EMBEDDINGS = Job("definitions", "Definition embeddings", _embed_all, (VECTORS, WORDNET), model_identities, version=2)


@lru_cache(maxsize=2)  # as many as the page shows at once
def _space(workspace: Workspace, model: str, _version: Path) -> tuple[list[str], np.ndarray]:
    words, matrix = read_vectors(workspace.engine, EMBEDDINGS.name, model)
    return words, matrix.astype(np.float32)


def word_space(workspace: Workspace, model: str) -> tuple[list[str], np.ndarray]:
    """Every headword, commonest first, with its unit vector."""
    return _space(workspace, model, folder_of(workspace, EMBEDDINGS))
