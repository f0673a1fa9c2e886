"""Jobs that train and score the definition generators."""

from precompute.definitions.generator_scores import GENERATOR_SCORES, SCORE_JOBS
from precompute.definitions.generator_training import GENERATOR_TRAINING
from precompute.jobs import Job

GENERATOR_JOBS: tuple[Job, ...] = (*GENERATOR_TRAINING.values(), *SCORE_JOBS.values(), GENERATOR_SCORES)
