"""Jobs for the Clusters page: each domain's pairs, their purity, their patterns and their maps."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import polars as pl
from relata.core.pairs.baselines import Pair
from relata.core.pairs.domains import MAIN_RELATIONS, mean_purity, purities, read_bless, wordnet_domains
from relata.core.progress import Progress
from relata.core.projection import Method, project
from relata.db import schema
from relata.db.pairs import read_domain
from relata.precompute.fetching import VECTORS, WORDNET
from relata.precompute.runner import Job, Output
from relata.resources import sources
from relata.resources.datasets import looked_up
from relata.resources.models.pair_weights import PairWeights
from relata.resources.models.pairs import PairModel
from relata.resources.models.registry import CONCAT, FUSED_PAIRS, NLRA, default_pair_model
from relata.resources.vectors import english_vectors
from relata.resources.wordnets import english_wordnet
from relata.resources.workspace import Workspace

_STORED_PATTERNS = 10


def _pairs(table: pl.DataFrame) -> list[Pair]:
    return table.select("a", "b").rows()


def _main(table: pl.DataFrame) -> pl.DataFrame:
    return table.filter(pl.col("relation").is_in(MAIN_RELATIONS))


def mapped_ahead(workspace: Workspace) -> dict[str, PairModel]:
    """Any other model's maps are made when they are asked for."""
    return {model.name: model for model in (default_pair_model(workspace), FUSED_PAIRS, NLRA, CONCAT)}


def looked_up_domains(listed: pl.DataFrame) -> pl.DataFrame:
    known = [(domain, *pair, relation) for domain, a, b, relation in listed.iter_rows() if (pair := looked_up((a, b)))]
    return pl.DataFrame(known, listed.schema, orient="row").with_row_index("position")


def _domains(workspace: Workspace, _: Path) -> Output:
    from_bless = sources.is_fetched("bless")
    listed = read_bless(sources.fetch("bless")) if from_bless else wordnet_domains(english_wordnet(), english_vectors())
    table = looked_up_domains(listed)
    scores = {name: purities(table, partial(model.embed, workspace)) for name, model in mapped_ahead(workspace).items()}
    default = default_pair_model(workspace).load(workspace)
    summary = {
        "source": "BLESS" if from_bless else "WordNet",
        "corpus": default.corpus,
        "pairs": len(table),
        "unknown_pairs": len(listed) - len(table),
        "relations": list(dict.fromkeys([*MAIN_RELATIONS, *table["relation"]])),
        "domains": {domain: {model: scores[model][domain] for model in scores} for domain in scores[CONCAT.name]},
        "purity": {model: mean_purity(by_domain) for model, by_domain in scores.items()},
    }
    patterns = pattern_rows(default, list(dict.fromkeys(_pairs(table))))
    rows = table.select("domain", "position", "a", "b", "relation").iter_rows()
    return Output(summary, {schema.domain_pair: rows, schema.predicted_pattern: patterns})


DOMAINS = Job(
    "clusters",
    "Domains and their predicted patterns",
    _domains,
    needs=lambda _: (VECTORS,) if sources.is_fetched("bless") else (VECTORS, WORDNET),
    inputs=lambda w: {name: model.identity(w) for name, model in mapped_ahead(w).items()},
    optional=("bless",),
)


def _project(method: Method, workspace: Workspace, _: Path) -> Output:
    rows = []
    for domain in Progress(workspace.summary_of(DOMAINS.name)["domains"], desc=f"Running {method}"):
        main = _main(read_domain(workspace.engine, DOMAINS.name, domain))
        for name, model in mapped_ahead(workspace).items():
            points = project(model.embed(workspace, _pairs(main)), method).tolist()
            rows += [(domain, name, position, *point) for position, point in zip(main["position"], points, strict=True)]
    return Output(rows={schema.projection: rows})


PROJECTIONS: dict[Method, Job] = {
    "t-SNE": Job("tsne", "t-SNE maps", partial(_project, "t-SNE"), (DOMAINS,)),
    "UMAP": Job("umap", "UMAP maps", partial(_project, "UMAP"), (DOMAINS,)),
}


def pattern_rows(weights: PairWeights, pairs: Sequence[Pair]) -> list[tuple[str, str, int, str, float]]:
    predictions = weights.ranker.predict(pairs, _STORED_PATTERNS)
    return [
        (*pair, rank, found.pattern.template, found.score)
        for pair, ranked in zip(pairs, predictions, strict=True)
        for rank, found in enumerate(ranked)
    ]
