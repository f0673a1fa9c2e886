"""Indexes the workspace's corpus, so that the sentences that hold a pair can be found."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl
from relata.core.corpus.tokens import CONTENT_POS, numbered
from relata.core.pairs.observed import observe
from relata.db import schema
from relata.db.evidence import block_rows, blocks_for, posting_rows
from relata.precompute.corpus import CORPUS
from relata.precompute.runner import Job, Output
from relata.resources.corpora import EVIDENCE_JOB, corpus_name, corpus_shards
from relata.resources.workspace import Workspace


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
    observe(pl.read_parquet(shards[0], glob=False).clear(), [[{"a"}], [{"b"}]])
    return Output({"corpus": corpus_name(workspace)}, {schema.sentence_block: blocks, schema.posting: postings})


EVIDENCE = Job(EVIDENCE_JOB, "Sentence index", _index, needs=(CORPUS,), version=2)
