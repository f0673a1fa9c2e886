"""The pairs that a new pair is compared with: the benchmarks', and the corpus's strongest."""

from functools import lru_cache
from pathlib import Path

import numpy as np
import polars as pl

from core.lookup import find
from core.pairs.baselines import Pair
from core.pairs.domains import read_bless
from core.pairs.semeval import read_relations
from core.vectors import top_k, unit
from db import schema
from db.vectors import read_vectors, vector_rows
from precompute import sources
from precompute.english import VECTORS, english_vectors
from precompute.jobs import Job, Output, folder_of
from precompute.models import model_identity
from precompute.pairs.models import DEFAULT_MODEL, embedder, trained_folders, trained_model
from precompute.pairs.training import NLRA
from precompute.workspace import Workspace


def looked_up(pair: Pair) -> Pair | None:
    """A benchmark's pair as a user typing it would get it, or None if a word has no vector."""
    a, b = (find(english_vectors(), word) for word in pair)
    return (a, b) if a and b else None


def _origins(workspace: Workspace) -> dict[Pair, str]:
    named = []
    if sources.is_fetched("bless"):
        bless = read_bless(sources.fetch("bless")).filter(pl.col("relation") != "unrelated")
        named += [((a, b), f"BLESS: {relation}") for _, a, b, relation in bless.iter_rows()]
    if sources.is_fetched("semeval2012"):
        for relation in read_relations(sources.fetch("semeval2012")):
            rated = zip(relation.pairs, relation.ratings, strict=True)
            named += [(pair, f"SemEval: {relation.name}" if rating > 0 else "SemEval") for pair, rating in rated]
    origins = dict.fromkeys(trained_model(workspace).strongest_pairs(), "corpus")
    return origins | {pair: origin for raw, origin in named if (pair := looked_up(raw)) and pair[0] != pair[1]}


def _embed(workspace: Workspace, _: Path) -> Output:
    origins = _origins(workspace)
    labels = ["\t".join((*pair, origin)) for pair, origin in origins.items()]
    rows = vector_rows(DEFAULT_MODEL, labels, embedder(workspace)(list(origins)))
    return Output({"pairs": len(origins)}, {schema.vector: rows})


LIBRARY = Job(
    "pairs", "Pair vectors", _embed, (VECTORS,), lambda w: model_identity(w, NLRA), optional=("bless", "semeval2012")
)


def _stored(workspace: Workspace) -> tuple[list[list[str]], np.ndarray]:
    labels, matrix = read_vectors(workspace.engine, LIBRARY.name, DEFAULT_MODEL)
    return [label.split("\t") for label in labels], matrix


def library_pairs(workspace: Workspace) -> list[Pair]:
    return [(a, b) for a, b, _ in _stored(workspace)[0]]


@lru_cache(maxsize=3)
def _space(workspace: Workspace, model: str, *_versions: object) -> tuple[pl.DataFrame, np.ndarray]:
    entries, matrix = _stored(workspace)
    if model == "lra":
        from precompute.pairs.lra import LRA

        labels, matrix = read_vectors(workspace.engine, LRA.name, model)
        origins = {f"{a}\t{b}": origin for a, b, origin in entries}
        entries = [[*label.split("\t"), origins[label]] for label in labels]
    elif model != DEFAULT_MODEL:
        matrix = embedder(workspace, model)([(a, b) for a, b, _ in entries])
    return pl.DataFrame(entries, dict.fromkeys(("a", "b", "origin"), pl.String), orient="row"), unit(matrix)


def similar_pairs(workspace: Workspace, pair: Pair, model: str, top: int) -> pl.DataFrame | None:
    """The nearest pairs that share no word with this one, or None if the model has no vector for it."""
    queries = unit(embedder(workspace, model)([pair, pair[::-1]]))
    if np.isnan(queries).any():
        return None
    versions = [folder_of(workspace, LIBRARY), trained_folders(workspace).get(model)]
    if model == "lra":
        from precompute.pairs.lra import LRA

        versions.append(folder_of(workspace, LRA))
    entries, matrix = _space(workspace, model, *versions)
    # Matching the reversed query is matching the reversed pair, so one order of each is enough.
    forward, backward = (matrix @ query for query in queries) if len(entries) else np.zeros((2, 0))
    shares_a_word = (entries["a"].is_in(pair) | entries["b"].is_in(pair)).to_numpy()
    scores = np.where(shares_a_word, -np.inf, np.maximum(forward, backward))
    best = top_k(scores, 2 * top)
    turned = pl.Series(backward[best] > forward[best])
    nearest = entries[best].select(
        a=pl.when(turned).then("b").otherwise("a"),
        b=pl.when(turned).then("a").otherwise("b"),
        score=pl.Series(scores[best], dtype=pl.Float64),
        origin=pl.when(turned & pl.col("origin").str.contains(":"))
        .then(pl.col("origin") + ", reversed")
        .otherwise("origin"),
    )
    return nearest.filter(pl.concat_list("a", "b").list.sort().list.join("\t").is_first_distinct()).head(top)
