"""Labels a user's table of pairs, with the general classifier or one trained on their own labels."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import polars as pl

from core.errors import UserError, quoted
from core.lookup import find
from core.pairs.baselines import Pair
from core.relations.classifier import RelationClassifier
from core.tables import Table, is_number
from core.vectors import WordVectors
from precompute.english import english_vectors
from precompute.pairs.models import shipped_nlra
from precompute.workspace import Workspace

MOST_TRAINING_PAIRS = 200_000
MOST_LABELS = 200


@dataclass(frozen=True)
class Labelled:
    table: Table
    results: pl.DataFrame  # a, b, label, probability, problem: one row for each of the table's

    @property
    def notes(self) -> list[str]:
        unlabelled = self.results["label"].null_count()
        return [
            f"Rows left without a label, and marked with the reason: {unlabelled:,} of {len(self.results):,}."
        ] * bool(unlabelled)

    def rows(self) -> list[list[str]]:
        """The user's table, with a header if it had one, and three more columns."""
        added = self.results.select("label", pl.col("probability").round(3).cast(pl.String), "problem").fill_null("")
        header = [[*self.table.header, "predicted", "probability", "problem"]] if self.table.header else []
        return header + [[*row, *more] for row, more in zip(self.table.rows, added.iter_rows(), strict=True)]


def looked_up_pairs(table: Table, vectors: WordVectors) -> list[Pair | str]:
    """For each row its pair as looked up, or why it has none."""
    found = cache(lambda word: find(vectors, word))

    def pair(a: str, b: str) -> Pair | str:
        first, second = found(a), found(b)
        if not first or not second:
            return f"no vector for {quoted(word)}" if (word := b if first else a) else "a word is missing"
        return "the same word twice" if first == second else (first, second)

    return [pair(*words) for words in table.words()]


def label_table(classifier: RelationClassifier, table: Table) -> Labelled:
    pairs = looked_up_pairs(table, english_vectors())
    probabilities = classifier.probabilities([pair for pair in pairs if isinstance(pair, tuple)])
    best = zip(probabilities.argmax(axis=1).tolist(), probabilities.max(axis=1).tolist(), strict=True)
    rows = []
    for words, pair in zip(table.words(), pairs, strict=True):
        label, probability = (None, None) if isinstance(pair, str) else next(best)
        rows.append(
            (*words, None if label is None else classifier.labels[label], probability, pair if label is None else None)
        )
    columns = {"a": pl.String, "b": pl.String, "label": pl.String, "probability": pl.Float64, "problem": pl.String}
    return Labelled(table, pl.DataFrame(rows, columns, orient="row"))


def labels_of(table: Table, most: int, fewest: int = 2) -> list[str]:
    """From the column headed label or relation, or else the first after the words. Letter case does not count."""
    after = [column for column in table.other_columns if column > table.word_columns[0]]
    worded = [column for column in after if not all(map(is_number, table.column(column)))]
    if not (columns := table.named(r"(gold)?(label|relation|rel|class|type|category)s?") or worded or after):
        raise table.error(0, "there is no label after the two words. Add a third column.")
    labels = table.column(columns[0])
    if "" in labels:
        raise table.error(labels.index(""), "the label is missing. Fill it in or remove the row.")
    spelling = {label.casefold(): label for label, _ in reversed(Counter(labels).most_common())}
    if not fewest <= len(spelling) <= most:
        raise UserError(f"{table.name} has {len(spelling):,} different labels. Give from {fewest} to {most}.")
    return [spelling[label.casefold()] for label in labels]


def own_classifier(workspace: Workspace, table: Table) -> tuple[RelationClassifier, list[str]]:
    """Trained on a labelled table, with notes on how that went."""
    from core.relations.classifier_trainer import train_own

    if len(table.rows) > MOST_TRAINING_PAIRS:
        raise UserError(f"{table.name} has {len(table.rows):,} pairs. Train on at most {MOST_TRAINING_PAIRS:,}.")
    usable = [
        (pair, label)
        for pair, label in zip(looked_up_pairs(table, english_vectors()), labels_of(table, MOST_LABELS), strict=True)
        if isinstance(pair, tuple)
    ]
    if len({label for _, label in usable}) < 2:
        raise UserError(f"{table.name} needs two labels or more among the pairs whose words have vectors.")
    classifier, f1 = train_own(
        shipped_nlra(workspace).model, [pair for pair, _ in usable], [label for _, label in usable]
    )
    left_out = len(table.rows) - len(usable)
    notes = [f"Trained on {len(usable):,} pairs with {len(classifier.labels)} labels."]
    notes += [f"Pairs left out for an unknown, missing or repeated word: {left_out:,}."] * bool(left_out)
    check = (
        "There are too few to keep some back, so it is unchecked."
        if f1 is None
        else f"Weighted F1 on the 15% of them kept back to stop on: {f1:.3f}."
    )
    return classifier, [*notes, check]
