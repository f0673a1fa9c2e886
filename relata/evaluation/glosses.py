"""The gloss model beside AutoExtend, and the reverse dictionary."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from relata.core.lang import ENGLISH, JAPANESE, language_name
from relata.core.progress import Progress
from relata.core.statistics import bootstrap
from relata.evaluation.base import Benchmark
from relata.precompute.evaluate.gloss_scores import GLOSS_SCORES
from relata.precompute.runner import is_current
from relata.reading import reverse_dictionary
from relata.resources.datasets import descriptions
from relata.resources.models.registry import AUTOEXTEND, CPAE, GLOSS
from relata.resources.recorded import recorded
from relata.resources.vectors import vectors_for_pairs
from relata.scores import Origin, Score

_FIRST = "the first sense"
_IN_CONTEXT = {"accuracy": GLOSS.name, "autoextend_accuracy": AUTOEXTEND.name, "first_sense_accuracy": _FIRST}
_GIVEN_POS = {"accuracy_given_pos": GLOSS.name, "first_sense_accuracy_given_pos": _FIRST}


@dataclass(frozen=True, eq=False)
class Glosses(Benchmark):
    title = "the gloss model beside AutoExtend"
    across = "model"

    def _rows(self, found: dict[str, Any]) -> Iterator[tuple[str, str, float]]:
        for lang, shares in found["context"].items():
            for names, more in ((_IN_CONTEXT, ""), (_GIVEN_POS, ", given its part of speech")):
                task = f"The sense in a sentence{more} ({language_name(lang)})"
                yield from ((task, model, shares[key]) for key, model in names.items() if key in shares)
        english = found["context"][ENGLISH.code]
        yield "Neighbours nearest their own sense, its links withheld", GLOSS.name, english["separation"]
        yield "The same, its links known", GLOSS.name, english["separation_with_links"]
        yield "The same, its links known", AUTOEXTEND.name, found["autoextend_separation"]
        for run, model in zip(found["scws"], ("word vectors", GLOSS.name), strict=False):
            yield "SCWS, Spearman", model, run["mean"]

    def scores(self) -> list[Score]:
        origin: Origin = "measured" if is_current(self.workspace, GLOSS_SCORES) else "recorded"
        found = (self.workspace.summary_of if origin == "measured" else recorded)(GLOSS_SCORES.name)
        return [Score(task, model, "score", value, origin) for task, model, value in self._rows(found)]

    def details(self, model: str | None) -> dict[str, Any]:
        return {}


@dataclass(frozen=True, eq=False)
class ReverseDictionary(Benchmark):
    title = "the share of model-written descriptions whose word is found, with 95% intervals"

    def _scored(self, lang: str, model: str) -> Iterator[Score]:
        lemmas, found = vectors_for_pairs(lang).lemmas, []
        for text, words in Progress(descriptions("test", lang), desc=f"Describing words to {model}"):
            right = {*words, *(lemmas.get(word, word) for word in words)}
            listed = [word.lower() for word in reverse_dictionary(self.workspace, text, model, 10).items["label"]]
            found.append((listed[0] in right, not right.isdisjoint(listed)))
        hits = np.array(found)
        shares = bootstrap(lambda rows: hits[rows].mean(axis=0).tolist(), len(hits))
        for measure, share in zip(("first", "in the top ten"), shares, strict=True):
            yield Score.of(language_name(lang), model, measure, share, items=len(hits))

    @cached_property
    def _scores(self) -> list[Score]:
        asked = (ENGLISH.code, GLOSS.name), (ENGLISH.code, CPAE.name), (JAPANESE.code, GLOSS.name)
        return [score for lang, model in asked for score in self._scored(lang, model)]

    def scores(self) -> list[Score]:
        return self._scores

    def details(self, model: str | None) -> dict[str, Any]:
        return {}
