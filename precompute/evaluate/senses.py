"""Scores the sense vectors on JWSAN-1400 and SCWS."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from relata.core.lang import ENGLISH, JAPANESE
from relata.core.senses.benchmarks import score_jwsan, score_scws
from relata.precompute.runner import Job, Output
from relata.precompute.senses import senses_job
from relata.resources import sources
from relata.resources.brought import surface_of
from relata.resources.languages import BUILT_IN
from relata.resources.models.registry import sense_model
from relata.resources.models.senses import SenseModel
from relata.resources.workspace import Workspace


def _jwsan(workspace: Workspace, model: SenseModel, folder: Path) -> list[dict[str, Any]]:
    return score_jwsan(model.load(workspace), folder)


def _scws(workspace: Workspace, model: SenseModel, folder: Path) -> list[dict[str, Any]]:
    space = model.load(workspace)
    in_context = partial(model.context_model(workspace).vector, space)
    return score_scws(space, surface_of(workspace, model.lang), in_context, folder)


def _job(lang: str, scorer: Callable[[Workspace, SenseModel, Path], list[dict[str, Any]]]) -> Job:
    source = BUILT_IN[lang].ratings

    def run(workspace: Workspace, _: Path) -> Output:
        if not sources.is_fetched(source):
            return Output({"runs": []})
        return Output({"runs": scorer(workspace, sense_model(workspace, lang), sources.fetch(source))})

    return Job(f"sense-scores-{lang}", f"Sense scores ({lang})", run, (senses_job(lang),), optional=(source,))


SENSE_SCORES = {JAPANESE.code: _job(JAPANESE.code, _jwsan), ENGLISH.code: _job(ENGLISH.code, _scws)}
