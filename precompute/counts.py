"""Jobs that count a corpus's triples."""

from functools import partial
from pathlib import Path

from relata.core.lang import ENGLISH, JAPANESE
from relata.core.workers import on_threads
from relata.precompute.corpus import CORPUS, JAPANESE_GLOSSES
from relata.precompute.fetching import VECTOR_JOBS
from relata.precompute.ray_workers import mapper_for
from relata.precompute.runner import Job, Output
from relata.resources.corpora import corpus_language, corpus_shards, corpus_tokens
from relata.resources.vectors import vectors_for_pairs
from relata.resources.workspace import Workspace

_TABLE_SIZE = 30_000


def _count(corpus: Job, with_own_terms: bool, workspace: Workspace, folder: Path) -> Output:
    from relata.core.corpus.terms import with_terms
    from relata.core.pairs.counting import count_triples

    about = workspace.summary_of(corpus.name)
    vectors = plain = vectors_for_pairs(about["lang"])
    if with_own_terms:
        vectors = with_terms(plain, partial(corpus_tokens, workspace, "Finding the corpus's own terms"))
        vectors.save_terms(folder)
    shards, mapper = corpus_shards(workspace, corpus.name), mapper_for(workspace, on_threads)
    sizes = count_triples(shards, vectors.rows, _TABLE_SIZE, folder, mapper)
    return Output(about | sizes | {"terms": len(vectors.words) - len(plain.words)})


def _needs(workspace: Workspace) -> tuple[Job, Job]:
    return VECTOR_JOBS[corpus_language(workspace)], CORPUS


TRIPLES = Job("triples", "Pair and pattern counts", partial(_count, CORPUS, False), _needs)
OWN_TRIPLES = Job("own-triples", "Counts with the corpus's own terms", partial(_count, CORPUS, True), _needs)
JAPANESE_TRIPLES = Job(
    "triples-ja",
    "Japanese counts",
    partial(_count, JAPANESE_GLOSSES, False),
    (VECTOR_JOBS[JAPANESE.code], JAPANESE_GLOSSES),
)


SHIPPED_TRIPLES = {ENGLISH.code: TRIPLES, JAPANESE.code: JAPANESE_TRIPLES}  # what a model is trained on from nothing
