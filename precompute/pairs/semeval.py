"""SemEval-2012 Task 2 for every pair model, and the tables that its page and command show."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from core.pairs.baselines import Embedder, Pair
from core.pairs.semeval import Relation, evaluate, read_baseline, read_relations, similarity_scores
from precompute import sources
from precompute.corpus import CORPUS, corpus_name
from precompute.english import VECTORS
from precompute.jobs import Job, Output, is_current, summary_of
from precompute.pairs.library import looked_up
from precompute.pairs.models import LIVE, LRA_MODEL, OWN, ROBERTA, embedder, model_names, trained_model, trained_models
from precompute.recorded import published, recorded
from precompute.workspace import Workspace

SOURCE = "semeval2012"

_SEEN_BY = "nlra"

Run = dict[str, Any]  # what `core.pairs.semeval.evaluate` returns, with `model`, `corpus` and `training`

_read = cache(read_relations)


def relations() -> list[Relation]:
    return _read(sources.fetch(SOURCE))


def _known_pairs() -> dict[Pair, Pair]:
    return {raw: pair for r in relations() for raw in r.paradigms + r.pairs if (pair := looked_up(raw))}


def seen_pairs(workspace: Workspace, relation: Relation) -> np.ndarray:
    """Which of the relation's pairs are linked in the corpus that `nlra` learned from."""
    return trained_model(workspace, _SEEN_BY).seen.contains([looked_up(pair) or pair for pair in relation.pairs])


def _scores(embed: Embedder) -> list[np.ndarray]:
    known = _known_pairs()
    rows = zip(known, embed(list(known.values())), strict=True)
    embeddings = {pair: row for pair, row in rows if not np.isnan(row[0])}
    return [similarity_scores(relation, embeddings) for relation in relations()]


def score_embedder(embed: Embedder) -> Run:
    """Of a model that is not in any workspace, so with no pair counted as seen."""
    return evaluate(relations(), _scores(embed), [np.zeros(len(relation.pairs), bool) for relation in relations()])


def _evaluated(workspace: Workspace, runs: Sequence[tuple[dict[str, str], list[np.ndarray]]]) -> Output:
    pairs = [looked_up(pair) or pair for relation in relations() for pair in relation.pairs]
    ends = np.cumsum([len(relation.pairs) for relation in relations()])
    seen = np.split(trained_model(workspace, _SEEN_BY).seen.contains(pairs), ends[:-1])
    common = {"seen_in": trained_model(workspace, _SEEN_BY).corpus}
    return Output({"runs": [about | common | evaluate(relations(), scores, seen) for about, scores in runs]})


def _about(workspace: Workspace, model: str) -> dict[str, str]:
    if not model.startswith(("nlra", "fused", OWN)):
        return {"model": model, "corpus": "", "training": ""}
    trained = trained_model(workspace, model)
    budget = trained.card["settings"]["schedule"]["seconds"]
    return {"model": model, "corpus": trained.corpus, "training": f"{budget / 60:g} min" if budget else ""}


def _score_models(workspace: Workspace, _: Path) -> Output:
    if not sources.is_fetched(SOURCE):
        return Output({"runs": []})
    runs = [
        (_about(workspace, m), _scores(embedder(workspace, m)))
        for m in model_names(workspace)
        if m not in (LIVE, LRA_MODEL)
    ]
    for name in ("PMI", "Random"):
        runs.append((_about(workspace, name), [read_baseline(sources.fetch(SOURCE), name, r) for r in relations()]))
    return _evaluated(workspace, runs)


def _score_live(workspace: Workspace, _: Path) -> Output:
    if not sources.is_fetched(SOURCE):
        return Output({"runs": []})
    return _evaluated(workspace, [(_about(workspace, LIVE), _scores(embedder(workspace, LIVE)))])


def _score_lra(workspace: Workspace, _: Path) -> Output:
    """As in the thesis, LRA is fitted to the task's own pairs."""
    from core.pairs.lra import Lra
    from precompute.pairs.lra import scan_corpus

    if not sources.is_fetched(SOURCE):
        return Output({"runs": []})
    pairs = sorted(set(_known_pairs().values()))
    counts = scan_corpus(workspace, pairs)
    about = {"model": "lra", "corpus": corpus_name(workspace), "training": ""}
    return _evaluated(workspace, [(about, _scores(partial(Lra.fit(counts, len(pairs)).embed, counts)))])


def _models(workspace: Workspace) -> dict[str, str]:
    return {name: model.card["sha256"] for name, model in trained_models(workspace).items()}


SEMEVAL = Job("semeval", "SemEval scores", _score_models, (VECTORS,), _models, optional=(SOURCE,))
SEMEVAL_LRA = Job("semeval-lra", "SemEval scores for LRA", _score_lra, (VECTORS, CORPUS), _models, optional=(SOURCE,))
SEMEVAL_LIVE = Job("semeval-lm", "SemEval scores for fused-lm", _score_live, (ROBERTA,), _models, optional=(SOURCE,))
SLOW_MODELS = {LIVE: SEMEVAL_LIVE, LRA_MODEL: SEMEVAL_LRA}  # scored apart from the others


def workspace_runs(workspace: Workspace) -> list[Run]:
    finished = (job for job in (SEMEVAL, *SLOW_MODELS.values()) if is_current(workspace, job))
    return [run for job in finished for run in summary_of(workspace, job)["runs"]]


def recorded_runs() -> list[Run]:
    return recorded("semeval")["runs"]


def run_label(run: Run) -> str:
    return f"{run['model']} ({run['training']})" if run["training"] else run["model"]


def overview(runs: Sequence[Run]) -> pl.DataFrame:
    figures = published("semeval")["thesis"] | published("semeval")["task"]
    rows = [
        {
            "model": run_label(run),
            "spearman": run["spearman"]["mean"],
            "spearman_low": run["spearman"]["interval"][0],
            "spearman_high": run["spearman"]["interval"][1],
            "maxdiff": run["maxdiff"]["mean"],
            "maxdiff_low": run["maxdiff"]["interval"][0],
            "maxdiff_high": run["maxdiff"]["interval"][1],
            **{name: run[name] for name in ("dev", "seen", "unseen", "missing", "corpus")},
            "published_spearman": None if run["training"] else figures.get(run["model"], {}).get("spearman"),
        }
        for run in runs
    ]
    return pl.DataFrame(rows).sort("spearman", descending=True)


def readable_overview(runs: Sequence[Run]) -> pl.DataFrame:
    """`overview`, with each interval written beside its mean."""
    table = overview(runs)

    def with_interval(name: str, style: str) -> pl.Series:
        rows = table.select(name, f"{name}_low", f"{name}_high").iter_rows()
        return pl.Series([f"{mean:{style}} ({low:{style}} to {high:{style}})" for mean, low, high in rows])

    return table.select(
        "model",
        with_interval("spearman", ".3f").alias("Spearman"),
        pl.col("published_spearman").alias("published"),
        with_interval("maxdiff", ".1%").alias("MaxDiff accuracy"),
        "dev",
        "seen",
        "unseen",
        pl.col("missing").alias("no vector"),
        "corpus",
    )


def published_overview() -> pl.DataFrame:
    figures = published("semeval")
    settings = {"thesis": figures["setting"], "task": "The task's own report (Jurgens et al. 2012)"}
    rows = [
        {"model": model, "spearman": scores["spearman"], "maxdiff": scores.get("maxdiff"), "setting": setting}
        for part, setting in settings.items()
        for model, scores in figures[part].items()
    ]
    return pl.DataFrame(rows).sort("spearman", descending=True)


def by_category(runs: Sequence[Run]) -> pl.DataFrame:
    """Table 3.2: our models, then the thesis's."""
    figures = published("semeval")
    ours = {run_label(run): [run["categories"].get(name) for name in figures["categories"]] for run in runs}
    theirs = {f"{model} (published)": scores["categories"] for model, scores in figures["thesis"].items()}
    return pl.DataFrame({"category": figures["categories"]} | ours | theirs)


def by_relation(runs: Sequence[Run]) -> pl.DataFrame:
    about = [
        {"id": r.id, "category": r.category, "relation": r.name, "split": "dev" if r.is_dev else "test"}
        for r in relations()
    ]
    return pl.DataFrame(about).with_columns(
        pl.Series(run_label(run), [run["relations"][r.id]["spearman"] for r in relations()]) for run in runs
    )


def by_pair(workspace: Workspace, relation: Relation, runs: Sequence[Run]) -> pl.DataFrame:
    """Table 3.3. A model's score is null where it has no vector for the pair."""
    table = pl.DataFrame(relation.pairs, ["a", "b"], orient="row")
    scores = (pl.Series(run_label(run), run["relations"][relation.id]["scores"], pl.Float64) for run in runs)
    return table.with_columns(
        pl.Series("human", relation.ratings), *scores, seen=pl.Series(seen_pairs(workspace, relation))
    )
