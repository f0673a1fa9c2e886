"""Relation classification on K&H+N, BLESS, ROOT09 and EVALution."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from relata.core.errors import UserError, check_choice
from relata.core.relations.datasets import DATASETS, common_label
from relata.core.relations.lexnet import LEXNETS
from relata.evaluation.base import Benchmark, Evaluation, questions_of
from relata.evaluation.entrants import Entrant
from relata.precompute.evaluate.relations import F1_MEASURES, FUSED_CLASSIFIERS, FUSED_MODELS, LEXNET, SPLITS, Summary
from relata.precompute.runner import build, is_current
from relata.resources.datasets import SPLIT_SOURCES, relation_dataset
from relata.resources.models.registry import CLASSIFIER
from relata.resources.recorded import published, recorded
from relata.scores import Origin, Score, f1_score_row


def _joined(summary: Summary, fused: dict[str, Summary]) -> Summary:
    def models(name: str) -> dict[str, Any]:
        return summary["datasets"][name]["models"] | {
            model: runs[name] for model, runs in fused.items() if name in runs
        }

    return summary | {"datasets": {name: d | {"models": models(name)} for name, d in summary["datasets"].items()}}


def _published(split: str, measure: str) -> dict[str, dict[str, float]]:
    figures = published("relations")
    return {
        model: dict(zip(figures["datasets"], scores, strict=True))
        for model, scores in figures.get(split, {}).get(measure, {}).items()
    }


def _overview(split: str, summary: Summary) -> pl.DataFrame:
    """A row for each data set and model, with means over the seeds."""
    rows = [
        {"dataset": name, "model": model}
        | {measure: None if None in scores[measure] else float(np.mean(scores[measure])) for measure in F1_MEASURES}
        | {
            "f1_deviation": float(np.std(scores["f1"], ddof=1)),
            "published_f1": _published(split, "f1").get(model, {}).get(name),
        }
        for name, results in summary["datasets"].items()
        for model, scores in results["models"].items()
    ]
    return pl.DataFrame(rows)


def coverage(split: str, summary: Summary) -> pl.DataFrame:
    """Table 3.6."""
    figures = published("relations")
    theirs = dict(zip(figures["datasets"], figures.get(split, {}).get("coverage", []), strict=False))
    return pl.DataFrame(
        {
            "dataset": name,
            **results["sizes"],
            "with a path": results["with_path"],
            "share": results["with_path"] / sum(results["sizes"].values()),
            "published share": theirs.get(name),
            "unknown word": results["unknown"],
        }
        for name, results in summary["datasets"].items()
    )


def f1_scores(split: str, summary: Summary, origin: Origin, measure: str = "f1") -> list[Score]:
    """Tables 3.9 and 3.10: our models' means over the seeds, then the published figures."""
    scores = [
        Score(name, model, "weighted F1", float(np.mean(seeds)), origin, deviation=float(np.std(seeds, ddof=1)))
        for name, results in summary["datasets"].items()
        for model, found in results["models"].items()
        if None not in (seeds := found[measure])
    ]
    for model, figures in _published(split, measure).items():
        scores += [Score(name, model, "weighted F1", figure, "published") for name, figure in figures.items()]
    return scores


def _with_product(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.concatenate([a, b, a * b])


def _probed(data: pl.DataFrame, answers: Sequence[np.ndarray | None]) -> np.ndarray:
    """The test pairs' labels, from a logistic regression on the training pairs' vectors."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import scale

    blank = np.zeros_like(next(answer for answer in answers if answer is not None))
    vectors = scale(np.array([blank if answer is None else answer for answer in answers], float))
    is_training, is_test = ((data["part"] == part).to_numpy() for part in ("train", "test"))
    probe = LogisticRegression(alpha=10, max_iter=500).fit(vectors[is_training], data["label"].to_numpy()[is_training])
    return probe.predict(vectors[is_test])


@dataclass(frozen=True, eq=False)
class RelationSets(Benchmark):
    title = "weighted F1, ± over three seeds or with a 95% interval"
    across = "dataset"

    split: str | None = None
    measure: bool = False  # whether to train on this workspace's corpus too

    @property
    def splits(self) -> dict[str, str]:
        names = [check_choice("split", self.split, SPLITS)] if self.split else SPLITS
        return {name: SPLITS[name] for name in names}

    def source_of(self, split: str) -> str:
        return SPLIT_SOURCES[split]

    def setting_of(self, split: str) -> str | None:
        """Of the published figures."""
        return published("relations").get(split, {}).get("setting")

    def model_named(self, name: str) -> str:
        return check_choice("model", name, [*LEXNETS, *FUSED_MODELS])

    def run(self, model: str | None = None) -> None:
        if self.measure:
            build(self.workspace, [LEXNET[split] for split in self.splits])

    def summaries(self, split: str) -> dict[Origin, Summary]:
        """Our recorded run, and this workspace's if it has made one."""
        readers: dict[Origin, Callable[[str], Summary]] = {"recorded": recorded}
        if is_current(self.workspace, LEXNET[split]):
            readers["measured"] = self.workspace.summary_of
        fused = FUSED_CLASSIFIERS if split == "full" else {}
        return {
            origin: _joined(read(LEXNET[split].name), {model: read(job.name) for model, job in fused.items()})
            for origin, read in readers.items()
        }

    def general(self) -> dict[str, Any]:
        """The namer's scores on words that were kept out of training, and under `labelled` on its test pairs."""
        scores = CLASSIFIER.card(self.workspace)["scores"]
        return scores["test"] | {"labelled": scores["labelled"]["test"]}

    def scores(self) -> list[Score]:
        scores = [
            replace(
                score,
                model=f"{score.model} ({title.lower()})",
                setting=self.setting_of(split) or "" if score.origin == "published" else summary["corpus"],
            )
            for split, title in self.splits.items()
            for origin, summary in self.summaries(split).items()
            for score in f1_scores(split, summary, origin)
        ]
        return list(dict.fromkeys(scores))

    def evaluate(self, model: str | Entrant | None = None) -> Evaluation:
        found, general = super().evaluate(model), self.general()
        note = (
            f"The general classifier names {general['labelled']['relation']:.1%} of its model-labelled test pairs "
            f"rightly. On words kept out of training, without WordNet: macro F1 {general['macro_f1']:.3f}."
        )
        return replace(found, notes=[*found.notes, note])

    def details(self, model: str | None) -> dict[str, Any]:
        runs = [
            {
                "split": split,
                "origin": origin,
                "corpus": summary["corpus"],
                "scores": [row for row in _overview(split, summary).to_dicts() if model in (None, row["model"])],
                "coverage": coverage(split, summary).to_dicts(),
            }
            for split in self.splits
            for origin, summary in self.summaries(split).items()
        ]
        return {"runs": runs, "general": self.general()}

    def predicted_pairs(self, split: str, summary: Summary, name: str, model: str) -> pl.DataFrame:
        """The test pairs, with the first seed's predictions. Needs the data set."""
        results = summary["datasets"][name]
        predicted = pl.Series([results["classes"][int(digit)] for digit in results["models"][model]["predicted"]])
        pairs = relation_dataset(split, name).filter(part="test")
        if len(pairs) != len(predicted):
            raise UserError(f"This copy of {name} has {len(pairs):,} test pairs, and the run had {len(predicted):,}.")
        return pairs.select("a", "b", "label", predicted=predicted)

    def questions(self) -> pl.DataFrame:
        """Of the split chosen, or else the full one. Labels are needed for the test pairs alone."""
        return questions_of(
            {name: relation_dataset(next(iter(self.splits)), name)["a", "b"].rows() for name in DATASETS}
        )

    def judge(self, entrant: Entrant) -> list[Score]:
        """From labels, or from vectors. Our best model's first seed is given the same interval."""
        split, questions, scores = next(iter(self.splits)), self.questions(), []
        summary, answers = (
            self.summaries(split)["recorded"],
            entrant.answers(questions, ["text", "vectors"], _with_product),
        )
        for name in DATASETS:
            data, own = (
                relation_dataset(split, name),
                [answers[row] for row in (questions["dataset"] == name).arg_true()],
            )
            gold, tested = (
                data.filter(part="test")["label"].to_numpy(),
                [own[row] for row in (data["part"] == "test").arg_true()],
            )
            if not (answered := [answer for answer in tested if answer is not None]):
                continue
            has_labels = isinstance(answered[0], str)
            predicted = np.array([common_label(label or "") for label in tested]) if has_labels else _probed(data, own)
            scores.append(
                f1_score_row(name, entrant.name, gold, predicted, origin="yours", unknown=len(gold) - len(answered))
            )
            results = summary["datasets"][name]
            if results["sizes"]["test"] == len(gold):
                best = max(results["models"], key=lambda model: np.mean(results["models"][model]["dev_f1"]))
                ours = self.predicted_pairs(split, summary, name, best)["predicted"].to_numpy()
                scores.append(
                    f1_score_row(name, "our best on dev, first seed", gold, ours, origin="recorded", setting=best)
                )
        return scores
