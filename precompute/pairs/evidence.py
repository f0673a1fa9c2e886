"""Indexes the workspace's corpus, and finds the sentences that hold a pair."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from core.corpus.tokens import numbered
from core.pairs.baselines import Pair
from core.pairs.links import CONTENT_POS
from core.pairs.observed import observe
from core.pairs.phrases import Phrase
from core.vectors import WordVectors
from db import schema
from db.evidence import block_rows, blocks_for, posting_rows, read_sentences, sentences_with
from precompute.corpus import CORPUS, corpus_name, corpus_shards
from precompute.jobs import Job, Output
from precompute.workspace import Workspace

SENTENCES_READ = 400


@dataclass(frozen=True)
class Evidence:
    corpus: str
    sentences: int  # that hold both words; the first SENTENCES_READ are read
    patterns: list[tuple[Phrase, int, list[str]]]  # each with its count and example sentences


def _index(workspace: Workspace, _: Path) -> Output:
    shards = corpus_shards(workspace)

    def tokens_with_ids() -> Iterator[pl.DataFrame]:
        first = 0
        for shard in shards:
            tokens = numbered(pl.read_parquet(shard, glob=False))
            yield tokens.with_columns(pl.col("sentence") + first)
            first += blocks_for(tokens["sentence"][-1] + 1)

    content = pl.col("pos").is_in(CONTENT_POS)
    blocks = (row for tokens in tokens_with_ids() for row in block_rows(tokens))
    postings = (row for n, tokens in enumerate(tokens_with_ids()) for row in posting_rows(n, tokens.filter(content)))
    # Compiles the link finder now, so that the first page to need it does not wait.
    observe(pl.read_parquet(shards[0], glob=False).clear(), {}, ("", ""))
    return Output({"corpus": corpus_name(workspace)}, {schema.sentence_block: blocks, schema.posting: postings})


EVIDENCE = Job("evidence", "Sentence index", _index, needs=(CORPUS,))


def sentences_holding(workspace: Workspace, pair: Pair) -> list[int]:
    with_a, with_b = (sentences_with(workspace.engine, EVIDENCE.name, word) for word in pair)
    return np.intersect1d(with_a, with_b, assume_unique=True).tolist()


def parsed_sentences(workspace: Workspace, ids: list[int]) -> Iterator[pl.DataFrame]:
    for start in range(0, len(ids), SENTENCES_READ):
        yield read_sentences(workspace.engine, EVIDENCE.name, ids[start : start + SENTENCES_READ])


def evidence_for(workspace: Workspace, pair: Pair, vectors: WordVectors) -> Evidence:
    ids = sentences_holding(workspace, pair)
    found = observe(next(parsed_sentences(workspace, ids)), {pair[0]: 0, pair[1]: 1}, pair) if ids else []
    patterns = [(Phrase.filled(o.pattern, pair, vectors), o.count, o.sentences) for o in found]
    return Evidence(corpus_name(workspace), len(ids), patterns)
