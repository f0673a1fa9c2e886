"""Definition generation: Noraset's test words, without and in context."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import polars as pl

from relata.core.definitions.scoring import DefinitionTest
from relata.evaluation.base import Benchmark, questions_of
from relata.evaluation.entrants import Entrant
from relata.inputs import FilePath
from relata.precompute.evaluate.definitions import GENERATOR_SCORES, IN_CONTEXT, PLAIN, SCORE_JOBS, tests_of
from relata.precompute.fetching import VECTORS, WORDNET
from relata.precompute.runner import ensure, is_current
from relata.resources.datasets import definition_data
from relata.resources.models.generators import GeneratorModel
from relata.resources.models.registry import choose
from relata.resources.recorded import published, recorded
from relata.scores import Origin, Score

TEST_SETS = (PLAIN, IN_CONTEXT)
_PLAIN_MEASURES = {
    "perplexity": "Perplexity",
    "shuffled_bleu": "BLEU, shuffled",
    "rouge_l": "ROUGE-L",
    "length": "Tokens",
}


def _scores(run: Mapping[str, Any], origin: Origin) -> Iterator[Score]:
    test, model = run["benchmark"], f"Always “{run['text']}”" if "text" in run else run["model"]
    yield Score.of(
        test, model, "BLEU", run["bleu"], origin=origin, items=run["items"], unknown=run["empty"], style=".1f"
    )
    if "gain" in run:
        yield Score.of(test, model, "Effect of L_rel", run["gain"], origin=origin, style="+.1f")
    for key, measure in _PLAIN_MEASURES.items():
        if key in run:
            yield Score(test, model, measure, run[key], origin, style=".1f")


@dataclass(frozen=True, eq=False)
class DefinitionWriting(Benchmark):
    title = "Noraset's test words, with 95% intervals"
    source_names = ("noraset", "semcor")
    is_slow = True

    file: FilePath | None = None

    @property
    def setting(self) -> str:
        """Of the published figures."""
        return published("definitions")["setting"]

    def model_named(self, name: str) -> str:
        return choose(self.workspace, GeneratorModel, name).name

    def run(self, model: str | None = None) -> None:
        if self.is_at_hand:
            ensure(self.workspace, SCORE_JOBS[model] if model else GENERATOR_SCORES)

    def _runs(self, origin: Origin) -> list[dict[str, Any]]:
        if origin == "recorded":
            return recorded("definitions")["runs"]
        jobs = [GENERATOR_SCORES] if is_current(self.workspace, GENERATOR_SCORES) else SCORE_JOBS.values()
        finished = (job for job in jobs if is_current(self.workspace, job))
        return [run for job in finished for run in self.workspace.summary_of(job.name)["runs"]]

    def scores(self) -> list[Score]:
        origins: tuple[Origin, ...] = ("measured", "recorded")
        scores = [score for origin in origins for run in self._runs(origin) for score in _scores(run, origin)]
        for model, row in published("definitions")["thesis"].items():
            for measure in ("BLEU", "Perplexity"):
                scores.append(Score(row["data"], model, measure, row[measure.lower()], "published", style=".1f"))
        return scores

    def details(self, model: str | None) -> dict[str, Any]:
        def runs(origin: Origin) -> list[dict[str, Any]]:
            return [run for run in self._runs(origin) if model in (None, run["model"])]

        return {"measured": runs("measured"), "recorded": runs("recorded"), "published": published("definitions")}

    def by_content_words(self, test: str) -> pl.DataFrame:
        """Figure 4.4, for our recorded runs."""
        return pl.DataFrame(
            {"model": run["model"], "content_words": band, **scores}
            for run in self._runs("recorded")
            if run["benchmark"] == test and "text" not in run
            for band, scores in run["by_content_words"].items()
        )

    def _tests(self) -> dict[str, DefinitionTest]:
        ensure(self.workspace, VECTORS, WORDNET)
        return tests_of(definition_data(with_gcide=False).test)

    def questions(self) -> pl.DataFrame:
        """A word, and its sentence if it has one."""
        return questions_of({title: test.items for title, test in self._tests().items()})

    def judge(self, entrant: Entrant) -> list[Score]:
        questions, scores = self.questions(), list[Score]()
        written = pl.Series(entrant.answers(questions, ["text"]), dtype=pl.String).fill_null("")
        for title, test in self._tests().items():
            found = test.scores(written.filter(questions["dataset"] == title).to_list())
            scores += _scores({"model": entrant.name, "benchmark": title} | found, "yours")
        return scores
