"""SemEval-2012 Task 2: its files, and its two measures."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from relata.core.pairs.baselines import Pair
from relata.core.statistics import bootstrap, spearman
from relata.core.vectors import unit

UNANSWERED = ("", "")
_FEWEST_TO_RANK = 5


@dataclass(frozen=True, eq=False)
class RatedRelation:
    id: str  # such as "1a"
    category: str
    name: str
    definition: str
    is_dev: bool
    paradigms: list[Pair]
    pairs: list[Pair]
    ratings: np.ndarray
    questions: np.ndarray  # (answers, 6) positions in `pairs`: four choices, then least, then most

    def spearman(self, scores: np.ndarray) -> float:
        return spearman(self.ratings, scores)

    def maxdiff(self, scores: np.ndarray) -> float:
        """The share of questions on which `scores` pick a most, and a least, that people picked most often."""
        choices, question = np.unique(self.questions[:, :4], axis=0, return_inverse=True)
        credit = []
        for column, sign in ((4, -1), (5, 1)):
            votes = np.zeros(choices.shape)
            np.add.at(votes, question, self.questions[:, :4] == self.questions[:, [column]])
            signed = sign * scores[choices]
            picked = signed == signed.max(axis=1, keepdims=True)
            # Tied scores earn what a random pick among them would.
            credit.append((picked & (votes == votes.max(axis=1, keepdims=True))).sum(axis=1) / picked.sum(axis=1))
        return float(np.mean(credit))


def _pair(text: str) -> Pair:
    a, _, b = text.strip().strip('"').lower().partition(":")
    return a.strip(), b.strip()


def _lines(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]


def read_ratings(path: Path) -> Mapping[Pair, float]:
    return {_pair(pair): float(rating) for rating, pair in (line.split(maxsplit=1) for line in _lines(path))}


def read_relations(folder: Path) -> list[RatedRelation]:
    package = folder / "Complete-Data-Package"
    relations = []
    for described, shown in zip(
        _lines(package / "subcategories-definitions.txt"), _lines(package / "subcategories-paradigms.txt"), strict=True
    ):
        number, letter, category, name, definition = (field.strip() for field in described.split(",", 4))
        relation = number + letter
        [gold] = folder.glob(f"Gold-Ratings/*/GoldRatings-{relation}.txt")
        split, ratings = gold.parent.name, read_ratings(gold)
        position = {pair: place for place, pair in enumerate(ratings)} | {UNANSWERED: -1}
        answers = _lines(package / split / "Phase2Answers" / f"Phase2Answers-{relation}.txt")
        relations.append(
            RatedRelation(
                relation,
                category.title(),
                name,
                definition,
                split == "Training",
                [_pair(pair) for pair in re.findall(r"\w+: ?\w+", shown.split(",", 4)[4])],
                list(ratings),
                np.array(list(ratings.values())),
                np.array([[position[_pair(pair)] for pair in line.split("\t")[:6]] for line in answers]),
            )
        )
    return relations


def read_baseline(folder: Path, name: str, relation: RatedRelation) -> np.ndarray:
    """The scores that the task's own PMI or Random baseline gave. NaN for a dev relation."""
    if relation.is_dev:
        return np.full(len(relation.pairs), np.nan)
    [file] = folder.glob(f"Baselines/{name}/Testing/*-{relation.id}.txt")
    ratings = read_ratings(file)
    return np.array([ratings[pair] for pair in relation.pairs])


def similarity_scores(relation: RatedRelation, embeddings: Mapping[Pair, np.ndarray]) -> np.ndarray:
    """Each pair's mean cosine to the relation's paradigms (§3.5.1). NaN for a pair without a vector."""
    paradigms = [embeddings[pair] for pair in relation.paradigms if pair in embeddings]
    if not paradigms:
        return np.full(len(relation.pairs), np.nan)
    centre = unit(np.array(paradigms)).mean(axis=0)
    return np.array([unit(embeddings[pair]) @ centre if pair in embeddings else np.nan for pair in relation.pairs])


def _mean(values: Sequence[float]) -> dict[str, Any]:
    array = np.array(values)
    return bootstrap(lambda rows: [array[rows].mean()], len(array))[0]


def evaluate(
    relations: Sequence[RatedRelation], scores: Sequence[np.ndarray], seen: Sequence[np.ndarray]
) -> dict[str, Any]:
    """Means over the test relations. As in the thesis, a pair without a vector scores 0."""
    rows: list[dict[str, Any]] = []
    by_seen = defaultdict(list)
    for relation, raw, is_seen in zip(relations, scores, seen, strict=True):
        filled = np.nan_to_num(raw)
        kept = [None if np.isnan(score) else round(float(score), 3) for score in raw]
        rows.append(
            {
                "id": relation.id,
                "spearman": relation.spearman(filled),
                "maxdiff": relation.maxdiff(filled),
                "scores": kept,
            }
        )
        for name, part in (("seen", is_seen), ("unseen", ~is_seen)):
            if not relation.is_dev and part.sum() >= _FEWEST_TO_RANK:
                by_seen[name].append(spearman(relation.ratings[part], filled[part]))
    test = [(relation, row) for relation, row in zip(relations, rows, strict=True) if not relation.is_dev]
    dev = [row for relation, row in zip(relations, rows, strict=True) if relation.is_dev and any(row["scores"])]
    return {
        "spearman": _mean([row["spearman"] for _, row in test]),
        "maxdiff": _mean([row["maxdiff"] for _, row in test]),
        "dev": float(np.mean([row["spearman"] for row in dev])) if dev else None,
        "seen": float(np.mean(by_seen["seen"])) if by_seen["seen"] else None,
        "unseen": float(np.mean(by_seen["unseen"])) if by_seen["unseen"] else None,
        "missing": sum(row["scores"].count(None) for _, row in test),
        "pairs": sum(len(row["scores"]) for _, row in test),
        "categories": {
            category: float(np.mean([row["spearman"] for relation, row in test if relation.category == category]))
            for category in dict.fromkeys(relation.category for relation, _ in test)
        },
        "relations": {row.pop("id"): row for row in rows},
    }
