"""Labels a user's table of pairs, with the general classifier or one trained on their own labels."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
import polars as pl

from relata.core.errors import UserError, quoted
from relata.core.io.exports import table_bytes
from relata.core.io.tables import Table, is_number
from relata.core.lookup import find
from relata.core.pairs.baselines import Pair
from relata.core.relations.classifier import RelationClassifier
from relata.core.vectors import WordVectors
from relata.precompute.fetching import VECTORS
from relata.precompute.runner import ensure
from relata.resources.models.pair_weights import shipped_nlra
from relata.resources.vectors import english_vectors
from relata.resources.workspace import Workspace
from relata.results import Result, Section
from relata.scores import Score, f1_score_row

MOST_TRAINING_PAIRS = 200_000
MOST_LABELS = 200


@dataclass(frozen=True, eq=False)
class Labelled(Result):
    table: Table = field(repr=False)
    items: pl.DataFrame  # a, b, label, probability, problem: one row for each of the table's
    notes: list[str]
    scores: list[Score]  # if the rows had labels already: the classifier's F1 on them, and a baseline's

    def file_bytes(self, suffix: str) -> bytes:
        """The user's table, with a header if it had one, and three more columns."""
        added = self.items.select("label", pl.col("probability").round(3).cast(pl.String), "problem").fill_null("")
        header = [[*self.table.header, "predicted", "probability", "problem"]] if self.table.header else []
        rows = [[*row, *more] for row, more in zip(self.table.rows, added.iter_rows(), strict=True)]
        return table_bytes(header + rows, suffix, self.table.separator)

    @property
    def f1(self) -> float | None:
        return self.scores[0].value if self.scores else None

    def to_dict(self) -> dict[str, Any]:
        rows = [score.to_dict() for score in self.scores]
        return {"notes": self.notes, "items": self.items.to_dicts(), "f1": self.f1, "rows": rows}

    def to_frame(self) -> pl.DataFrame:
        return self.items

    def sections(self) -> Iterator[Section]:
        yield Section("Labelled pairs", self.items)


def looked_up_pairs(table: Table, vectors: WordVectors) -> list[Pair | str]:
    """For each row its pair as looked up, or why it has none."""
    found = cache(lambda word: find(vectors, word))

    def pair(a: str, b: str) -> Pair | str:
        first, second = found(a), found(b)
        if not first or not second:
            return f"no vector for {quoted(word)}" if (word := b if first else a) else "a word is missing"
        return "the same word twice" if first == second else (first, second)

    return [pair(*words) for words in table.words()]


def _given_labels(table: Table, known: Sequence[str]) -> list[str]:
    """The column, if any, that mostly holds the classifier's own labels, spelled as it spells them."""
    spelling = {label.casefold(): label for label in known}
    for column in table.other_columns:
        cells = [cell.casefold() for cell in table.column(column)]
        if 2 * sum(cell in spelling for cell in cells) > sum(map(bool, cells)):
            return [spelling.get(cell, cell) for cell in cells]
    return []


def _against_given(table: Table, known: Sequence[str], predicted: pl.Series) -> list[Score]:
    """A row that could not be labelled counts as wrong."""
    gold = np.array(_given_labels(table, known))
    if not len(gold):
        return []
    gold, guessed = gold[gold != ""], predicted.fill_null("").to_numpy().astype(str)[gold != ""]
    [(commonest, _)] = Counter(gold.tolist()).most_common(1)
    answers = {"the classifier": guessed, f"always {commonest}": np.full(len(gold), commonest)}
    return [f1_score_row(table.name, model, gold, answer) for model, answer in answers.items()]


def label_table(classifier: RelationClassifier, table: Table, notes: Sequence[str] = ()) -> Labelled:
    pairs = looked_up_pairs(table, english_vectors())
    probabilities = classifier.probabilities([pair for pair in pairs if isinstance(pair, tuple)])
    best = zip(probabilities.argmax(axis=1).tolist(), probabilities.max(axis=1).tolist(), strict=True)
    rows: list[tuple[object, ...]] = []
    for words, pair in zip(table.words(), pairs, strict=True):
        if isinstance(pair, str):
            rows.append((*words, None, None, pair))
        else:
            label, probability = next(best)
            rows.append((*words, classifier.labels[label], probability, None))
    columns = {"a": pl.String, "b": pl.String, "label": pl.String, "probability": pl.Float64, "problem": pl.String}
    items, notes = pl.DataFrame(rows, columns, orient="row"), [*notes, *table.notes]
    if unlabelled := items["label"].null_count():
        notes.append(f"Rows left without a label, and marked with the reason: {unlabelled:,} of {len(items):,}.")
    if scores := _against_given(table, classifier.labels, items["label"]):
        ours, baseline = scores
        notes.append(
            f"Weighted F1 against the {ours.items:,} labels that these rows have: {ours.text}. "
            f"Saying {baseline.model} gets {baseline.value:.3f}."
        )
    return Labelled(table, items, notes, scores)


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


@dataclass(frozen=True, eq=False)
class OwnClassifier:
    """One trained on a user's labels, which can label any number of tables."""

    classifier: RelationClassifier = field(repr=False)
    notes: list[str]  # on how training went


def own_classifier(workspace: Workspace, table: Table) -> OwnClassifier:
    from relata.core.relations.classifier_trainer import train_own

    if len(table.rows) > MOST_TRAINING_PAIRS:
        raise UserError(f"{table.name} has {len(table.rows):,} pairs. Train on at most {MOST_TRAINING_PAIRS:,}.")
    ensure(workspace, VECTORS)
    usable = [
        (pair, label)
        for pair, label in zip(looked_up_pairs(table, english_vectors()), labels_of(table, MOST_LABELS), strict=True)
        if isinstance(pair, tuple)
    ]
    if len({label for _, label in usable}) < 2:
        raise UserError(f"{table.name} needs two labels or more among the pairs whose words have vectors.")
    classifier, f1 = train_own(
        shipped_nlra(workspace.device).predictor, [pair for pair, _ in usable], [label for _, label in usable]
    )
    notes = [f"Trained on {len(usable):,} pairs with {len(classifier.labels)} labels."]
    if left_out := len(table.rows) - len(usable):
        notes.append(f"Pairs left out for an unknown, missing or repeated word: {left_out:,}.")
    if f1 is None:
        notes.append("There are too few to keep some back, so it is unchecked.")
    else:
        notes.append(f"Weighted F1 on the 15% of them kept back to stop on: {f1:.3f}.")
    return OwnClassifier(classifier, notes)
