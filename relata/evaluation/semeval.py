"""SemEval-2012 Task 2: ranking pairs by how typical they are of a relation."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from relata.core.lang import ENGLISH
from relata.core.pairs.baselines import Pair
from relata.core.pairs.semeval import RatedRelation, similarity_scores
from relata.evaluation.base import Benchmark, questions_of
from relata.evaluation.entrants import Entrant
from relata.inputs import FilePath
from relata.precompute.evaluate.semeval import SEMEVAL, SEMEVAL_LM, SEMEVAL_LRA, Run, evaluate_scores, seen_pairs
from relata.precompute.fetching import VECTORS
from relata.precompute.runner import ensure, is_current
from relata.resources.datasets import SEMEVAL_SOURCE, semeval_relations
from relata.resources.models.pairs import PairModel
from relata.resources.models.registry import choose, offered
from relata.resources.recorded import published, recorded
from relata.scores import Origin, Score

_DATASET = "SemEval-2012"
_JOBS = {job.name: job for job in (SEMEVAL, SEMEVAL_LM, SEMEVAL_LRA)}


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


def spearman_on(run: Run, relation: RatedRelation) -> float | None:
    """None where the model scored none of its pairs."""
    found = run["relations"][relation.id]
    return found["spearman"] if any(score is not None for score in found["scores"]) else None


def by_relation(runs: Sequence[Run]) -> pl.DataFrame:
    about = [
        {"id": r.id, "category": r.category, "relation": r.name, "split": "dev" if r.is_dev else "test"}
        for r in semeval_relations()
    ]
    return pl.DataFrame(about).with_columns(
        pl.Series(run_label(run), [spearman_on(run, r) for r in semeval_relations()], pl.Float64) for run in runs
    )


def scores_of(runs: Sequence[Run], origin: Origin) -> list[Score]:
    scores = []
    for run in sorted(runs, key=lambda run: -run["spearman"]["mean"]):
        about: dict[str, Any] = {
            "origin": origin,
            "items": run["pairs"],
            "unknown": run["missing"],
            "setting": run["corpus"],
        }
        scores.append(Score.of(_DATASET, run_label(run), "Spearman", run["spearman"], **about))
        scores.append(Score.of(_DATASET, run_label(run), "MaxDiff accuracy", run["maxdiff"], style=".1%", **about))
        parts = (part for part in ("dev", "seen", "unseen") if run[part] is not None)
        scores += [Score(_DATASET, run_label(run), part, run[part], origin) for part in parts]
    return scores


@dataclass(frozen=True, eq=False)
class SemEval(Benchmark):
    title = "means over the 69 test relations, with 95% intervals"
    source_names = (SEMEVAL_SOURCE,)

    file: FilePath | None = None

    @property
    def setting(self) -> str:
        """Of the thesis's figures."""
        return published("semeval")["setting"]

    def _ours(self) -> dict[str, PairModel]:
        return {model.name: model for model in offered(self.workspace, PairModel, ENGLISH.code)}

    def model_named(self, name: str) -> str:
        is_recorded = any(run["model"] == name for run in self.runs("recorded"))
        return name if is_recorded else choose(self.workspace, PairModel, name, ENGLISH.code).name

    def run(self, model: str | None = None) -> None:
        if self.is_at_hand:
            ours = self._ours().get(model or "")
            ensure(self.workspace, _JOBS[ours.scored_by] if ours else SEMEVAL)

    def runs(self, origin: Origin) -> list[Run]:
        if origin == "recorded":
            return recorded("semeval")["runs"]
        finished = (name for name, job in _JOBS.items() if is_current(self.workspace, job))
        return [run for name in finished for run in self.workspace.summary_of(name)["runs"]]

    def scores(self) -> list[Score]:
        scores = scores_of(self.runs("measured"), "measured") + scores_of(self.runs("recorded"), "recorded")
        for model, spearman, maxdiff, setting in published_overview().iter_rows():
            scores.append(Score(_DATASET, model, "Spearman", spearman, "published", setting=setting))
            if maxdiff:
                scores.append(Score(_DATASET, model, "MaxDiff accuracy", maxdiff, "published", style=".1%"))
        return scores

    def details(self, model: str | None) -> dict[str, Any]:
        def rows(origin: Origin) -> list[dict[str, Any]]:
            runs = [run for run in self.runs(origin) if model in (None, run["model"])]
            return overview(runs).to_dicts() if runs else []

        return {
            "measured": rows("measured"),
            "recorded": rows("recorded"),
            "published": published_overview().to_dicts(),
        }

    def relations(self) -> list[RatedRelation]:
        return semeval_relations()

    def by_pair(self, relation: RatedRelation, runs: Sequence[Run]) -> pl.DataFrame:
        """Table 3.3. A model's score is null where it has no vector for the pair."""
        ensure(self.workspace, VECTORS)
        table, [seen] = pl.DataFrame(relation.pairs, ["a", "b"], orient="row"), seen_pairs(self.workspace, [relation])
        scores = (pl.Series(run_label(run), run["relations"][relation.id]["scores"], pl.Float64) for run in runs)
        return table.with_columns(pl.Series("human", relation.ratings), *scores, seen=pl.Series(seen))

    def questions(self) -> pl.DataFrame:
        return questions_of({relation.id: relation.paradigms + relation.pairs for relation in self.relations()})

    def judge(self, entrant: Entrant) -> list[Score]:
        """From a vector for each pair, or a score for each pair in each relation."""
        questions, by_relation = self.questions(), defaultdict[str, dict[Pair, Any]](dict)
        answers = entrant.answers(questions, ["vectors", "numbers"])
        for (relation, a, b), answer in zip(questions.iter_rows(), answers, strict=True):
            if answer is not None:
                by_relation[relation][a, b] = answer
        if any(np.ndim(answer) for answer in answers):
            scores = [similarity_scores(relation, by_relation[relation.id]) for relation in self.relations()]
        else:
            scores = [np.array([by_relation[r.id].get(pair, np.nan) for pair in r.pairs]) for r in self.relations()]
        about = {"model": entrant.name, "corpus": "", "training": "", "unseen": None}
        return scores_of([evaluate_scores(scores) | about], "yours")
