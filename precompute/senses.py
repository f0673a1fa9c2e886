"""For each language, the jobs that make its sense vectors and its network for placing new words."""

from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from relata.core.lang import language
from relata.core.senses.autoextend import AutoExtendConfig
from relata.precompute.fetching import VECTORS, WORDNET, WORDNETS
from relata.precompute.runner import Job, Output
from relata.resources.brought import resources_of
from relata.resources.models.registry import AUTOEXTEND
from relata.resources.models.senses import SENTENCE_ENCODER
from relata.resources.workspace import Workspace


def _fit(lang: str, workspace: Workspace, folder: Path) -> Output:
    from relata.precompute.train.senses import fit_senses

    return fit_senses(lang, workspace, folder)


def _learn(lang: str, workspace: Workspace, folder: Path) -> Output:
    from relata.precompute.train.senses import learn_placing

    return learn_placing(lang, workspace, folder)


def wordnet_jobs(lang: str) -> tuple[Job, ...]:
    return tuple(dict.fromkeys([VECTORS, WORDNET, WORDNETS.get(lang, WORDNET)]))


def senses_job(lang: str) -> Job:
    def inputs(workspace: Workspace) -> object:
        return resources_of(workspace, lang), asdict(AutoExtendConfig())

    [name] = replace(AUTOEXTEND, lang=lang).jobs
    optional = (SENTENCE_ENCODER,) if language(lang).leans_on_english else ()
    return Job(name, f"Sense vectors ({lang})", partial(_fit, lang), wordnet_jobs(lang), inputs, optional, version=2)


def placing_job(lang: str) -> Job:
    name, inputs = replace(AUTOEXTEND, lang=lang).placing_job, partial(resources_of, lang=lang)
    return Job(name, f"Placing new words ({lang})", partial(_learn, lang), wordnet_jobs(lang), inputs)
