"""A corpus's parsed sentences in SQLite, with an index from words to sentences."""

import zlib
from collections.abc import Collection, Iterator, Sequence

import numpy as np
import polars as pl
from relata.core.corpus.tokens import TOKENS
from relata.db.schema import posting, sentence_block
from sqlalchemy import Engine, select

_BLOCK = 32  # sentences compressed together
_ID = np.dtype("<u4")


def blocks_for(sentence_count: int) -> int:
    """How many sentence ids to set aside for a shard, so that the next starts a new block."""
    return -(-sentence_count // _BLOCK) * _BLOCK


def block_rows(tokens: pl.DataFrame) -> Iterator[tuple[int, bytes]]:
    """`tokens` has a `sentence` column. A sentence is its tokens' lines, and a blank line ends it."""
    sentences = (
        tokens.select("sentence", line=pl.concat_str(TOKENS.names(), separator="\t"))
        .group_by("sentence", maintain_order=True)
        .agg(pl.col("line").str.join("\n"))
    )
    blocks = sentences.group_by(pl.col("sentence") // _BLOCK, maintain_order=True).agg(pl.col("line").str.join("\n\n"))
    for block, text in blocks.iter_rows():
        yield block, zlib.compress(text.encode(), 1)


def posting_rows(shard: int, words: pl.DataFrame) -> Iterator[tuple[str, int, bytes]]:
    """A word is listed under its form too, since the parser's lemma need not be the one that is looked up."""
    words = pl.concat(
        [words.select("sentence", "lemma"), words.select("sentence", lemma=pl.col("form").str.to_lowercase())]
    )
    for lemma, sentences in words.group_by("lemma").agg(pl.col("sentence").unique().sort()).iter_rows():
        yield lemma, shard, np.array(sentences, _ID).tobytes()


def sentences_with(engine: Engine, job: str, spellings: Collection[str]) -> np.ndarray:
    query = select(posting.c.sentences).where(posting.c.job == job, posting.c.word.in_(spellings))
    with engine.connect() as connection:
        return np.unique(np.frombuffer(b"".join(connection.scalars(query)), _ID))


def read_sentences(engine: Engine, job: str, ids: Sequence[int]) -> pl.DataFrame:
    table = sentence_block.c
    query = select(table.block, table.data).where(table.job == job, table.block.in_({i // _BLOCK for i in ids}))
    with engine.connect() as connection:
        blocks = {block: zlib.decompress(data).split(b"\n\n") for block, data in connection.execute(query)}
    lines = b"\n".join(blocks[i // _BLOCK][i % _BLOCK] for i in ids)
    if not lines:
        return pl.DataFrame(schema=TOKENS)
    return pl.read_csv(lines, has_header=False, separator="\t", quote_char=None, schema=TOKENS).fill_null("")
