import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from relata.core.pairs.links import find_links, forest_of
from relata.core.pairs.observed import observe
from relata.core.pairs.seen import SeenPairs, is_held_out, pair_keys
from relata.core.pairs.wording import Describer
from relata.core.patterns import Kind

from tests import tiny
from tests.tree_walk import walk

WORDS = ["dog", "cat", "bird", "animal", "mug", "plastic", "make", "red", "hot", "cold"]
VOCABULARY = {word: row for row, word in enumerate(WORDS)}
MADE_OF = (
    "The/the/DET/3/det red/ADJ/3/amod mug/NOUN/5/nsubjpass is/be/AUX/5/auxpass made/make/VERB/0/root of/ADP/5/prep "
    "plastic/NOUN/6/pobj"
)
SUCH_AS = (
    "animals/animal/NOUN/0/root such/ADJ/3/amod as/ADP/1/prep dogs/dog/NOUN/3/pobj ,/PUNCT/4/punct "
    "cats/cat/NOUN/4/conj or/CCONJ/6/cc birds/bird/NOUN/6/conj"
)


def patterns_between(sentence, left_word, right_word):
    tokens = tiny.tokens(sentence)
    forest = forest_of(tokens, VOCABULARY)
    links = find_links(forest)
    wanted = (forest.word[links.left] == VOCABULARY[left_word]) & (forest.word[links.right] == VOCABULARY[right_word])
    return [Describer(tokens, forest, links).pattern(link) for link in np.flatnonzero(wanted)]


def test_a_pair_gets_its_path_satellite_and_sequence():
    path, satellite, sequence = patterns_between(MADE_OF, "mug", "plastic")
    assert (path.kind, path.template) == (Kind.PATH, "X is made of Y")
    assert path.symbols == ["X", "nsubjpass>", "make", "of", "prep<", "Y", "pobj<"]
    assert (satellite.kind, satellite.template) == (Kind.SATELLITE, "red X is made of Y")
    assert (sequence.kind, sequence.symbols) == (Kind.SEQUENCE, ["X", "be", "make", "of", "Y"])


def test_a_head_outside_the_pair_is_a_satellite():
    sentence = "between/ADP/0/root hot/ADJ/1/pobj and/CCONJ/2/cc cold/ADJ/2/conj"
    assert [p.template for p in patterns_between(sentence, "hot", "cold")][:2] == ["X and Y", "between X and Y"]


@pytest.mark.parametrize("member", ["dog", "cat", "bird"])
def test_every_member_of_a_list_has_the_path_of_the_first(member):
    assert patterns_between(SUCH_AS, "animal", member)[0].template == "X such as Y"


def test_members_of_a_list_are_joined_by_its_conjunction():
    assert patterns_between(SUCH_AS, "dog", "bird")[0].template == "X or Y"


@pytest.mark.parametrize(
    ("pair", "template"), [(("mug", "plastic"), "X is made of Y"), (("plastic", "mug"), "Y is made of X")]
)
def test_both_word_orders_are_observed(pair, template):
    [found] = observe(tiny.tokens(MADE_OF, SUCH_AS, MADE_OF), [[{word}] for word in pair])
    assert (found.pattern.template, found.count, found.sentences) == (template, 2, ["The red mug is made of plastic"])


def test_a_term_is_observed_by_its_form_and_a_phrase_by_all_its_words():
    tokens = tiny.tokens("Data/datum/NOUN/2/nsubj fill/VERB/0/root hard/ADJ/4/amod disks/disk/NOUN/2/dobj")
    for second in ([{"disk"}], [{"hard"}, {"disk"}]):
        assert [found.pattern.template for found in observe(tokens, [[{"data"}], second])] == ["X fill Y"]
    assert observe(tokens, [[{"data"}], [{"floppy"}, {"disk"}]]) == []
    assert observe(tokens, [[{"hard"}], [{"hard"}, {"disk"}]]) == []


@st.composite
def sentences(draw):
    order = draw(st.integers(1, 9).flatmap(lambda size: st.permutations(range(1, size + 1))))
    heads = {token: draw(st.sampled_from(order[:n])) if n else 0 for n, token in enumerate(order)}
    lemma = st.sampled_from([*WORDS[:4], "and", "such", "of"])
    pos = st.sampled_from(["NOUN", "NOUN", "PROPN", "VERB", "ADP"])
    dep = st.sampled_from(["nsubj", "prep", "conj", "conj", "cc", "neg", "punct", "case", "fixed"])
    return " ".join(f"{draw(lemma)}/{draw(pos)}/{heads[token]}/{draw(dep)}" for token in sorted(order))


@given(st.lists(sentences(), min_size=1, max_size=12))
def test_links_match_a_plain_tree_walk(corpus):
    tokens = tiny.tokens(*corpus)
    forest = forest_of(tokens, VOCABULARY)
    links = find_links(forest)
    expected = list(walk(tokens, VOCABULARY))
    assert list(zip(links.left, links.right, strict=True)) == [(left, right) for left, right, _ in expected]
    keyed = set(zip(links.key, (pattern for *_, pattern in expected), strict=True))
    assert len(keyed) == len(set(links.key)) == len({pattern for *_, pattern in expected})
    describer = Describer(tokens, forest, links)
    for link in range(len(links.key)):
        assert [token.role for token in describer.pattern(link).tokens if token.is_slot] == ["X", "Y"]


def test_heads_that_run_in_a_circle_do_not_hang():
    links = find_links(forest_of(tiny.tokens("dog/NOUN/2/nsubj cat/NOUN/1/dobj bird/NOUN/0/root"), VOCABULARY))
    assert np.count_nonzero(links.kind == Kind.PATH) == 1


@pytest.mark.parametrize(
    ("sentence", "pair", "template"),
    [
        (
            "animals/animal/NOUN/0/root such/ADJ/4/case as/ADP/2/fixed dogs/dog/NOUN/1/nmod or/CCONJ/6/cc "
            "cat/NOUN/4/conj",
            ("animal", "cat"),
            "X such as Y",
        ),
        ("with/ADP/2/case mug/NOUN/0/root of/ADP/4/case plastic/NOUN/2/nmod", ("mug", "plastic"), "X of Y"),
        ("dog/NOUN/4/nsubj is/be/AUX/4/cop not/PART/4/advmod cat/NOUN/0/root", ("dog", "cat"), "X is not Y"),
        ("either/CCONJ/2/cc:preconj hot/ADJ/0/root or/CCONJ/4/cc cold/ADJ/2/conj", ("hot", "cold"), "either X or Y"),
    ],
)
def test_universal_dependencies_read_as_spacys_labels_do(sentence, pair, template):
    assert patterns_between(sentence, *pair)[0].template == template


def test_the_seen_record_is_exact(tmp_path):
    words = [f"w{n}" for n in range(60)]
    a, b = np.random.default_rng(0).integers(50, size=(2, 500))
    keys, parts = np.unique(pair_keys(a, b)), [tmp_path / f"{number}.npy" for number in range(3)]
    for number, part in enumerate(parts):
        np.save(part, keys[number::3])
    SeenPairs.write(tmp_path, parts, words)
    held = {frozenset(pair) for pair in zip(a, b, strict=True)}
    every = [(i, j) for i in range(60) for j in range(60)]
    answers = SeenPairs(tmp_path).contains([(words[i], words[j]) for i, j in every])
    assert answers.tolist() == [frozenset(pair) in held for pair in every]


def test_one_percent_of_pairs_is_held_out_in_both_orders():
    a, b = np.random.default_rng(0).integers(50_000, size=(2, 200_000))
    assert is_held_out(a, b).mean() == pytest.approx(0.01, abs=0.001)
    assert (is_held_out(a, b) == is_held_out(b, a)).all()
