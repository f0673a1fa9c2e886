"""Scores every pair model on SemEval-2012 Task 2."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from relata.core.lang import ENGLISH
from relata.core.pairs.baselines import Embedder
from relata.core.pairs.semeval import RatedRelation, evaluate, read_baseline, similarity_scores
from relata.precompute.corpus import CORPUS
from relata.precompute.fetching import ROBERTA, VECTORS
from relata.precompute.runner import Job, Output
from relata.resources import sources
from relata.resources.datasets import SEMEVAL_SOURCE, looked_up, semeval_relations
from relata.resources.models.pairs import PairModel
from relata.resources.models.registry import NLRA, offered
from relata.resources.workspace import Workspace

Run = dict[str, Any]  # what `core.pairs.semeval.evaluate` returns, with `model`, `corpus` and `training`


def likeness_scores(embed: Embedder) -> list[np.ndarray]:
    """For each relation, how like its examples each pair is, to a model that reads our English vectors."""
    relations = semeval_relations()
    known = {raw: pair for r in relations for raw in r.paradigms + r.pairs if (pair := looked_up(raw))}
    rows = zip(known, embed(list(known.values())), strict=True)
    embeddings = {pair: row for pair, row in rows if not np.isnan(row[0])}
    return [similarity_scores(relation, embeddings) for relation in relations]


def seen_pairs(workspace: Workspace, relations: Sequence[RatedRelation]) -> list[np.ndarray]:
    """Which of each relation's pairs are linked in the corpus that `nlra` learned from."""
    pairs = [looked_up(pair) or pair for relation in relations for pair in relation.pairs]
    ends = np.cumsum([len(relation.pairs) for relation in relations])
    return np.split(NLRA.load(workspace).seen.contains(pairs), ends[:-1])


def evaluate_scores(scores: list[np.ndarray]) -> Run:
    """Of a model that is not in any workspace, so with no pair counted as seen."""
    return evaluate(semeval_relations(), scores, [np.zeros(len(part), bool) for part in scores])


def _about(workspace: Workspace, model: PairModel) -> dict[str, str]:
    corpus = model.corpus(workspace)
    budget = model.card(workspace)["settings"]["schedule"]["seconds"] if corpus and not model.is_sparse else None
    return {"model": model.name, "corpus": corpus, "training": f"{budget / 60:g} min" if budget else ""}


def _score(job: str, baselines: Sequence[str], workspace: Workspace, _: Path) -> Output:
    if not sources.is_fetched(SEMEVAL_SOURCE):
        return Output({"runs": []})
    relations, folder = semeval_relations(), sources.fetch(SEMEVAL_SOURCE)
    runs = [
        (_about(workspace, model), likeness_scores(partial(model.embed_benchmark, workspace)))
        for model in offered(workspace, PairModel, ENGLISH.code)
        if model.scored_by == job
    ]
    for name in baselines:
        runs.append(
            ({"model": name, "corpus": "", "training": ""}, [read_baseline(folder, name, r) for r in relations])
        )
    seen, seen_in = seen_pairs(workspace, relations), {"seen_in": NLRA.corpus(workspace)}
    return Output({"runs": [about | seen_in | evaluate(relations, scores, seen) for about, scores in runs]})


def _identities(workspace: Workspace) -> dict[str, str]:
    return {model.name: model.identity(workspace) for model in offered(workspace, PairModel) if model.predicts_patterns}


def _job(name: str, title: str, needs: Sequence[Job], baselines: Sequence[str] = ()) -> Job:
    return Job(name, title, partial(_score, name, baselines), needs, _identities, optional=(SEMEVAL_SOURCE,))


SEMEVAL = _job("semeval", "SemEval scores", [VECTORS], baselines=["PMI", "Random"])
SEMEVAL_LM = _job("semeval-lm", "SemEval scores for fused-lm", [ROBERTA])
SEMEVAL_LRA = _job("semeval-lra", "SemEval scores for LRA", [VECTORS, CORPUS])
