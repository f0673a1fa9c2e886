"""Labels a user's table of pairs, with the general classifier or one trained on their own labels."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import chain
from typing import Any

import numpy as np
import polars as pl

from relata.core.errors import UserError, quoted
from relata.core.io.exports import table_bytes
from relata.core.io.tables import Table
from relata.core.lang import language, language_name, main_language, pair_language, script_language
from relata.core.lookup import PairFinder
from relata.core.pairs.baselines import Pair
from relata.core.pairs.predictor import PairPredictor
from relata.core.relations.classifier import RelationClassifier
from relata.core.relations.labels import LABELS
from relata.core.relations.names import READINGS, verdicts
from relata.core.vectors import WordVectors
from relata.inputs import changed_forms, forms_notes, table_facts
from relata.mixed import translated
from relata.naming import Naming, naming_of, pair_finder, spelling_notes
from relata.precompute.fetching import VECTOR_JOBS
from relata.precompute.runner import ensure
from relata.resources.cards import SHIPPED
from relata.resources.languages import BUILT_IN
from relata.resources.models.pair_weights import corpus_vectors, pair_weights
from relata.resources.models.registry import NLRA
from relata.resources.workspace import Workspace
from relata.results import Result, Section
from relata.scores import Score, f1_score_row

MOST_TRAINING_PAIRS = 200_000
MOST_LABELS = 200


@dataclass(frozen=True, eq=False)
class OwnClassifier:
    """One trained on a user's labels, which can label any number of tables."""

    classifier: RelationClassifier = field(repr=False)
    table: Table = field(repr=False)
    left_out: pl.DataFrame  # the rows that it did not learn from, with the reason
    notes: list[str]  # on how training went

    @property
    def all_notes(self) -> list[str]:
        return self.notes + [f"{self.table.name}: {note}" for note in self.table.notes]


@dataclass(frozen=True, eq=False)
class Labelled(Result):
    table: Table = field(repr=False)
    items: pl.DataFrame  # for each row: a, b, label, probability, problem; with our labels, relation and reversed
    notes: list[str]
    scores: list[Score]  # if the rows had labels already: the classifier's F1 on them, and a baseline's
    looked_up: dict[str, str]  # what was looked up for a word, where that differs
    own: OwnClassifier | None = field(repr=False)

    def file_bytes(self, suffix: str) -> bytes:
        """The user's table, with a header if it had one, and the answers in more columns."""
        added = self.items.drop("a", "b").with_columns(pl.col("probability").round(3)).cast(pl.String).fill_null("")
        header = [[*self.table.header, "predicted", *added.columns[1:]]] if self.table.header else []
        rows = [[*row, *more] for row, more in zip(self.table.rows, added.iter_rows(), strict=True)]
        return table_bytes(header + rows, suffix, self.table.separator)

    @property
    def f1(self) -> float | None:
        return self.scores[0].value if self.scores else None

    def to_dict(self) -> dict[str, Any]:
        return {
            "notes": self.notes,
            "items": self.items.to_dicts(),
            "f1": self.f1,
            "rows": [score.to_dict() for score in self.scores],
            "looked_up": self.looked_up,
            "left_out_of_training": self.own.left_out.to_dicts() if self.own else [],
        } | table_facts(self.table)

    def to_frame(self) -> pl.DataFrame:
        return self.items

    def sections(self) -> Iterator[Section]:
        yield Section("Labelled pairs", self.items)


def looked_up_pairs(words: list[tuple[str, ...]], finder: PairFinder) -> tuple[list[Pair | str], dict[str, str]]:
    """For each row its pair as looked up, or why it has none. Also the words that were taken in another form."""
    lang = finder.vectors.lang

    @cache
    def found(word: str) -> str | None:
        with suppress(UserError):
            return language(lang).written(finder.term(word).text)
        return None

    def why_not(word: str) -> str:
        if not word:
            return "a word is missing"
        if script_language(word) not in (None, lang):
            return f"this takes {language_name(lang)} only"
        return f"no vector for {quoted(word)}"

    def pair(a: str, b: str) -> Pair | str:
        if not found(a) or not found(b):
            return why_not(b if found(a) else a)
        return finder.find(a, b) or "the same word twice"

    return [pair(*row) for row in words], changed_forms(chain.from_iterable(words), found)


def labelled_pairs_of(
    table: Table, vectors: WordVectors, labels: Sequence[str], most_labels: int, repeats: bool
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The usable rows as a, b and relation, and every other row with its reason. Labels ignore letter case."""
    spelling = {label.casefold(): label for label, _ in reversed(Counter(filter(None, labels)).most_common())}
    if len(spelling) > most_labels:
        raise UserError(f"{table.name} has {len(spelling):,} different labels. Give at most {most_labels}.")
    used, left_out, first_lines = [], [], dict[tuple[str, ...], int]()
    for line, words, pair, label in zip(
        table.lines, table.words(), looked_up_pairs(table.words(), PairFinder(vectors))[0], labels, strict=True
    ):
        if isinstance(pair, str) or not label:
            left_out.append((line, *words, pair if isinstance(pair, str) else "the label is missing"))
            continue
        row = (*pair, spelling[label.casefold()])
        if (first := first_lines.setdefault(row, line)) == line or repeats:
            used.append(row)
        else:
            left_out.append((line, *words, f"it repeats row {first}"))
    if not used:
        raise UserError(
            f"No pair of {table.name} can be used (row {left_out[0][0]}: {left_out[0][-1]}). Check the words."
        )
    reasons = {"row": pl.Int64, "first word": pl.String, "second word": pl.String, "reason": pl.String}
    return pl.DataFrame(used, ["a", "b", "relation"], orient="row"), pl.DataFrame(left_out, reasons, orient="row")


def left_out_notes(left_out: pl.DataFrame) -> list[str]:
    examples = "; ".join(f"row {line}: {reason}" for line, *_, reason in left_out.head(3).iter_rows())
    return [f"Pairs left out: {len(left_out):,}, such as {examples}."] if len(left_out) else []


def _given_labels(table: Table, known: Sequence[str]) -> list[str]:
    """The column, if any, that mostly holds the classifier's own labels, spelled as it spells them."""
    spelling = {label.casefold(): label for label in known}
    if "label" in table.columns or table.header:
        candidates = [table.cells("label")]
    else:
        others = (column for column in range(len(table.rows[0])) if column not in table.columns.values())
        candidates = [[row[column] for row in table.rows] for column in others]
    for written in candidates:
        cells = [cell.casefold() for cell in written]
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


Answer = tuple[object, ...]
_ANSWER = {"label": pl.String, "probability": pl.Float64, "relation": pl.String, "reversed": pl.Boolean}


def _named(naming: Naming, pairs: list[Pair]) -> Iterator[Answer]:
    found = naming.probabilities(pairs)
    for shares, best in zip(found, verdicts(found).tolist(), strict=True):
        yield READINGS[best].label, float(shares[best]), *READINGS[best]


def _classified(classifier: RelationClassifier, pairs: list[Pair]) -> Iterator[Answer]:
    for shares in classifier.probabilities(pairs):
        yield classifier.labels[shares.argmax()], float(shares.max()), None, None


def _in_place(pairs: list[Pair | str], answer: Callable[[list[Pair]], Iterator[Answer]]) -> list[Answer | str]:
    answers = answer([pair for pair in pairs if isinstance(pair, tuple)])
    return [pair if isinstance(pair, str) else next(answers) for pair in pairs]


def _in_english(workspace: Workspace, finder: PairFinder, a: str, b: str) -> Pair | str:
    try:
        return translated(workspace, finder, a, b).pair
    except UserError:
        return f"no translation or no vector for {quoted(a)} or {quoted(b)}"


def _name_rows(
    workspace: Workspace, words: list[tuple[str, ...]]
) -> tuple[list[Answer | str], dict[str, str], list[str]]:
    """Each row's answer in its own language, or why it has none; the words taken in another form; likely mistakes."""
    languages = [pair_language(*row) for row in words]
    answers, changed, doubts = {}, dict[str, str](), list[str]()
    for lang in dict.fromkeys(languages):
        naming, rows = (
            naming_of(workspace, lang),
            [row for row, its in zip(words, languages, strict=True) if its == lang],
        )
        finder = pair_finder(workspace, naming.vectors)
        pairs, forms = looked_up_pairs(rows, finder)
        for number, row in enumerate(rows):
            if not language(lang).leans_on_english and all(row) and script_language("".join(row)):
                pairs[number] = _in_english(workspace, finder, *row)
        answers[lang], changed = iter(_in_place(pairs, partial(_named, naming))), changed | forms
        doubts += spelling_notes(
            naming.suggestions([term for pair in pairs if isinstance(pair, tuple) for term in pair])
        )
    return [next(answers[lang]) for lang in languages], changed, doubts


def label_table(workspace: Workspace, table: Table, own: OwnClassifier | None, notes: Sequence[str]) -> Labelled:
    if own:
        pairs, changed = looked_up_pairs(table.words(), PairFinder(own.classifier.pairs.vectors))
        answers, doubts = _in_place(pairs, partial(_classified, own.classifier)), list[str]()
    else:
        answers, changed, doubts = _name_rows(workspace, table.words())
    rows = [
        (*words, *[None] * len(_ANSWER), answer) if isinstance(answer, str) else (*words, *answer, None)
        for words, answer in zip(table.words(), answers, strict=True)
    ]
    items = pl.DataFrame(rows, {"a": pl.String, "b": pl.String, **_ANSWER, "problem": pl.String}, orient="row")
    items = items.select("a", "b", "label", "probability", "problem", *(() if own else ("relation", "reversed")))
    notes = [*(own.all_notes if own else []), *table.notes, *forms_notes(changed), *notes]
    if doubts:
        notes.append(f"Likely typing mistakes, whose pairs have low probabilities: {len(doubts):,}. {doubts[0]}")
    if unlabelled := items["label"].null_count():
        notes.append(f"Rows left without a label, and marked with the reason: {unlabelled:,} of {len(items):,}.")
    if scores := _against_given(table, own.classifier.labels if own else LABELS, items["label"]):
        ours, baseline = scores
        notes.append(
            f"Weighted F1 against the {ours.items:,} labels that these rows have: {ours.text}. "
            f"Saying {baseline.model} gets {baseline.value:.3f}."
        )
    return Labelled(table, items, notes, scores, changed, own)


def _features_for_own(workspace: Workspace, lang: str) -> PairPredictor:
    """The language's model that has read patterns alone, with the terms of the workspace's corpus."""
    shipped = pair_weights(SHIPPED / BUILT_IN[lang].job(NLRA.weights), workspace.device).predictor
    return replace(shipped, vectors=corpus_vectors(workspace, lang))


def own_classifier(workspace: Workspace, table: Table) -> OwnClassifier:
    from relata.core.relations.classifier_trainer import train_own

    if len(table.rows) > MOST_TRAINING_PAIRS:
        raise UserError(f"{table.name} has {len(table.rows):,} pairs. Train on at most {MOST_TRAINING_PAIRS:,}.")
    lang = main_language(" ".join(chain.from_iterable(table.words())))
    ensure(workspace, VECTOR_JOBS[lang])
    predictor = _features_for_own(workspace, lang)
    used, left_out = labelled_pairs_of(table, predictor.vectors, table.cells("label"), MOST_LABELS, repeats=True)
    if used["relation"].n_unique() < 2:
        raise UserError(f"{table.name} needs two labels or more among the pairs whose words have vectors.")
    classifier, f1 = train_own(predictor, used["a", "b"].rows(), used["relation"].to_list())
    notes = [
        f"Trained on {len(used):,} pairs of {table.name}, with {len(classifier.labels)} labels.",
        *left_out_notes(left_out),
    ]
    if f1 is None:
        notes.append("There are too few to keep some back, so it is unchecked.")
    else:
        notes.append(f"Weighted F1 on the 15% of them kept back to stop on: {f1:.3f}.")
    return OwnClassifier(classifier, table, left_out, notes)
