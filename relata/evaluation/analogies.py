"""First answers to analogies, beside 3CosAdd on the same vectors."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NoReturn

import numpy as np

from relata.analogies import complete
from relata.core.errors import UserError, check_choice
from relata.core.lang import ENGLISH
from relata.core.lookup import look_up
from relata.core.pairs.search import three_cos_add
from relata.core.progress import Progress
from relata.core.statistics import bootstrap
from relata.evaluation.base import Benchmark
from relata.resources.datasets import Analogy, google_analogies, model_labelled_pairs
from relata.resources.models.registry import best_shipped
from relata.scores import Score

BASELINE = "3CosAdd"

_MODEL = best_shipped(ENGLISH.code)
_OF_EACH_KIND = 15  # a search takes about a tenth of a second
_WITHOUT_ONE_ANSWER = ("associated", "unrelated")


def labelled_analogies(part: str) -> dict[str, list[Analogy]]:
    """Each model-labelled pair is asked for, with another of its relation as the example."""
    pairs = defaultdict(list)
    for a, b, relation in model_labelled_pairs(part).iter_rows():
        pairs[relation].append((a.lower(), b.lower()))
    return {
        relation: [(*found[row - len(found) // 2], *pair) for row, pair in enumerate(found)]
        for relation, found in pairs.items()
        if relation not in _WITHOUT_ONE_ANSWER
    }


def sampled(by_kind: dict[str, list[Analogy]]) -> list[Analogy]:
    rng = np.random.default_rng(0)
    return [found[row] for found in by_kind.values() for row in rng.permutation(len(found))[:_OF_EACH_KIND]]


@dataclass(frozen=True, eq=False)
class Analogies(Benchmark):
    title = "the share of analogies whose first answer is the listed one"
    across = "model"
    source_names = ("analogies",)

    def fetch(self) -> list[str]:
        return ["Google's analogies could not be downloaded, so they are left out."] if super().fetch() else []

    def model_named(self, name: str) -> str:
        return check_choice("model", name, [_MODEL.name, BASELINE])

    def are_right(self, question: Analogy) -> tuple[bool, bool]:
        """Our first answer, and the baseline's. A word without a vector makes both wrong."""
        weights, (*given, wanted) = _MODEL.load(self.workspace), question
        with suppress(UserError):
            ours = complete(self.workspace, [f'"{word}"' for word in given], _MODEL, 1).items["label"][0]
            a, b, c = (look_up(weights.vectors, word, lemmatise=False).text for word in given)
            return ours == wanted, three_cos_add(weights.vectors, (a, b), c) == wanted
        return False, False

    @cached_property
    def _scores(self) -> list[Score]:
        asked = {"Model-labelled test pairs": labelled_analogies("test")}
        asked |= {"Google's analogies": google_analogies()} if self.is_at_hand else {}
        return [score for name, by_kind in asked.items() for score in self._scored(name, sampled(by_kind))]

    def _scored(self, name: str, questions: list[Analogy]) -> list[Score]:
        right = np.array([self.are_right(question) for question in Progress(questions, desc=name)])
        found = bootstrap(lambda rows: right[rows].mean(axis=0).tolist(), len(right))
        return [
            Score.of(name, model, "accuracy", share, items=len(right))
            for model, share in zip((_MODEL.name, BASELINE), found, strict=True)
        ]

    def scores(self) -> list[Score]:
        return self._scores

    def details(self, model: str | None) -> dict[str, Any]:
        return {"questions_of_each_kind": _OF_EACH_KIND}

    def questions(self) -> NoReturn:
        raise UserError("This benchmark searches Relata's own vocabulary, so it cannot score another model.")
