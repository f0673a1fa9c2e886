"""The table that every reader of text produces: one row for each token, in reading order."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import polars as pl

if TYPE_CHECKING:
    from spacy.language import Language

CONTENT_POS = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")
TOKENS = pl.Schema(
    {
        "index": pl.Int32,  # position in the sentence; 0 starts a new one
        "form": pl.String,
        "lemma": pl.String,  # lower case
        "pos": pl.String,
        "tag": pl.String,
        "head": pl.Int32,  # the head's `index`, or -1 for the root
        "dep": pl.String,
        "space": pl.Boolean,  # whether a space follows
    }
)


def parse_texts(nlp: Language, texts: Iterable[str]) -> pl.DataFrame:
    return pl.DataFrame(list(_token_rows(nlp, texts)), schema=TOKENS, orient="row")


def _token_rows(nlp: Language, texts: Iterable[str]) -> Iterator[tuple[object, ...]]:
    for doc in nlp.pipe((" ".join(text.split()) for text in texts), batch_size=256):
        for sentence in doc.sents:
            for token in sentence:
                head = -1 if token.head == token else token.head.i - sentence.start
                yield (
                    token.i - sentence.start,
                    token.text,
                    token.lemma_.lower(),
                    token.pos_,
                    token.tag_,
                    head,
                    token.dep_.lower(),
                    bool(token.whitespace_),
                )


def numbered(tokens: pl.DataFrame) -> pl.DataFrame:
    """The table with a `sentence` column that counts from 0."""
    return tokens.with_columns(sentence=(pl.col("index") == 0).cum_sum().cast(pl.Int64) - 1)
