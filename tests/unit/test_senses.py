import gzip

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from relata.core.errors import UserError
from relata.core.index import CosineIndex
from relata.core.io.word2vec import read_word2vec
from relata.core.lang.japanese import Japanese
from relata.core.schedule import Schedule
from relata.core.senses.autoextend import AutoExtend, AutoExtendConfig, Structure
from relata.core.senses.autoextend_trainer import extend
from relata.core.statistics import calibration_error
from relata.core.vectors import unit

# Word 1 is in both synsets, and words 0 and 2 in one each.
WORD_OF, SYNSET_OF, RELATED = np.array([0, 1, 1, 2]), np.array([0, 0, 1, 1]), np.array([[0, 1]])


def test_the_three_loss_terms_by_hand():
    model = AutoExtend(Structure(*map(torch.tensor, (WORD_OF, SYNSET_OF, RELATED)), words=3, synsets=2), dim=1)
    words = torch.tensor([[1.0], [2.0], [5.0]])
    # Equal shares give lexemes 1, 1, 1, 5 and synsets 2, 6; then lexemes 1, 1, 3, 3 and words 1, 4, 3.
    assert model.loss(words, AutoExtendConfig()).item() == pytest.approx(
        0.2 * 8 / 3 + 0.2 * 8 / 4 + 0.03 * (3 - 1) ** 2
    )


def test_lexemes_sum_to_their_word_and_synset_and_the_loss_converges():
    words = np.random.default_rng(0).normal(size=(3, 20)).astype(np.float32)
    config = AutoExtendConfig(schedule=Schedule(steps=100, optimiser="adam", learning_rate=0.2, mixed_precision=False))
    lexemes, synsets, losses = extend(words, WORD_OF, SYNSET_OF, RELATED, config, torch.device("cpu"))
    assert np.eye(3)[WORD_OF].T @ lexemes == pytest.approx(words, abs=1e-5)
    assert np.eye(2)[SYNSET_OF].T @ lexemes == pytest.approx(synsets, abs=1e-5)
    assert losses[-1] < 0.7 * losses[0]
    assert losses[-1] == pytest.approx(losses[-10], rel=0.01)


@given(st.integers(0, 1000), st.integers(1, 12), st.sampled_from([1.0, 0.01]))
def test_the_index_is_exact_even_among_near_ties(seed, k, spread):
    rng = np.random.default_rng(seed)
    matrix = (rng.normal(size=24) + spread * rng.normal(size=(200, 24))).astype(np.float16)
    query, allowed = rng.normal(size=24), rng.random(200) < rng.choice([0.03, 0.8])
    rows, cosines = CosineIndex.of(matrix).nearest(query, k, allowed)
    assert allowed[rows].all()
    assert cosines == pytest.approx(np.sort((unit(matrix) @ unit(query))[allowed])[::-1][:k], abs=1e-6)


def test_each_sense_of_a_word_lands_by_its_own_synset_even_beside_a_hub():
    rng = np.random.default_rng(0)
    animal, spy = rng.normal(size=(2, 60))
    others = [meaning + 0.3 * rng.normal(size=60) for meaning in [animal] * 5 + [spy] * 5 + [animal] * 20]
    words = np.array([animal + spy, *others], np.float32)
    # Word 0 is in synsets 0 and 1, and synset 0 has twenty one-word hyponyms.
    word_of, synset_of = np.array([0, *range(31)]), np.array([0, 1, *[0] * 5, *[1] * 5, *range(2, 22)])
    related = np.array([(0, hyponym) for hyponym in range(2, 22)])
    lexemes = extend(words, word_of, synset_of, related, AutoExtendConfig(), torch.device("cpu"))[0]
    assert (unit(lexemes[:2]) @ unit(np.array([animal, spy])).T).argmax(axis=1).tolist() == [0, 1]


def test_calibration_error_by_hand():
    assert calibration_error(np.array([0.9, 0.9, 0.2, 1.0]), np.array([1, 0, 0, 1])) == pytest.approx((0.8 + 0.2) / 4)


def test_a_conjugated_verb_is_tried_whole_first():
    forms = Japanese().dictionary_forms("勉強した")
    assert forms.index("勉強する") < forms.index("勉強")


@pytest.mark.parametrize("text", ["2 2\nＤog 3 4 \n犬 0 1\n", "\ufeffdog\t3\t4\r\n\r\n犬\t0\t1\r\nDOG\t9\t9"])
def test_word2vec_files_with_or_without_a_header(tmp_path, text):
    (tmp_path / "a.vec.gz").write_bytes(gzip.compress(text.encode()))
    read, _ = read_word2vec(tmp_path / "a.vec.gz")
    assert read.words == ["dog", "犬"]
    assert read.raw(["dog"])[0] == pytest.approx([0.6, 0.8], abs=1e-3)


@pytest.mark.parametrize(
    ("data", "message"), [(b"dog 1 2\ncat 1\n", "line 2"), (b"1 2\ndog \xff\xfe", "binary"), (b"", "no vectors")]
)
def test_a_bad_word2vec_file_is_named(tmp_path, data, message):
    (tmp_path / "a.vec").write_bytes(data)
    with pytest.raises(UserError, match=message):
        read_word2vec(tmp_path / "a.vec")
