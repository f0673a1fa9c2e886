"""Every job, by name."""

from collections.abc import Sequence

from core.errors import UserError, listed, quoted
from precompute.corpus import CORPUS
from precompute.english import VECTORS
from precompute.jobs import Job
from precompute.pairs.clusters import DOMAINS, PROJECTIONS
from precompute.pairs.evidence import EVIDENCE
from precompute.pairs.library import LIBRARY
from precompute.pairs.lra import LRA
from precompute.pairs.semeval import SEMEVAL, SEMEVAL_LRA
from precompute.pairs.training import NLRA, PAIR_TRAINING, TRIPLES
from precompute.wordnets import JAPANESE_WORDNET, WORDNET

# In the order in which a new user is likely to want their results.
DEFAULT_JOBS = (
    VECTORS,
    LIBRARY,
    DOMAINS,
    PROJECTIONS["t-SNE"],
    SEMEVAL,
    WORDNET,
    CORPUS,
    EVIDENCE,
    LRA,
    SEMEVAL_LRA,
    PROJECTIONS["UMAP"],
    JAPANESE_WORDNET,
)
TRAINING_JOBS = (TRIPLES, *PAIR_TRAINING.values())
JOBS = {job.name: job for job in (*DEFAULT_JOBS, *TRAINING_JOBS)}


def jobs_named(names: Sequence[str], retrain: bool) -> list[Job]:
    """With no names, all that the pages need. Training comes first, since the rest use its model."""
    for name in names:
        if name not in JOBS:
            raise UserError(f"There is no job {quoted(name)}. Choose from {listed(list(JOBS), 'and')}.")
    jobs = [JOBS[name] for name in names] or list(DEFAULT_JOBS)
    training = [job for job in jobs if job in TRAINING_JOBS] or ([NLRA] if retrain else [])
    return [*training, *jobs]
