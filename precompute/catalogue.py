"""Every job, by name."""

from collections.abc import Sequence

from core.errors import UserError, listed, quoted
from precompute.corpus import CORPUS, JAPANESE_GLOSSES, chosen_corpus, corpus_language
from precompute.definitions.evaluation import SIMILARITY
from precompute.definitions.generation.scores import GENERATOR_SCORES, SCORE_JOBS
from precompute.definitions.generation.training import GENERATOR_TRAINING
from precompute.definitions.models import EMBEDDINGS
from precompute.definitions.training import WORD_TRAINING
from precompute.english import VECTORS
from precompute.japanese import JAPANESE_VECTORS
from precompute.jobs import Job, Output
from precompute.pairs.ablation import ABLATION
from precompute.pairs.clusters import DOMAINS, PROJECTIONS
from precompute.pairs.counts import JAPANESE_TRIPLES, OWN_TRIPLES, TRIPLES
from precompute.pairs.evidence import EVIDENCE
from precompute.pairs.lessons import LESSONS
from precompute.pairs.library import LIBRARIES, LIBRARY
from precompute.pairs.lra import LRA
from precompute.pairs.models import ROBERTA
from precompute.pairs.own import OWN_MODEL
from precompute.pairs.semeval import SEMEVAL, SEMEVAL_LIVE, SEMEVAL_LRA
from precompute.pairs.training import PAIR_TRAINING
from precompute.relations.evaluation import FUSED_CLASSIFIERS, LEXNET, TUNED
from precompute.relations.naming import CLASSIFIER
from precompute.senses.jobs import SENSE_SCORES, placing_job, senses_job
from precompute.senses.resources import languages
from precompute.wordnets import JAPANESE_WORDNET, WORDNET
from precompute.workspace import Workspace

# It only fetches. Until it has run, a page cannot say that a benchmark is out of reach.
BENCHMARKS = Job(
    "benchmarks",
    "Benchmarks",
    lambda *_: Output(),
    optional=("bless", "semeval2012", "relations-nouns", "relations-full", "similarity", "relatedness", "jwsan"),
)
FIRST_JOBS = (VECTORS, LIBRARY, BENCHMARKS)  # the first page, and what decides the needs of other jobs
TRAINING_JOBS = (
    TRIPLES,
    JAPANESE_GLOSSES,
    JAPANESE_TRIPLES,
    LESSONS,
    *PAIR_TRAINING.values(),
    ABLATION,
    ROBERTA,
    SEMEVAL_LIVE,
    TUNED,
    *FUSED_CLASSIFIERS.values(),
    *WORD_TRAINING.values(),
    *GENERATOR_TRAINING.values(),
    *SCORE_JOBS.values(),
    GENERATOR_SCORES,
    CLASSIFIER,
    *LEXNET.values(),
)


def sense_jobs(lang: str) -> list[Job]:
    return [senses_job(lang), placing_job(lang), *([SENSE_SCORES[lang]] if lang in SENSE_SCORES else [])]


def corpus_jobs(workspace: Workspace) -> list[Job]:
    """What takes the user's own files to the Pairs page."""
    if not chosen_corpus(workspace):
        return []
    return [CORPUS, OWN_TRIPLES, OWN_MODEL, LIBRARIES[corpus_language(workspace)], EVIDENCE]


def default_jobs(workspace: Workspace) -> list[Job]:
    """All that the pages need, in the order in which a new user is likely to want it."""
    first = [
        *FIRST_JOBS,
        *corpus_jobs(workspace),
        DOMAINS,
        PROJECTIONS["t-SNE"],
        SEMEVAL,
        WORDNET,
        EMBEDDINGS,
        SIMILARITY,
    ]
    second = [
        JAPANESE_WORDNET,
        JAPANESE_VECTORS,
        LIBRARIES["ja"],
        senses_job("ja"),
        CORPUS,
        EVIDENCE,
        LRA,
        SEMEVAL_LRA,
        PROJECTIONS["UMAP"],
    ]
    senses = [job for lang in languages(workspace) for job in sense_jobs(lang)]
    return list(dict.fromkeys([*first, *second, *senses]))


def all_jobs(workspace: Workspace) -> dict[str, Job]:
    return {job.name: job for job in (*default_jobs(workspace), *TRAINING_JOBS)}


def jobs_named(workspace: Workspace, names: Sequence[str], retrain: bool) -> list[Job]:
    """With no names, all that the pages need. Training comes first, since the rest use its model."""
    known = all_jobs(workspace)
    for name in names:
        if name == OWN_MODEL.name and name not in known:
            raise UserError("own learns from a corpus of yours. Give one: relata build --corpus PATH")
        if name not in known:
            raise UserError(f"There is no job {quoted(name)}. Choose from {listed(list(known), 'and')}.")
    jobs = [known[name] for name in names] or default_jobs(workspace)
    training = [job for job in jobs if job in TRAINING_JOBS] or ([PAIR_TRAINING["nlra"]] if retrain else [])
    return [*training, *jobs]
