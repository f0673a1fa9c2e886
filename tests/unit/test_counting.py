from collections import Counter

import pytest
from relata.core.pairs import counting
from relata.core.pairs.seen import SeenPairs
from relata.core.pairs.triples import Triples
from relata.core.workers import on_processes, on_threads

from tests import tiny
from tests.tree_walk import walk

SENTENCES = [tiny.SENTENCES[name].format(a=a, b=b) for _, a, b, name in tiny.related_pairs()]
SHARDS = [SENTENCES[start::4] + SENTENCES[:20] for start in range(4)]
VOCABULARY = {word: row for row, word in enumerate(sorted({w for _, a, b, _ in tiny.related_pairs() for w in (a, b)}))}


def rows(store):
    return sorted(zip(*(column.tolist() for column in vars(Triples.joined(list(store))).values()), strict=True))


@pytest.fixture(autouse=True)
def several_parts(monkeypatch):
    monkeypatch.setattr(counting, "_LINKS_PER_PART", 150)


@pytest.mark.parametrize("mapper", [on_threads, on_processes])
def test_workers_keep_the_order_and_read_only_a_little_ahead(mapper, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    items = iter(range(0, -50, -1))
    results = mapper(abs, items)
    assert next(results) == 0
    assert (skipped := -next(items)) <= 4
    assert list(results) == [number for number in range(1, 50) if number != skipped]


def test_counts_over_shards_and_parts_equal_a_plain_walks(tmp_path):
    store, tokens = tiny.counted(tmp_path, VOCABULARY, *SHARDS), tiny.tokens(*(s for shard in SHARDS for s in shard))
    words = [VOCABULARY.get(lemma) for lemma in tokens["lemma"]]
    walked = Counter((words[left], words[right], pattern) for left, right, pattern in walk(tokens, VOCABULARY))
    assert store.parts > 2
    assert sorted((a, b, n) for a, b, _, n in rows(store)) == sorted((a, b, n) for (a, b, _), n in walked.items())
    assert len(store.patterns) == len({pattern for *_, pattern in walked})


def test_a_pair_is_seen_even_if_its_pattern_is_too_rare_for_the_table(tmp_path):
    assert len(tiny.counted(tmp_path, VOCABULARY, *SHARDS, table_size=1).patterns) == 1
    asked = [("owl", "beak"), ("beak", "owl"), ("owl", "bird"), ("owl", "crow"), ("owl", "knife"), ("owl", "unheard")]
    assert SeenPairs(tmp_path).contains(asked).tolist() == [True] * 4 + [False] * 2


@pytest.mark.parametrize("survived", [2, 5, 7])
def test_a_killed_count_carries_on_to_the_same_result(tmp_path, survived):
    done = []

    def dying(work, items):
        for result in on_threads(work, items):
            if len(done) == survived:
                done.append(None)
                raise KeyboardInterrupt
            done.append(None)
            yield result

    with pytest.raises(KeyboardInterrupt):
        tiny.counted(tmp_path / "killed", VOCABULARY, *SHARDS, mapper=dying)
    resumed = tiny.counted(tmp_path / "killed", VOCABULARY, *SHARDS, mapper=dying)
    whole = tiny.counted(tmp_path / "whole", VOCABULARY, *SHARDS)
    assert (rows(resumed), resumed.patterns) == (rows(whole), whole.patterns)
    assert len(done) == (9 if survived >= 4 else 9 + survived)  # only an unfinished first pass is done again
