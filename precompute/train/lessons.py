"""The job that prepares what `fused` learns from WordNet and from RoBERTa."""

from collections import Counter
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np
from relata.core.devices import choose_device
from relata.core.io.exports import kept_array
from relata.core.pairs.baselines import Pair
from relata.core.pairs.fusion import Lessons, teacher_pairs
from relata.core.pairs.reader import READER_FILE, PairReader, ReaderConfig
from relata.core.pairs.triples import TripleStore
from relata.core.pairs.wordnet_pairs import RELATIONS, labelled_pairs
from relata.core.progress import Progress, announce
from relata.core.weights import checksum
from relata.precompute.counts import TRIPLES
from relata.precompute.fetching import WORDNET
from relata.precompute.runner import Job, Output
from relata.precompute.train.benchmark_pairs import benchmark_pairs
from relata.resources import sources
from relata.resources.cache import digest
from relata.resources.models.registry import FUSED_LM
from relata.resources.vectors import english_vectors
from relata.resources.wordnets import english_wordnet
from relata.resources.workspace import Workspace

_WORDS = 30_000
_PAIRS = 36_000  # about half an hour on one core with bfloat16
_FITTED_ON = 3600
_PAIRS_PER_PART = 4000


def _read_in_parts(reader: PairReader, pairs: list[Pair], folder: Path) -> np.ndarray:
    """A run that resumes on another device draws other pairs and fits another reader, so it must not reuse parts."""
    run = digest([checksum(folder / READER_FILE), pairs])
    starts = Progress(range(0, len(pairs), _PAIRS_PER_PART), desc="Reading pairs with RoBERTa")
    parts = ((folder / f"{run}-{at}.npy", partial(reader.read, pairs[at : at + _PAIRS_PER_PART])) for at in starts)
    return np.concatenate([kept_array(*part) for part in parts])


def _prepare(workspace: Workspace, folder: Path) -> Output:

    announce("Drawing pairs")
    vectors, device, without = english_vectors(), choose_device(workspace.device), benchmark_pairs()
    listed = {word for word in english_wordnet().senses["word"] if word in vectors and word.isalpha() and len(word) > 1}
    words = np.sort([vectors.rows[word] for word in listed if word not in vectors.lemmas])[:_WORDS]
    labelled = labelled_pairs(english_wordnet(), {vectors.words[row] for row in words}, without)
    store = TripleStore.load(workspace.folder_of(TRIPLES.name))
    pairs = teacher_pairs(store, vectors, words, labelled, without, _PAIRS, device)
    reader = PairReader(sources.fetch(FUSED_LM.download), ReaderConfig()).to(device).eval()
    reader.fit(pairs[:_FITTED_ON])
    reader.save(folder)
    Lessons.of(vectors, labelled, pairs, _read_in_parts(reader, pairs, folder)).save(folder)
    relations = Counter(RELATIONS[relation] for relation in labelled.values())
    return Output(
        {"wordnet_pairs": dict(relations), "teacher_pairs": len(pairs), "benchmark_pairs_removed": len(without) // 2}
    )


LESSONS = Job(
    "lessons",
    "Pairs from WordNet and RoBERTa",
    _prepare,
    (TRIPLES, WORDNET),
    lambda _: [asdict(ReaderConfig()), _PAIRS],
)
