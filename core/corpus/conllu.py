"""CoNLL-U, with spaCy's labels or those of Universal Dependencies."""

import polars as pl
from relata.core.corpus.files import Piece
from relata.core.corpus.tokens import TOKENS
from relata.core.errors import UserError

_COLUMNS = ["id", "form", "lemma", "pos", "tag", "feats", "head", "dep", "deps", "misc"]


def _is_unparsed(rows: pl.DataFrame) -> bool:
    """A tagger writes _ for every head, or else makes heads up and writes _ for every label."""
    if rows.is_empty() or rows["space"].has_nulls() or rows["index"].has_nulls():  # not CoNLL-U at all
        return False
    return rows["head"].is_null().all() or (rows["dep"] == "_").all()


def read_conllu(piece: Piece) -> pl.DataFrame:
    """The piece's tokens, without multiword ranges and empty nodes."""
    line = pl.col("line")
    rows = (
        pl.LazyFrame({"line": [piece.text]})
        .select(line.str.split("\n").explode())
        .with_row_index("number", piece.first_line)
        .filter(~line.str.contains(r"^(\s*$|#|\d+[-.]\d+\t)"))
        .select("number", line.str.splitn("\t", len(_COLUMNS)).struct.rename_fields(_COLUMNS))
        .unnest("line")
        .select(
            "number",
            "form",
            "pos",
            "tag",
            "dep",
            index=pl.col("id").cast(pl.Int32, strict=False) - 1,
            head=pl.col("head").cast(pl.Int32, strict=False) - 1,
            lemma=pl.when(pl.col("lemma") == "_").then("form").otherwise("lemma").str.to_lowercase(),
            space=~pl.col("misc").str.contains("SpaceAfter=No", literal=True),
        )
        .collect()
    )
    if _is_unparsed(rows):
        raise UserError(
            f"{piece.path} has no parses: from line {rows['number'][0]}, its HEAD or DEPREL column is empty. "
            "Run a dependency parser on it, or give its sentences as plain text."
        )
    index, head = pl.col("index"), pl.col("head")
    last_index = pl.when(index.shift(-1, fill_value=0) == 0).then(index).backward_fill()
    faults = {
        "it does not have ten tab-separated columns": pl.col("space").is_null(),
        "its ID does not follow the line before": (index != 0) & (index != index.shift(fill_value=-1) + 1),
        "its HEAD is not a word of the sentence": ~head.is_between(-1, last_index) | (head == index),
    }
    for cause, fault in faults.items():
        if len(numbers := rows.filter(fault.fill_null(True))["number"]):
            raise piece.error(numbers[0], f"is not CoNLL-U: {cause}")
    return rows.with_columns(pl.col("dep").str.to_lowercase()).select(TOKENS.names())
