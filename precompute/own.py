"""The job for `own`: the best shipped model of a language, adapted to the user's corpus."""

from dataclasses import asdict
from pathlib import Path

from relata.core.pairs.recipes import ADAPTATION
from relata.precompute.counts import OWN_TRIPLES
from relata.precompute.runner import Job, Output
from relata.resources.cache import digest
from relata.resources.cards import shipped_hash
from relata.resources.corpora import corpus_language
from relata.resources.models.registry import OWN, best_shipped
from relata.resources.workspace import Workspace

# What release 0.1.0 made `own` from. It left that out of the job's hash, and its models need not be trained again.
_FIRST_RELEASE = ("c99ddc273b596b32", "4caf7f8acf6cc0d3")


def _base(workspace: Workspace) -> str:
    return best_shipped(corpus_language(workspace)).weights


def _adapt(workspace: Workspace, folder: Path) -> Output:
    from relata.precompute.train.own import adapt_model

    return adapt_model(_base(workspace), workspace, folder)


def _inputs(workspace: Workspace) -> str | None:
    made_from = digest([shipped_hash(_base(workspace)), asdict(ADAPTATION)])
    return None if made_from in _FIRST_RELEASE else made_from


OWN_MODEL = Job(OWN.name, "A pair model adapted to your corpus", _adapt, (OWN_TRIPLES,), _inputs)
