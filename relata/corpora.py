"""The corpora that a workspace keeps."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import polars as pl

from relata.db.corpora import Corpus, read_corpora
from relata.precompute.corpus_builds import corpus_named, delete_corpus, switch_to
from relata.resources.corpora import CORPUS_JOB, corpus_name
from relata.resources.models.registry import OWN
from relata.resources.workspace import Workspace
from relata.results import Result, Section

_COLUMNS = {"name": pl.String, "lang": pl.String, "sentences": pl.Int64, "has_model": pl.Boolean, "current": pl.Boolean}


@dataclass(frozen=True, eq=False)
class Corpora(Result):
    items: pl.DataFrame
    current: str  # its name
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        return {"current": self.current, "items": self.items.to_dicts(), "notes": self.notes}

    def to_frame(self) -> pl.DataFrame:
        return self.items

    def sections(self) -> Iterator[Section]:
        yield Section(f"The current corpus is {self.current}.", self.items if len(self.items) else None)


def _row(workspace: Workspace, corpus: Corpus) -> tuple[object, ...]:
    pinned = workspace.about(corpus)
    sentences, has_model = pinned.summary_of(CORPUS_JOB).get("sentences"), bool(pinned.finished_folder(OWN.weights))
    return corpus.name, corpus.description["lang"], sentences, has_model, corpus == workspace.corpus


def manage_corpora(workspace: Workspace, use: str | None, delete: str | None) -> Corpora:
    notes = []
    if use or delete:
        workspace.check_writable()
    used, deleted = (corpus_named(workspace, name) if name else None for name in (use, delete))
    if used:
        switch_to(workspace, used)
        if not used.description["files"]:
            notes.append(f"Only the model of {used.name} was kept. Ask for it with --model own.")
    if deleted:
        delete_corpus(workspace, deleted)
        notes.append(f"Deleted the sentences and the model of {deleted.name}.")
    rows = [_row(workspace, corpus) for corpus in read_corpora(workspace.engine)]
    return Corpora(pl.DataFrame(rows, _COLUMNS, orient="row"), corpus_name(workspace), notes)
