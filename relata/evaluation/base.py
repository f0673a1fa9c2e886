"""What a benchmark provides, and what scoring on one returns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

import polars as pl

from relata.core.errors import UserError, check_choice
from relata.evaluation.entrants import Entrant
from relata.resources import sources
from relata.resources.workspace import Workspace
from relata.results import Result, Section
from relata.scores import Score, score_table

_TITLES = {"measured": "Measured in this workspace", "recorded": "Recorded from our runs", "published": "Published"}


@dataclass(frozen=True, eq=False)
class Evaluation(Result):
    scores: list[Score]
    notes: list[str]
    title: str
    across: str = field(repr=False)
    details: dict[str, Any] = field(repr=False)  # what only this benchmark has

    def to_dict(self) -> dict[str, Any]:
        return self.details | {"notes": self.notes, "rows": [score.to_dict() for score in self.scores]}

    def to_frame(self) -> pl.DataFrame:
        return pl.DataFrame([score.to_dict() for score in self.scores], infer_schema_length=None)

    def sections(self) -> Iterator[Section]:
        yours = [score for score in self.scores if score.origin == "yours"]
        for origin, heading in _TITLES.items():
            if scores := [score for score in self.scores if score.origin == origin]:
                yield Section(f"{heading}: {self.title}", score_table(yours + scores, self.across))
                yours = []


@dataclass(frozen=True, eq=False)
class Benchmark(ABC):
    """A subclass's further fields are its options."""

    title: ClassVar[str]
    across: ClassVar[str] = "measure"  # what its tables have a column for
    source_names: ClassVar[tuple[str, ...]] = ()  # the first may be given as `file`
    is_slow: ClassVar[bool] = False  # so that someone else's model is set beside our recorded scores

    workspace: Workspace

    @property
    def is_at_hand(self) -> bool:
        return all(map(sources.is_fetched, self.source_names))

    def fetch(self) -> list[str]:
        """Get the data if it can be had. Returns notes."""
        if file := getattr(self, "file", None):
            if not Path(file).is_file():
                raise UserError(f"There is no file {file}. Check the path.")
            sources.accept_upload(self.source_names[0], [Path(file).read_bytes()])
        for name in self.source_names:
            sources.fetch_if_possible(name)
            if not sources.is_fetched(name):
                return [
                    f"{sources.manifest()[name].title} could not be downloaded, so its scores are our recorded ones."
                ]
        return []

    def model_named(self, name: str) -> str:
        """The one of ours that is meant."""
        return check_choice("model", name, dict.fromkeys(s.model for s in self.scores() if s.origin != "published"))

    def run(self, model: str | None = None) -> None:  # noqa: B027
        """Run the jobs that score this model of ours, or all of them."""

    @abstractmethod
    def scores(self) -> list[Score]:
        """Whatever has been measured here, recorded and published."""

    @abstractmethod
    def details(self, model: str | None) -> dict[str, Any]: ...

    def questions(self) -> pl.DataFrame:
        """What a model is asked: columns dataset, a and b."""
        raise UserError("This benchmark is of our own models, so it cannot score another model.")

    def judge(self, entrant: Entrant) -> list[Score]:
        raise NotImplementedError

    def evaluate(self, model: str | Entrant | None = None) -> Evaluation:
        name = self.model_named(model) if isinstance(model, str) else None
        notes, yours = self.fetch(), []
        if not (isinstance(model, Entrant) and self.is_slow):
            self.run(name)
        if isinstance(model, Entrant):
            self.questions()  # which says why, if there are none
            yours, notes = self.judge(model), notes + model.notes
        ours = [score for score in self.scores() if not name or score.model.split(" (")[0] == name]
        return Evaluation(yours + ours, notes, self.title, self.across, self.details(name))


def questions_of(pairs: Mapping[str, Iterable[Sequence[str]]]) -> pl.DataFrame:
    """From each data set's pairs."""
    rows = [(dataset, *pair) for dataset, its_pairs in pairs.items() for pair in its_pairs]
    return pl.DataFrame(rows, ["dataset", "a", "b"], orient="row")
