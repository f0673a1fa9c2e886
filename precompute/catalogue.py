"""Every job, by name."""

from collections.abc import Sequence

from relata.core.errors import UserError, listed, quoted
from relata.core.lang import ENGLISH, JAPANESE
from relata.precompute.clusters import DOMAINS, PROJECTIONS
from relata.precompute.corpus import CORPUS, JAPANESE_GLOSSES
from relata.precompute.counts import JAPANESE_TRIPLES, OWN_TRIPLES, TRIPLES
from relata.precompute.evaluate.semeval import SEMEVAL, SEMEVAL_LM, SEMEVAL_LRA
from relata.precompute.evaluate.senses import SENSE_SCORES
from relata.precompute.evaluate.similarity import SIMILARITY
from relata.precompute.evidence import EVIDENCE
from relata.precompute.fetching import BENCHMARK_FILES, ENCODERS, ROBERTA, VECTOR_JOBS, VECTORS, WORDNET, WORDNETS
from relata.precompute.headwords import HEADWORDS
from relata.precompute.lra import LRA
from relata.precompute.own import OWN_MODEL
from relata.precompute.runner import Job, ensure
from relata.precompute.senses import placing_job, senses_job
from relata.precompute.stored_pairs import STORED_PAIRS
from relata.resources import sources
from relata.resources.brought import sense_languages
from relata.resources.corpora import chosen_corpus, corpus_language
from relata.resources.models.base import Model
from relata.resources.models.registry import NLRA
from relata.resources.workspace import Workspace

FIRST_JOBS = (
    VECTORS,
    STORED_PAIRS[ENGLISH.code],
    BENCHMARK_FILES,
)  # the first page, and what decides other jobs' needs


def sense_jobs(lang: str) -> list[Job]:
    scores = [SENSE_SCORES[lang]] if lang in SENSE_SCORES else []
    return [senses_job(lang), placing_job(lang), *scores]


def corpus_jobs(workspace: Workspace) -> list[Job]:
    """What takes the user's own files to the Pairs page."""
    if not chosen_corpus(workspace):
        return []
    return [CORPUS, OWN_TRIPLES, OWN_MODEL, STORED_PAIRS[corpus_language(workspace)], EVIDENCE]


def default_jobs(workspace: Workspace) -> list[Job]:
    """All that the pages need, in the order in which a new user is likely to want it."""
    english = [DOMAINS, PROJECTIONS["t-SNE"], SEMEVAL, WORDNET, HEADWORDS, SIMILARITY]
    japanese = [jobs[JAPANESE.code] for jobs in (WORDNETS, VECTOR_JOBS, STORED_PAIRS)] + [senses_job(JAPANESE.code)]
    later = [CORPUS, EVIDENCE, LRA, SEMEVAL_LRA, PROJECTIONS["UMAP"]]
    senses = [job for lang in sense_languages(workspace) for job in sense_jobs(lang)]
    return list(dict.fromkeys([*FIRST_JOBS, *corpus_jobs(workspace), *english, *japanese, *later, *senses]))


def _on_request() -> list[Job]:
    """Imported only now, so that an answer never loads a trainer."""
    from relata.precompute.evaluate import ablation, definitions, gloss_scores, jwsan, relations
    from relata.precompute.train import (
        classifier,
        cpae,
        finder,
        fused_words,
        generators,
        gloss,
        japanese_classifier,
        lessons,
        pairs,
    )

    return [
        TRIPLES,
        JAPANESE_GLOSSES,
        JAPANESE_TRIPLES,
        lessons.LESSONS,
        *pairs.PAIR_TRAINING.values(),
        ablation.ABLATION,
        jwsan.JWSAN,
        ROBERTA,
        *ENCODERS.values(),
        SEMEVAL_LM,
        relations.TUNED,
        *relations.FUSED_CLASSIFIERS.values(),
        *cpae.CPAE_TRAINING.values(),
        fused_words.FUSED_WORDS_TRAINING,
        *generators.GENERATOR_TRAINING.values(),
        *definitions.SCORE_JOBS.values(),
        definitions.GENERATOR_SCORES,
        classifier.CLASSIFIER_TRAINING,
        japanese_classifier.JAPANESE_CLASSIFIER_TRAINING,
        *relations.LEXNET.values(),
        gloss.GLOSS_TRAINING,
        gloss.JAPANESE_GLOSS_VECTORS,
        gloss_scores.GLOSS_SCORES,
        finder.FINDER_TRAINING,
    ]


def all_jobs(workspace: Workspace) -> dict[str, Job]:
    return {job.name: job for job in (*default_jobs(workspace), *_on_request())}


def job_named(workspace: Workspace, name: str) -> Job:
    usual = {job.name: job for job in (*default_jobs(workspace), ROBERTA, *ENCODERS.values())}
    known = usual if name in usual else all_jobs(workspace)
    if name in known:
        return known[name]
    if name == OWN_MODEL.name:
        raise UserError("own learns from a corpus of yours. Give one: relata build --corpus PATH")
    raise UserError(f"There is no job {quoted(name)}. Choose from {listed(list(known), 'and')}.")


def jobs_named(workspace: Workspace, names: Sequence[str], retrain: bool) -> list[Job]:
    """With no names, all that the pages need. Training comes first, since the rest use its model."""
    usual = default_jobs(workspace)
    jobs = [job_named(workspace, name) for name in names] or usual
    training = [job for job in jobs if job not in usual]
    if retrain and not training:
        training = [job_named(workspace, NLRA.weights)]
    return [*training, *jobs]


def prepare(workspace: Workspace, model: Model, *more: str) -> None:
    """Run what the model needs, and any other jobs named."""
    ensure(workspace, *(job_named(workspace, name) for name in (*model.jobs, *more)))


def has_encoder(workspace: Workspace, model: Model) -> bool:
    """Downloads it if that is allowed and possible. A page waits for the download."""
    if workspace.runs_jobs:
        sources.fetch_if_possible(model.download)
    elif not model.is_downloaded and not workspace.is_public:
        ensure(workspace, ENCODERS[model.download])
    return model.is_downloaded
