"""The workspace's corpus, as jobs have left it: parsed shards, and an index from words to sentences."""

from collections.abc import Collection, Iterable, Iterator
from functools import reduce
from pathlib import Path

import numpy as np
import polars as pl
from relata.core.lang import ENGLISH, JAPANESE
from relata.core.pairs.observed import sentence_texts
from relata.core.progress import Progress
from relata.core.vectors import WordVectors
from relata.db.evidence import read_sentences, sentences_with
from relata.resources.workspace import SENTENCE_JOBS, Workspace

CORPUS_JOB, EVIDENCE_JOB = SENTENCE_JOBS
GLOSS_CORPORA = {
    ENGLISH.code: "WordNet's glosses and examples",
    JAPANESE.code: "Japanese WordNet's glosses and examples",
}
SENTENCES_READ = 400


def chosen_corpus(workspace: Workspace) -> dict | None:
    """The user's own: its name, language, paths and files."""
    return workspace.corpus.description or None


def corpus_language(workspace: Workspace) -> str:
    return (chosen_corpus(workspace) or {}).get("lang", ENGLISH.code)


def corpus_name(workspace: Workspace) -> str:
    return workspace.corpus.name or GLOSS_CORPORA[ENGLISH.code]


def corpus_shards(workspace: Workspace, job: str = CORPUS_JOB) -> list[Path]:
    return sorted(workspace.folder_of(job).glob("*.parquet"))


def corpus_tokens(workspace: Workspace, step: str) -> Iterator[pl.DataFrame]:
    """One shard at a time, with progress."""
    return (pl.read_parquet(shard, glob=False) for shard in Progress(corpus_shards(workspace), desc=step))


def sentences_holding(workspace: Workspace, spellings: Iterable[Collection[str]]) -> list[int]:
    """Those that have every one of the words, each in any of its spellings."""
    key = workspace.key(EVIDENCE_JOB)
    return reduce(np.intersect1d, (sentences_with(workspace.engine, key, forms) for forms in spellings)).tolist()


def parsed_sentences(workspace: Workspace, ids: list[int]) -> Iterator[pl.DataFrame]:
    for start in range(0, len(ids), SENTENCES_READ):
        yield read_sentences(workspace.engine, workspace.key(EVIDENCE_JOB), ids[start : start + SENTENCES_READ])


def sentences_with_term(workspace: Workspace, vectors: WordVectors, term: str, most: int) -> list[str]:
    """The first in the user's own corpus that have all its words, if that corpus is indexed and in its language."""
    is_theirs = chosen_corpus(workspace) and corpus_language(workspace) == vectors.lang
    if not is_theirs or not workspace.finished_folder(EVIDENCE_JOB):
        return []
    tokens = next(parsed_sentences(workspace, sentences_holding(workspace, vectors.spellings(term))[:most]), None)
    return [] if tokens is None else list(sentence_texts(tokens))
