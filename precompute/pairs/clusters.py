"""Relation clusters by domain: their pairs, purity, maps and shared patterns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
import polars as pl

from core.pairs.baselines import Pair
from core.pairs.domains import MAIN_RELATIONS, purity, read_bless, wordnet_domains
from core.progress import Progress
from core.projection import Method, place, project
from db import schema
from db.pairs import read_domain, read_predicted_patterns, read_projection
from precompute import sources
from precompute.english import VECTORS, english_vectors
from precompute.jobs import Job, Output, folder_of, summary_of
from precompute.models import model_identity
from precompute.pairs.library import looked_up
from precompute.pairs.models import DEFAULT_MODEL, embedder, trained_model
from precompute.pairs.training import NLRA
from precompute.wordnets import WORDNET, wordnet
from precompute.workspace import Workspace

COMPARED_MODELS = (DEFAULT_MODEL, "concat")

_STORED_PATTERNS = 10


def _pairs(table: pl.DataFrame) -> list[Pair]:
    return table.select("a", "b").rows()


def _main(table: pl.DataFrame) -> pl.DataFrame:
    return table.filter(pl.col("relation").is_in(MAIN_RELATIONS))


def _domains(workspace: Workspace, _: Path) -> Output:
    from_bless = sources.is_fetched("bless")
    listed = read_bless(sources.fetch("bless")) if from_bless else wordnet_domains(wordnet("en"), english_vectors())
    known = [(domain, *pair, relation) for domain, a, b, relation in listed.iter_rows() if (pair := looked_up((a, b)))]
    table = pl.DataFrame(known, listed.schema, orient="row").with_row_index("position")
    purities = {
        domain: {model: purity(main, embedder(workspace, model)(_pairs(main))) for model in COMPARED_MODELS}
        for (domain,), main in _main(table).sort("domain", "position").group_by("domain", maintain_order=True)
    }
    pairs = list(dict.fromkeys(_pairs(table)))
    predictions = trained_model(workspace).ranker.predict(pairs, _STORED_PATTERNS)
    summary = {
        "source": "BLESS" if from_bless else "WordNet",
        "corpus": trained_model(workspace).corpus,
        "pairs": len(table),
        "unknown_pairs": len(listed) - len(table),
        "relations": list(dict.fromkeys([*MAIN_RELATIONS, *table["relation"]])),
        "domains": purities,
        "purity": {
            model: pl.Series([scores[model] for scores in purities.values()], dtype=pl.Float64).mean()
            for model in COMPARED_MODELS
        },
    }
    patterns = (
        (*pair, rank, found.pattern.template, found.score)
        for pair, ranked in zip(pairs, predictions, strict=True)
        for rank, found in enumerate(ranked)
    )
    rows = table.select("domain", "position", "a", "b", "relation").iter_rows()
    return Output(summary, {schema.domain_pair: rows, schema.predicted_pattern: patterns})


DOMAINS = Job(
    "clusters",
    "Domains and their predicted patterns",
    _domains,
    needs=lambda _: (VECTORS,) if sources.is_fetched("bless") else (VECTORS, WORDNET),
    inputs=lambda workspace: model_identity(workspace, NLRA),
    optional=("bless",),
)


def _project(method: Method, workspace: Workspace, _: Path) -> Output:
    rows = []
    for domain in Progress(summary_of(workspace, DOMAINS)["domains"], desc=f"Running {method}"):
        main = _main(read_domain(workspace.engine, DOMAINS.name, domain))
        for model in COMPARED_MODELS:
            points = project(embedder(workspace, model)(_pairs(main)), method).tolist()
            rows += [
                (domain, model, position, *point) for position, point in zip(main["position"], points, strict=True)
            ]
    return Output(rows={schema.projection: rows})


PROJECTIONS: dict[Method, Job] = {
    "t-SNE": Job("tsne", "t-SNE maps", partial(_project, "t-SNE"), (DOMAINS,)),
    "UMAP": Job("umap", "UMAP maps", partial(_project, "UMAP"), (DOMAINS,)),
}


@dataclass(frozen=True, eq=False)
class ClusterMap:
    model: str
    points: pl.DataFrame  # a, b, relation, x, y
    embeddings: np.ndarray
    purity: float | None

    def place(self, workspace: Workspace, pair: Pair) -> np.ndarray:
        return place(
            embedder(workspace, self.model)([pair])[0], self.embeddings, self.points.select("x", "y").to_numpy()
        )


def cluster_map(workspace: Workspace, domain: str, model: str, method: Method, relations: Sequence[str]) -> ClusterMap:
    return _cluster_map(
        workspace, domain, model, method, frozenset(relations), folder_of(workspace, PROJECTIONS[method])
    )


@lru_cache(maxsize=48)
def _cluster_map(
    workspace: Workspace, domain: str, model: str, method: Method, relations: frozenset[str], _version: Path
) -> ClusterMap:
    table = read_domain(workspace.engine, DOMAINS.name, domain).filter(pl.col("relation").is_in(list(relations)))
    embeddings = embedder(workspace, model)(_pairs(table))
    if relations <= set(MAIN_RELATIONS):
        stored = read_projection(workspace.engine, PROJECTIONS[method].name, domain, model)
        table = table.join(stored, on="position", maintain_order="left")
    else:
        table = table.hstack(pl.DataFrame(project(embeddings, method), ["x", "y"], orient="row"))
    return ClusterMap(model, table.drop("position"), embeddings, purity(table, embeddings))


def shared_patterns(workspace: Workspace, pairs: Sequence[Pair], top: int = 10) -> pl.DataFrame:
    """Patterns by the share of `pairs` that have them among their ten best."""
    distinct = list(set(pairs))
    predicted = read_predicted_patterns(workspace.engine, DOMAINS.name, distinct)
    shared = predicted.group_by(pattern="template").agg(
        share=pl.struct("a", "b").n_unique() / len(distinct), score=pl.col("score").sum() / len(distinct)
    )
    return shared.sort("share", "score", descending=True).head(top)
