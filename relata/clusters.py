"""Maps of word pairs: those of a domain, or a user's own."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl

from relata.core.errors import UserError, check_choice
from relata.core.io.tables import Table
from relata.core.lang import language
from relata.core.lookup import split_pairs
from relata.core.pairs.baselines import Pair
from relata.core.pairs.domains import MAIN_RELATIONS, purity
from relata.core.projection import Method, place, project
from relata.core.relations.names import FAMILIES
from relata.core.unfit import is_unfit
from relata.db.pairs import read_domain, read_predicted_patterns, read_projection
from relata.labelling import label_table, labelled_pairs_of
from relata.naming import pair_finder
from relata.precompute.catalogue import prepare
from relata.precompute.clusters import DOMAINS, PROJECTIONS, mapped_ahead, pattern_rows
from relata.precompute.runner import is_current
from relata.resources.datasets import model_labelled_pairs
from relata.resources.loaded import loaded
from relata.resources.models.pairs import PairModel
from relata.resources.models.registry import CONCAT, default_pair_model
from relata.resources.workspace import Workspace

MOST_MAPPED_PAIRS = 5000
MOST_MAPPED_LABELS = len(FAMILIES)
MAP_METHODS = tuple(PROJECTIONS)


def _pairs(table: pl.DataFrame) -> list[Pair]:
    return table.select("a", "b").rows()


@dataclass(frozen=True, eq=False)
class ClusterMap:
    model: PairModel
    points: pl.DataFrame  # a, b, relation, x, y
    purity: float | None
    _workspace: Workspace

    @cached_property
    def _embeddings(self) -> np.ndarray:
        return self.model.embed(self._workspace, _pairs(self.points)).astype(np.float16)

    def only(self, relations: Collection[str]) -> Self:
        """The same map with the other pairs taken off."""
        if set(self.points["relation"]) <= set(relations):
            return self
        points = self.points.filter(pl.col("relation").is_in(list(relations)))
        return replace(self, points=points, purity=purity(points, self.model.embed(self._workspace, _pairs(points))))

    def look_up(self, typed: str) -> tuple[Pair, list[str]]:
        """A pair written as "owl : wing", with notes."""
        finder = pair_finder(self._workspace, self.model.load(self._workspace).vectors)
        return finder.look_up(*split_pairs(typed, most=1)[0])

    def place(self, pair: Pair) -> np.ndarray:
        return place(self.model.embed(self._workspace, [pair])[0], self._embeddings, self.points["x", "y"].to_numpy())

    def shared_patterns(self, pairs: Sequence[Pair], top: int = 10) -> pl.DataFrame:
        """Patterns by the share of `pairs` that have them among their ten best."""
        workspace, distinct = self._workspace, list(set(pairs))
        predicted = read_predicted_patterns(workspace.engine, DOMAINS.name, distinct)
        is_stored = self.model.predictor_name == default_pair_model(workspace).name and is_current(workspace, DOMAINS)
        if not is_stored or predicted.select("a", "b").n_unique() < len(distinct):
            rows = pattern_rows(self.model.load(workspace), distinct)
            predicted = pl.DataFrame(rows, ["a", "b", "rank", "template", "score"], orient="row")
        written = pl.col("template").str.replace_all(" ", language(self.model.lang).gap)
        shared = predicted.group_by(pattern=written).agg(
            share=pl.struct("a", "b").n_unique() / len(distinct), score=pl.col("score").sum() / len(distinct)
        )
        return shared.sort("share", "score", descending=True).head(top)


def _mapped(workspace: Workspace, table: pl.DataFrame, model: PairModel, method: Method) -> ClusterMap:
    """A map made on the spot, of columns a, b and relation."""
    embeddings = model.embed(workspace, _pairs(table))
    points = table.hstack(pl.DataFrame(project(embeddings, method).astype(float), ["x", "y"], orient="row"))
    return ClusterMap(model, points, purity(table, embeddings), workspace)


@loaded(megabytes=3)
def _domain_map(
    workspace: Workspace, domain: str, model: PairModel, method: Method, relations: frozenset[str], _version: Path
) -> ClusterMap:
    table = read_domain(workspace.engine, DOMAINS.name, domain).filter(pl.col("relation").is_in(list(relations)))
    table = table.filter(pl.Series([not any(map(is_unfit, pair)) for pair in _pairs(table)], dtype=pl.Boolean))
    if not (relations <= set(MAIN_RELATIONS) and model.name in mapped_ahead(workspace)):
        return _mapped(workspace, table.drop("position"), model, method)
    stored = read_projection(workspace.engine, PROJECTIONS[method].name, domain, model.name)
    table = table.join(stored, on="position", maintain_order="left")
    if relations == set(MAIN_RELATIONS):  # as in the table of every domain
        score = workspace.summary_of(DOMAINS.name)["domains"][domain][model.name]
    else:
        score = purity(table, model.embed(workspace, _pairs(table)))
    return ClusterMap(model, table.drop("position"), score, workspace)


def opening_domain(domains: list[str]) -> str:
    return "bird" if "bird" in domains else domains[0]


def domain_maps(
    workspace: Workspace, domain: str | None, model: PairModel, method: Method, relations: Sequence[str]
) -> list[ClusterMap]:
    """By the model, and by the word vectors alone."""
    prepare(workspace, model, PROJECTIONS[method].name)
    domains = list(workspace.summary_of(DOMAINS.name)["domains"])
    domain = check_choice("domain", domain or opening_domain(domains), domains)
    version = workspace.folder_of(PROJECTIONS[method].name)
    return [_domain_map(workspace, domain, each, method, frozenset(relations), version) for each in (model, CONCAT)]


def _baseline(model: PairModel) -> PairModel:
    return replace(CONCAT, weights=model.weights, lang=model.lang)


@loaded(megabytes=5)
def _named_map(workspace: Workspace, model: PairModel, method: Method, _version: str) -> ClusterMap:
    vectors = model.load(workspace).vectors
    table = model_labelled_pairs("test", model.lang).with_columns(pl.col("a", "b").str.to_lowercase())
    return _mapped(workspace, table.filter(pl.Series(map(vectors.covers, _pairs(table)))), model, method)


def named_maps(workspace: Workspace, model: PairModel, method: Method) -> list[ClusterMap]:
    """The same of the model-labelled test pairs, which have every relation that Relata names."""
    prepare(workspace, model)
    return [_named_map(workspace, each, method, each.identity(workspace)) for each in (model, _baseline(model))]


def own_maps(
    workspace: Workspace, table: Table, model: PairModel, method: Method
) -> tuple[list[ClusterMap], pl.DataFrame]:
    """The same of a user's pairs, with each row that was left out and its reason. Unlabelled ones are named."""
    if len(table.rows) > MOST_MAPPED_PAIRS:
        raise UserError(f"{table.name} has {len(table.rows):,} pairs. A map takes at most {MOST_MAPPED_PAIRS:,}.")
    prepare(workspace, model)
    vectors, labels = model.load(workspace).vectors, table.cells("label")
    if not any(labels):
        labels = label_table(workspace, table, None, []).items["relation"].fill_null("").to_list()
    pairs, left_out = labelled_pairs_of(table, vectors, labels, MOST_MAPPED_LABELS, repeats=False)
    return [_mapped(workspace, pairs, each, method) for each in (model, _baseline(model))], left_out
