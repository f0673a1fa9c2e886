"""Jobs that count a corpus's triples."""

from functools import partial
from pathlib import Path

from core.workers import on_threads
from precompute.cluster import mapper_for
from precompute.corpus import CORPUS, JAPANESE_GLOSSES, corpus_language, corpus_shards, corpus_tokens
from precompute.japanese import JAPANESE_VECTORS
from precompute.jobs import Job, Output, summary_of
from precompute.languages import PAIR_LANGUAGES
from precompute.workspace import Workspace

_TABLE_SIZE = 30_000


def _count(corpus: Job, with_own_terms: bool, workspace: Workspace, folder: Path) -> Output:
    from core.corpus.terms import with_terms
    from core.pairs.counting import count_triples

    about = summary_of(workspace, corpus)
    vectors = plain = PAIR_LANGUAGES[about["lang"]].vectors()
    if with_own_terms:
        vectors = with_terms(plain, partial(corpus_tokens, workspace, "Finding the corpus's own terms"))
        vectors.save_terms(folder)
    shards, mapper = corpus_shards(workspace, corpus), mapper_for(workspace, on_threads)
    sizes = count_triples(shards, vectors.rows, _TABLE_SIZE, folder, mapper)
    return Output(about | sizes | {"terms": len(vectors.words) - len(plain.words)})


def _needs(workspace: Workspace) -> tuple[Job, Job]:
    return PAIR_LANGUAGES[corpus_language(workspace)].vectors_job, CORPUS


TRIPLES = Job("triples", "Pair and pattern counts", partial(_count, CORPUS, False), _needs)
OWN_TRIPLES = Job("own-triples", "Counts with the corpus's own terms", partial(_count, CORPUS, True), _needs)
JAPANESE_TRIPLES = Job(
    "triples-ja", "Japanese counts", partial(_count, JAPANESE_GLOSSES, False), (JAPANESE_VECTORS, JAPANESE_GLOSSES)
)
