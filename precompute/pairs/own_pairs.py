"""A user's labelled pairs as a domain of their own on the Clusters page."""

import polars as pl

from core.errors import UserError
from core.senses.languages import main_language
from core.tables import Table
from core.vectors import WordVectors
from precompute.relations.labelling import labels_of, looked_up_pairs

MOST_MAPPED_PAIRS = 5000
MOST_MAPPED_LABELS = 24


def language_of_table(table: Table) -> str:
    return main_language(" ".join(word for words in table.words()[:200] for word in words))


def labelled_domain(table: Table, vectors: WordVectors) -> tuple[pl.DataFrame, list[str]]:
    """Columns a, b and relation, with notes on what was left out."""
    if len(table.rows) > MOST_MAPPED_PAIRS:
        raise UserError(f"{table.name} has {len(table.rows):,} pairs. A map takes at most {MOST_MAPPED_PAIRS:,}.")
    labels = labels_of(table, MOST_MAPPED_LABELS, fewest=1)
    found = list(zip(looked_up_pairs(table, vectors), labels, table.lines, strict=True))
    rows = [(*pair, label) for pair, label, _ in found if isinstance(pair, tuple)]
    problems = [f"row {line}: {cause}" for cause, _, line in found if isinstance(cause, str)]
    if not rows:
        raise UserError(f"No pair of {table.name} can be mapped ({problems[0]}). Check the words.")
    notes = [f"Pairs left out: {len(problems):,}, such as {'; '.join(problems[:3])}."] if problems else []
    return pl.DataFrame(rows, ["a", "b", "relation"], orient="row").unique(maintain_order=True), notes
