"""Relation clusters by domain: their pairs, purity, maps and shared patterns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from pathlib import Path

import numpy as np
import polars as pl

from core.pairs.baselines import Embedder, Pair, concat
from core.pairs.domains import MAIN_RELATIONS, mean_purity, purities, purity, read_bless, wordnet_domains
from core.progress import Progress
from core.projection import Method, place, project
from db import schema
from db.pairs import read_domain, read_predicted_patterns, read_projection
from precompute import sources
from precompute.english import VECTORS, english_vectors
from precompute.jobs import Job, Output, folder_of, summary_of
from precompute.pairs.library import looked_up
from precompute.pairs.models import default_model, embedder, pattern_model, trained_model
from precompute.wordnets import WORDNET, wordnet
from precompute.workspace import Workspace

BASELINE = "concat"

_STORED_PATTERNS = 10


def _pairs(table: pl.DataFrame) -> list[Pair]:
    return table.select("a", "b").rows()


def _main(table: pl.DataFrame) -> pl.DataFrame:
    return table.filter(pl.col("relation").is_in(MAIN_RELATIONS))


def stored_models(workspace: Workspace) -> list[str]:
    """Those whose maps are made ahead. Any other's is made when it is asked for."""
    return list(dict.fromkeys([default_model(workspace), "fused", "nlra", BASELINE]))


def looked_up_domains(listed: pl.DataFrame) -> pl.DataFrame:
    known = [(domain, *pair, relation) for domain, a, b, relation in listed.iter_rows() if (pair := looked_up((a, b)))]
    return pl.DataFrame(known, listed.schema, orient="row").with_row_index("position")


def _domains(workspace: Workspace, _: Path) -> Output:
    from_bless = sources.is_fetched("bless")
    listed = read_bless(sources.fetch("bless")) if from_bless else wordnet_domains(wordnet("en"), english_vectors())
    table = looked_up_domains(listed)
    scores = {model: purities(table, embedder(workspace, model)) for model in stored_models(workspace)}
    summary = {
        "source": "BLESS" if from_bless else "WordNet",
        "corpus": trained_model(workspace).corpus,
        "pairs": len(table),
        "unknown_pairs": len(listed) - len(table),
        "relations": list(dict.fromkeys([*MAIN_RELATIONS, *table["relation"]])),
        "domains": {domain: {model: scores[model][domain] for model in scores} for domain in scores[BASELINE]},
        "purity": {model: mean_purity(by_domain) for model, by_domain in scores.items()},
    }
    patterns = _predicted(workspace, None, list(dict.fromkeys(_pairs(table))))
    rows = table.select("domain", "position", "a", "b", "relation").iter_rows()
    return Output(summary, {schema.domain_pair: rows, schema.predicted_pattern: patterns})


DOMAINS = Job(
    "clusters",
    "Domains and their predicted patterns",
    _domains,
    needs=lambda _: (VECTORS,) if sources.is_fetched("bless") else (VECTORS, WORDNET),
    inputs=lambda w: {name: trained_model(w, name).card["sha256"] for name in stored_models(w)},
    optional=("bless",),
)


def _project(method: Method, workspace: Workspace, _: Path) -> Output:
    rows = []
    for domain in Progress(summary_of(workspace, DOMAINS)["domains"], desc=f"Running {method}"):
        main = _main(read_domain(workspace.engine, DOMAINS.name, domain))
        for model in stored_models(workspace):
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
    embed: Embedder
    points: pl.DataFrame  # a, b, relation, x, y
    purity: float | None

    @cached_property
    def embeddings(self) -> np.ndarray:
        return self.embed(_pairs(self.points)).astype(np.float16)

    def place(self, pair: Pair) -> np.ndarray:
        return place(self.embed([pair])[0], self.embeddings, self.points.select("x", "y").to_numpy())


def cluster_map(workspace: Workspace, domain: str, model: str, method: Method, relations: Sequence[str]) -> ClusterMap:
    return _cluster_map(
        workspace, domain, model, method, frozenset(relations), folder_of(workspace, PROJECTIONS[method])
    )


@lru_cache(maxsize=48)
def _cluster_map(
    workspace: Workspace, domain: str, model: str, method: Method, relations: frozenset[str], _version: Path
) -> ClusterMap:
    table = read_domain(workspace.engine, DOMAINS.name, domain).filter(pl.col("relation").is_in(list(relations)))
    if not (relations <= set(MAIN_RELATIONS) and model in stored_models(workspace)):
        return mapped(table.drop("position"), model, embedder(workspace, model), method)
    stored = read_projection(workspace.engine, PROJECTIONS[method].name, domain, model)
    table, embed = table.join(stored, on="position", maintain_order="left"), embedder(workspace, model)
    is_whole = relations == set(MAIN_RELATIONS)
    score = (
        summary_of(workspace, DOMAINS)["domains"][domain][model] if is_whole else purity(table, embed(_pairs(table)))
    )
    return ClusterMap(model, embed, table.drop("position"), score)


def mapped(table: pl.DataFrame, model: str, embed: Embedder, method: Method) -> ClusterMap:
    """A map made on the spot, of columns a, b and relation."""
    embeddings = embed(_pairs(table))
    points = table.hstack(pl.DataFrame(project(embeddings, method), ["x", "y"], orient="row"))
    return ClusterMap(model, embed, points, purity(table, embeddings))


def own_maps(workspace: Workspace, table: pl.DataFrame, model: str, method: Method) -> list[ClusterMap]:
    """Of a user's pairs, by the model and by its word vectors alone."""
    baseline = partial(concat, trained_model(workspace, model).vectors)
    return [mapped(table, model, embedder(workspace, model), method), mapped(table, BASELINE, baseline, method)]


def _predicted(
    workspace: Workspace, model: str | None, pairs: Sequence[Pair]
) -> list[tuple[str, str, int, str, float]]:
    predictions = trained_model(workspace, model).ranker.predict(pairs, _STORED_PATTERNS)
    return [
        (*pair, rank, found.pattern.template, found.score)
        for pair, ranked in zip(pairs, predictions, strict=True)
        for rank, found in enumerate(ranked)
    ]


def shared_patterns(workspace: Workspace, pairs: Sequence[Pair], model: str, top: int = 10) -> pl.DataFrame:
    """Patterns by the share of `pairs` that have them among their ten best."""
    distinct = list(set(pairs))
    predicted = read_predicted_patterns(workspace.engine, DOMAINS.name, distinct)
    if pattern_model(model) != default_model(workspace) or predicted.select("a", "b").n_unique() < len(distinct):
        predicted = pl.DataFrame(
            _predicted(workspace, model, distinct), ["a", "b", "rank", "template", "score"], orient="row"
        )
    shared = predicted.group_by(pattern="template").agg(
        share=pl.struct("a", "b").n_unique() / len(distinct), score=pl.col("score").sum() / len(distinct)
    )
    return shared.sort("share", "score", descending=True).head(top)
