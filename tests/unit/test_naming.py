from collections import Counter

import numpy as np
import polars as pl
import pytest
from relata.core.lang.english import article_for
from relata.core.relations.lessons import without
from relata.core.relations.namer_trainer import relation_scores
from relata.core.relations.names import FAMILIES, READINGS, Reading, label_shares, readings_of_pattern, verdicts
from relata.resources.datasets import labelled_pairs_file


def shares(**given):
    return [0 if reading.reversed else given.get(reading.name, 0) for reading in READINGS]


def test_the_verdict_is_the_best_relation_of_the_best_family():
    found = np.array([shares(kind=0.4, part=0.35, material=0.25), shares(kind=0.6, part=0.4)])
    assert [READINGS[column].name for column in verdicts(found)] == ["part", "kind"]
    assert label_shares(found).max(axis=1) == pytest.approx([0.6, 0.6])


def test_scores_count_a_pair_without_vectors_as_wrong():
    rows = [("a", "b", "kind"), ("a c", "b", "instance"), ("d", "e", "part"), (None, None, "part")]
    found = np.array([shares(kind=1), shares(kind=0.8, part=0.2), shares(place=0.6, part=0.4)])
    scores = relation_scores(found, pl.DataFrame(rows, ["a", "b", "target"], orient="row"))
    assert [scores[name] for name in ("relation", "family", "confidently_wrong", "phrase_family")] == [
        0.25,
        0.5,
        0.25,
        1,
    ]


def test_the_parts_share_no_first_word_and_no_pair():
    parts = [
        [line.split("\t") for line in labelled_pairs_file(part).read_text(encoding="utf-8").lower().splitlines()[1:]]
        for part in ("train", "dev", "test")
    ]
    rows = [row for part in parts for row in part]
    assert len({frozenset(row[:2]) for row in rows}) == len(rows) > 6000
    assert sum(len({a for a, *_ in part}) for part in parts) == len({a for a, *_ in rows})
    assert Counter(relation for *_, relation in rows).keys() == FAMILIES.keys()


def test_a_barred_pair_goes_in_either_order():
    table = pl.DataFrame({"a": ["x", "y", "z"], "b": ["y", "x", "x"]})
    assert without(table, {("x", "y")}).rows() == [("z", "x")]


@pytest.mark.parametrize(
    ("pattern", "first"),
    [
        ("An X is a kind of Y.", Reading("kind")),
        ("X is part of Y", Reading("part", True)),
        ("Y is the opposite of X", Reading("opposite")),
    ],
)
def test_a_pattern_that_asks_for_a_relation(pattern, first):
    assert readings_of_pattern(pattern)[0] == first


def test_articles():
    assert [article_for(word) for word in ("owl", "urn", "unit", "hour", "urchin", "ewe")] == [
        "an",
        "an",
        "a",
        "an",
        "an",
        "a",
    ]
