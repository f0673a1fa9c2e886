"""Jobs that train and score the definition generators."""

from precompute.jobs import Job

GENERATOR_JOBS: tuple[Job, ...] = ()
