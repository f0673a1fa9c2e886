"""Adds, updates, switches and deletes the user's corpora. One becomes current only when its build has finished."""

import shutil
from collections.abc import Callable, Sequence
from itertools import chain, count
from pathlib import Path

from filelock import FileLock, Timeout
from relata.core.corpus.files import corpus_files
from relata.core.corpus.guessing import guess_corpus_language
from relata.core.errors import UserError, check_choice
from relata.db.corpora import Corpus, InUse, read_corpora, read_in_use, save_in_use
from relata.db.jobs import read_fingerprints
from relata.precompute.corpus import CORPUS
from relata.precompute.counts import OWN_TRIPLES
from relata.precompute.evidence import EVIDENCE
from relata.precompute.own import OWN_MODEL
from relata.precompute.runner import Job, build, forget, in_order
from relata.precompute.stored_pairs import STORED_PAIRS
from relata.resources.cache import digest
from relata.resources.languages import built_in
from relata.resources.workspace import Workspace

OWN_JOBS = (CORPUS, OWN_TRIPLES, OWN_MODEL, EVIDENCE)

Tell = Callable[[str], object]


def _lock(workspace: Workspace) -> FileLock:
    return FileLock(workspace.home / "corpora.lock")


def _free_name(known: Sequence[Corpus], wanted: str, paths: list[str]) -> str:
    """Only a build of the same paths takes a corpus's name from it."""
    taken = {corpus.name for corpus in known if corpus.description["paths"] != paths}
    names = chain([wanted], (f"{wanted} ({number})" for number in count(2)))
    return next(name for name in names if name not in taken)


def describe_corpus(workspace: Workspace, paths: list[Path], name: str | None, lang: str | None) -> Corpus:
    files, known = corpus_files(paths), read_corpora(workspace.engine)
    resolved = [str(path.resolve()) for path in paths]
    earlier = next((corpus.name for corpus in known if corpus.description["paths"] == resolved), None)
    name = _free_name(known, name or earlier or ", ".join(path.resolve().name for path in paths), resolved)
    built_in(lang := lang or guess_corpus_language(files))
    stamps = [[str(file), file.stat().st_size, file.stat().st_mtime_ns] for file in files]
    description = {"name": name, "lang": lang, "paths": resolved, "files": stamps}
    unchanged = (corpus for corpus in known if corpus.description == description)
    return next(unchanged, Corpus(name, digest(description), description))


def _forget_others(workspace: Workspace) -> None:
    """What was made for corpora that failed, were given up, or have been replaced or deleted."""
    slots = {"", *(corpus.slot for corpus in read_corpora(workspace.engine))}
    for job in OWN_JOBS:
        keys = read_fingerprints(workspace.engine, job.name)
        if unused := [key for key in keys if key.partition("@")[2] not in slots]:
            forget(workspace, job, unused)


def build_corpus(workspace: Workspace, corpus: Corpus, jobs: Sequence[Job], tell: Tell) -> None:
    """Run the jobs on it, and then make it current. If they fail or are killed, nothing has changed."""
    pinned = workspace.about(corpus)
    # The stored pairs are the workspace's only copy, so they wait until it is current.
    first = [job for job in in_order(pinned, [CORPUS, *jobs]) if job not in STORED_PAIRS.values()]
    with _lock(workspace):
        try:
            build(pinned, first, tell)
        except UserError:
            _forget_others(workspace)
            raise
        save_in_use(workspace.engine, InUse(corpus.slot, corpus.slot), added=corpus)
        _forget_others(workspace)


def refresh_corpus(workspace: Workspace, tell: Tell) -> None:
    """Notice edits to the current corpus's files. If they have gone, what was built from them stays."""
    current = workspace.corpus
    paths = [Path(path) for path in current.description.get("paths", [])]
    if paths and all(path.exists() for path in paths):
        edited = describe_corpus(workspace, paths, current.name, current.description["lang"])
        if edited != current:
            build_corpus(workspace, edited, [job for job in OWN_JOBS if workspace.finished_folder(job.name)], tell)


def corpus_named(workspace: Workspace, name: str) -> Corpus:
    known = {corpus.name: corpus for corpus in read_corpora(workspace.engine)}
    if not known:
        raise UserError("This workspace has no corpus of yours. Give one: relata build --corpus PATH")
    return known.get(name) or known[check_choice("corpus", name, known)]


def switch_to(workspace: Workspace, corpus: Corpus) -> None:
    """WordNet's glosses keep the last corpus's model, and stand in for a corpus of which only the model is left."""
    current = corpus.slot if corpus.description.get("files") else ""
    save_in_use(workspace.engine, InUse(current, corpus.slot or read_in_use(workspace.engine).model))


def delete_corpus(workspace: Workspace, corpus: Corpus) -> None:
    """With its sentences, its model and any uploaded copy of its files. The user's own files stay."""
    try:
        lock = _lock(workspace).acquire(timeout=0)
    except Timeout:
        raise UserError("A corpus is being built. Wait for that, or cancel it, and then delete this one.") from None
    with lock:
        in_use = InUse(*("" if slot == corpus.slot else slot for slot in read_in_use(workspace.engine)))
        save_in_use(workspace.engine, in_use, removed=corpus.name)
        _forget_others(workspace)
        still_read = {path for other in read_corpora(workspace.engine) for path in other.description["paths"]}
        for path in map(Path, set(corpus.description["paths"]) - still_read):
            if path.parent.parent == (workspace.home / "uploads").resolve():
                shutil.rmtree(path.parent, ignore_errors=True)
