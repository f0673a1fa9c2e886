import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from relata.core.definitions.bloom import BloomFilter
from relata.core.definitions.dataset import Answers
from relata.core.definitions.dictionaries import gloss_definitions, read_gcide
from relata.core.definitions.examples import Example
from relata.core.definitions.metrics import References
from relata.core.definitions.scoring import DefinitionTest
from relata.core.definitions.semcor import read_semcor
from relata.core.definitions.text import readable, tokens

from tests.tiny_definitions import GCIDE, SEMCOR, definition_sources  # noqa: F401

WORDS = st.lists(st.text("bdfgklm", min_size=2, max_size=6), min_size=1, max_size=12)


def test_bleu_by_hand():
    # Matches are 6/6, 4/5, 2/4 and 1/3, and the reference has seven words.
    assert References([list("abcdxef")]).bleu(list("abcdef")) == pytest.approx(0.59855, abs=1e-5)


def test_bleu_clips_repeats_and_takes_the_nearest_length():
    references = References([list("ab"), list("acdefg")])
    assert references.bleu(list("aaa")) == pytest.approx((2 / 4 * 1 / 3 * 1 / 2) ** 0.25)
    assert references.bleu(["z"]) == pytest.approx(0.5**0.25 / math.e)
    assert references.bleu([]) == 0


def test_rouge_l_by_hand():
    assert References([list("xy"), list("axbycz")]).rouge_l(list("abcd")) == pytest.approx(2 * 3 / (4 + 6))


def test_a_benchmark_averages_by_word_and_finds_its_best_constant():
    texts = {"owl": ["a bird of prey", "a wise person", "a night worker"], "crow": ["a bird of black feathers"]}
    benchmark = DefinitionTest([Example(word, text, "wordnet") for word in texts for text in texts[word]])
    scores = benchmark.scores(["a wise person", ""])
    assert (scores["bleu"]["mean"], scores["rouge_l"], scores["empty"]) == (50, 50, 1)
    assert scores["by_content_words"] == {"2 to 4": {"bleu": 50, "items": 2}}
    assert benchmark.gain(["a wise person", ""], over=["", ""])["mean"] == 50
    assert benchmark.best_constant(3) == "a bird of prey"  # 100 and 52, where the crow's own gets 51 and 100


def test_gcide_gives_definitions_and_nothing_around_them():
    assert list(read_gcide(GCIDE)) == [
        ("owl", "a night bird with a flat face"),
        ("owl", "a hooter"),
        ("owl", "a solemn person"),
        ("hammer", "an iron - headed tool for driving nails"),
        ("hammer", "a bird , that lives in trees"),
        ("sparrow", "a small brown bird"),
    ]


@given(st.lists(WORDS, min_size=1, max_size=4), st.booleans())
def test_gcide_senses_survive_line_breaks(senses, numbered):
    bodies = ["\n      ".join(words).capitalize() + ". --Milton.\n      [1913 Webster]\n" for words in senses]
    bodies = [f"{number}. {body}" for number, body in enumerate(bodies, 1)] if numbered else bodies[:1]
    entry = 'Thing \\Thing"\\, n. [AS. thing,\n   Cf. {Think}.]\n   ' + "\n   ".join(bodies)
    assert list(read_gcide(entry)) == [("thing", " ".join(words)) for words in senses[: len(bodies)]]


@given(st.text('Ab \n\\[](){};.,-"1<>/='))
def test_the_readers_take_any_text(text):
    found = [definition for _, definition in read_gcide(f"Word \\Word\\, n.\n {text}")] + gloss_definitions(text, "v")
    assert all(definition and ";" not in definition for definition in found)
    assert list(read_semcor(f"<s {text}", {})) == []


@given(WORDS, st.sampled_from([" ", "-", ", ", "'s "]))
def test_readable_text_comes_back_from_its_tokens(words, between):
    assert readable(" ".join(tokens(between.join(words)))) == between.join(words)


def test_semcor_gives_each_tagged_word_its_sentence():
    synsets = {"owl%1:05:00::": "1-n", "person%1:03:00::": "2-n"}
    assert list(read_semcor(SEMCOR, synsets)) == [("owl", "1-n", "ann lee saw owls & mice .")]


def test_answers_ignore_punctuation_and_fill_gaps():
    answers = Answers(["a tall , thin <unk>", "to <unk>"])
    assert "a tall thin bird" in answers
    assert "a tall fat bird" not in answers
    assert "to fly" not in answers


@given(st.sets(st.text(min_size=1), max_size=50))
def test_a_bloom_filter_holds_its_words_and_no_others(words):
    kept = BloomFilter.of(words)
    assert all(word in kept for word in words)
    assert not any(f"not {word}" in kept for word in words)
