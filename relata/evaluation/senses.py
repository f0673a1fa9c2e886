"""AutoExtend on JWSAN-1400 and SCWS, and the placing of words taken out of the wordnet."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import polars as pl

from relata.core.errors import UserError
from relata.core.lang import ENGLISH, JAPANESE
from relata.core.words.ratings import read_benchmarks
from relata.evaluation.base import Benchmark, questions_of
from relata.evaluation.entrants import Entrant
from relata.evaluation.similarity import correlations_for
from relata.precompute.evaluate.jwsan import jwsan_ratings
from relata.precompute.evaluate.senses import SENSE_SCORES
from relata.precompute.runner import build, ensure, is_current
from relata.precompute.senses import placing_job
from relata.resources import sources
from relata.resources.brought import sense_languages
from relata.resources.languages import BUILT_IN
from relata.resources.models.registry import sense_model
from relata.resources.recorded import recorded
from relata.scores import Origin, Score

_PLACING = {"hits_at_1": "first", "hits_at_10": "in the top ten", "calibration_error": "calibration error"}


@dataclass(frozen=True, eq=False)
class SenseSimilarity(Benchmark):
    title = "correlations with people, with 95% intervals"
    is_slow = True

    lang: str | None = None

    @property
    def _languages(self) -> list[str]:
        return [sense_model(self.workspace, self.lang).lang] if self.lang else sense_languages(self.workspace)

    def missing_source(self) -> str | None:
        """The chosen language's benchmark, if it has one that is not at hand."""
        names = (BUILT_IN[lang].ratings for lang in self._languages if lang in BUILT_IN)
        return next((name for name in names if not sources.is_fetched(name)), None)

    def run(self, model: str | None = None) -> None:
        scoring = [SENSE_SCORES[lang] for lang in self._languages if lang in SENSE_SCORES]
        build(self.workspace, [*scoring, *map(placing_job, self._languages)])

    def _runs(self, lang: str | None) -> Iterator[tuple[dict[str, Any], Origin]]:
        """Measured in this workspace where the benchmark is at hand, and otherwise as recorded."""
        for job in (job for code, job in SENSE_SCORES.items() if lang in (None, code)):
            measured = self.workspace.summary_of(job.name)["runs"] if is_current(self.workspace, job) else []
            for run in measured or recorded(job.name)["runs"]:
                yield run, "measured" if measured else "recorded"

    def placing(self, lang: str) -> dict[str, float]:
        ensure(self.workspace, placing_job(lang))
        return self.workspace.summary_of(placing_job(lang).name)

    def _placed(self) -> dict[str, dict[str, float]]:
        return {lang: self.placing(lang) for lang in self._languages if is_current(self.workspace, placing_job(lang))}

    def correlations(self, lang: str | None = None) -> list[Score]:
        """On that language's benchmark, or on all."""
        return [
            Score.of(
                run["benchmark"],
                run["method"],
                "Spearman",
                run,
                origin=origin,
                items=run["pairs"],
                unknown=run["unknown"],
            )
            for run, origin in self._runs(lang)
        ]

    def scores(self) -> list[Score]:
        return self.correlations() + [
            Score(f"Words taken out of the wordnet ({lang})", "placing", measure, found[key])
            for lang, found in self._placed().items()
            for key, measure in _PLACING.items()
        ]

    def details(self, model: str | None) -> dict[str, Any]:
        rows = [
            {"benchmark": s.dataset, "method": s.model, "spearman": s.value, "low": s.low, "high": s.high}
            | {
                "pairs": s.items,
                "unknown": s.unknown,
                "origin": "measured here" if s.origin == "measured" else s.origin,
            }
            for s in self.correlations()
        ]
        return {"scores": rows, "placing": [{"lang": lang} | found for lang, found in self._placed().items()]}

    def _datasets(self) -> dict[str, pl.DataFrame]:
        """SCWS is asked without its sentences."""
        found = jwsan_ratings() if JAPANESE.code in self._languages else {}
        if ENGLISH.code in self._languages:
            found["SCWS"] = read_benchmarks([sources.fetch(BUILT_IN[ENGLISH.code].ratings)])["SCWS"]
        return found

    def questions(self) -> pl.DataFrame:
        if not (datasets := self._datasets()):
            raise UserError(f"There is no benchmark for {self.lang}. Use: relata evaluate similarity --file")
        return questions_of({name: table["a", "b"].rows() for name, table in datasets.items()})

    def judge(self, entrant: Entrant) -> list[Score]:
        return [
            Score.of(
                name,
                entrant.name,
                "Spearman",
                found["spearman"][entrant.name],
                origin="yours",
                items=found["pairs"],
                unknown=found["unknown"][entrant.name],
            )
            for name, found in correlations_for(entrant, self._datasets()).items()
        ]
