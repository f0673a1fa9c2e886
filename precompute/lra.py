"""LRA over the workspace's corpus."""

from pathlib import Path

import numpy as np
from relata.core.lang import ENGLISH
from relata.core.pairs.lra import Lra
from relata.core.progress import announce
from relata.core.vectors import unit
from relata.db import schema
from relata.db.vectors import vector_rows
from relata.precompute.evidence import EVIDENCE
from relata.precompute.runner import Job, Output
from relata.precompute.stored_pairs import PAIR_SPACE, STORED_PAIRS, stored_pairs
from relata.resources.corpora import corpus_name
from relata.resources.models.pairs import scan_corpus
from relata.resources.workspace import Workspace


def _fit(workspace: Workspace, folder: Path) -> Output:
    entries, _ = stored_pairs(workspace, STORED_PAIRS[ENGLISH.code].name)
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
        summary,
        {schema.vector: vector_rows(PAIR_SPACE, list(map("\t".join, entries[known].rows())), unit(vectors[known]))},
    )


LRA = Job("lra", "LRA", _fit, needs=(STORED_PAIRS[ENGLISH.code], EVIDENCE))
