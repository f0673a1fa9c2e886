"""Runs jobs on request, first taking in any corpus, lexicon or vectors that the user brings."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from relata.core.corpus.files import skipped_files
from relata.core.devices import choose_device
from relata.core.errors import UserError, listed
from relata.db.corpora import read_corpora
from relata.decisions import Decisions
from relata.precompute.catalogue import all_jobs, corpus_jobs, jobs_named, sense_jobs
from relata.precompute.corpus import CORPUS
from relata.precompute.corpus_builds import build_corpus, describe_corpus, refresh_corpus, switch_to
from relata.precompute.counts import OWN_TRIPLES
from relata.precompute.own import OWN_MODEL
from relata.precompute.ray_workers import connect
from relata.precompute.runner import build, in_order
from relata.resources.brought import bring, check_language, sense_languages
from relata.resources.workspace import GLOSSES, Workspace
from relata.results import Result, Section


@dataclass(frozen=True, eq=False)
class Built(Result):
    jobs: list[str]  # all that were asked for or needed, whether or not they had to run
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        return {"jobs": self.jobs, "notes": self.notes}

    def to_frame(self) -> pl.DataFrame:
        return pl.DataFrame({"job": self.jobs})

    def sections(self) -> Iterator[Section]:
        yield Section("Everything asked for is up to date.")


@dataclass(frozen=True)
class Brought:
    corpus: list[Path]
    corpus_name: str | None
    default_corpus: bool
    lang: str | None
    lexicon: str | None
    vectors: str | None


def build_workspace(
    workspace: Workspace, names: list[str], brought: Brought, retrain: bool, tell: Callable[[str], object]
) -> Built:
    paths, lang = list(brought.corpus), brought.lang
    known = {*all_jobs(workspace), OWN_MODEL.name, OWN_TRIPLES.name}
    if paths:  # `--corpus a b c`, as a shell expands `*.txt`, leaves b and c among the job names
        paths += [Path(name) for name in names if name not in known and Path(name).exists()]
        names = [name for name in names if name in known or not Path(name).exists()]
    if paths and brought.default_corpus:
        raise UserError("--corpus and --default-corpus contradict each other. Give one of them.")
    choose_device(workspace.device)
    if (brought.lexicon or brought.vectors) and not lang:
        raise UserError("--lexicon and --vectors need --lang, as in: relata build --lang ja --vectors chive.txt")
    if workspace.ray:
        connect(workspace.ray)
    notes = []
    if lang and not paths:
        if brought.lexicon or brought.vectors:
            if lang in sense_languages(workspace):
                Decisions(workspace, lang).record_synsets()  # while the lexicon that they were made in is here
            notes = bring(workspace, lang, brought.lexicon, brought.vectors)
        check_language(workspace, lang)
        names = names or [job.name for job in sense_jobs(lang)]
    if paths:
        corpus = describe_corpus(workspace, paths, brought.corpus_name, lang)
        names = names or [job.name for job in corpus_jobs(workspace.about(corpus))]
        build_corpus(workspace, corpus, jobs_named(workspace.about(corpus), names, retrain), tell)
        notes = _corpus_notes(workspace, paths)
    elif brought.default_corpus:
        jobs_named(workspace.about(GLOSSES), names, retrain)  # a slip changes nothing
        switch_to(workspace, GLOSSES)
    wanted = jobs_named(workspace, names, retrain)
    try:
        refresh_corpus(workspace, tell)
    finally:  # a file that has since been broken must not hold up the other jobs
        build(workspace, wanted, tell)
    return Built([job.name for job in in_order(workspace, wanted)], notes)


def _corpus_notes(workspace: Workspace, paths: list[Path]) -> list[str]:
    sentences = workspace.summary_of(CORPUS.name)["sentences"]
    notes = [f"{workspace.corpus.name} is now the current corpus, with {sentences:,} sentences."]
    if others := [corpus.name for corpus in read_corpora(workspace.engine) if corpus != workspace.corpus]:
        notes.append(f"The workspace also keeps {listed(others, 'and')}. To switch: relata corpora --use NAME")
    if skipped := [file.name for file in skipped_files(paths)]:
        examples = listed(skipped[:5], "and")
        notes.append(f"Files skipped as not being corpus files: {len(skipped):,}, such as {examples}.")
    return notes
