"""LRA over the workspace's corpus."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from core.pairs.baselines import Pair
from core.pairs.lra import Counts, Lra, count_sequences
from core.progress import announce
from core.vectors import unit
from db import schema
from db.vectors import vector_rows
from precompute.corpus import corpus_name, corpus_tokens
from precompute.english import english_vectors
from precompute.jobs import Job, Output, folder_of
from precompute.pairs.evidence import EVIDENCE, parsed_sentences, sentences_holding
from precompute.pairs.library import LIBRARY, SPACE, stored_library
from precompute.workspace import Workspace


def scan_corpus(workspace: Workspace, pairs: Sequence[Pair]) -> Counts:
    return count_sequences(corpus_tokens(workspace, "Counting word sequences"), english_vectors().rows, pairs)


def _fit(workspace: Workspace, folder: Path) -> Output:
    entries, _ = stored_library(workspace, LIBRARY)
    pairs = entries.select("a", "b").rows()
    counts = scan_corpus(workspace, pairs)
    announce("Reducing by SVD")
    lra = Lra.fit(counts, len(pairs))
    lra.save(folder)
    vectors = lra.embed(counts, pairs)
    known = np.flatnonzero(~np.isnan(vectors[:, 0]))
    summary = {
        "corpus": corpus_name(workspace),
        "pairs": len(pairs),
        "with_vectors": len(known),
        "patterns": len(lra.columns),
    }
    return Output(
        summary, {schema.vector: vector_rows(SPACE, list(map("\t".join, entries[known].rows())), unit(vectors[known]))}
    )


LRA = Job("lra", "LRA", _fit, needs=(LIBRARY, EVIDENCE))

_load = lru_cache(maxsize=1)(Lra.load)


def embed_with_lra(workspace: Workspace, pairs: Sequence[Pair]) -> np.ndarray:
    if len({frozenset(pair) for pair in pairs}) == 1:  # the index is quicker than a pass over the corpus
        blocks = parsed_sentences(workspace, sentences_holding(workspace, pairs[0]))
        counts = count_sequences(blocks, english_vectors().rows, pairs)
    else:
        counts = scan_corpus(workspace, pairs)
    return _load(folder_of(workspace, LRA)).embed(counts, pairs)
