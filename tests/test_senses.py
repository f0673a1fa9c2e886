import gzip

import numpy as np
import pytest
import torch
import wn
from hypothesis import given
from hypothesis import strategies as st

from core.errors import UserError
from core.index import CosineIndex
from core.senses import placing_trainer
from core.senses.autoextend import AutoExtend, AutoExtendConfig, Structure, extend
from core.senses.languages import Japanese
from core.senses.placing import Clues
from core.statistics import calibration_error
from core.training import Schedule
from core.vectors import unit
from core.word2vec import read_word2vec
from db.senses import Decision, read_decisions, save_decision, withdraw_decision
from precompute import sources
from precompute.senses.explore import hypernym_chain, translations
from precompute.senses.jobs import sense_space
from precompute.senses.resources import built_in_surface
from precompute.wordnets import wordnet

# Word 1 is in both synsets, and words 0 and 2 in one each.
WORD_OF, SYNSET_OF, RELATED = np.array([0, 1, 1, 2]), np.array([0, 0, 1, 1]), np.array([[0, 1]])
BIRD, CRANE = "01503061-n", "00000300-n"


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


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("おいしかった", "おいしい"),
        ("ｵｲｼｲ", "美味しい"),
        ("美味しくない", "美味しい"),
        ("ガラス", "ガラス"),
        ("ｶﾗｽ", "カラス"),
        ("旨い-00000003-s", "旨い-00000003-a"),
        (BIRD, BIRD),
    ],
)
def test_japanese_look_up(built, typed, label):
    assert sense_space(built, "ja").look_up(typed)[0].label == label


def test_a_conjugated_verb_is_tried_whole_first():
    forms = Japanese().dictionary_forms("勉強した")
    assert forms.index("勉強する") < forms.index("勉強")


def test_every_japanese_word_has_a_vector_of_its_own(built):
    space = sense_space(built, "ja")
    words = unit(space.matrix[: len(space.graph.words)])
    assert np.linalg.norm(words, axis=1) == pytest.approx(1)
    assert (words @ words.T - np.eye(len(words))).max() < 0.999


def test_neighbours_filter_by_kind_and_part_of_speech(built, relata):
    items = relata.json("neighbours", "美味しい")["items"]
    assert items[0] == items[0] | {"kind": "lexeme", "label": "美味しい-00000003-a", "gloss": "味が良い"}
    assert items[0]["english_gloss"] == "pleasing to the taste"
    synsets = relata.json("neighbours", "美味しい", "--kind", "synset", "--pos", "noun")["items"]
    assert {(item["kind"], item["synset"][-1]) for item in synsets} == {("synset", "n")}
    assert "Relata can place it" in relata.error("neighbours", "電子書籍")
    assert "no kind" in relata.error("neighbours", "鳥", "--kind", "sense")
    assert "only English words" in relata.error("neighbours", "鳥", "--model", "cpae")


def test_a_synset_leads_upwards_and_into_the_other_language(built):
    assert hypernym_chain(built, "ja", CRANE).select("words", "linked").rows()[:4] == [
        ("鶴", True),
        ("鳥, 鳥類", True),
        ("動物, 獣", True),
        ("creature", False),
    ]
    assert translations(built, "ja", CRANE) == {"en": ["crane"]}


@pytest.mark.parametrize(
    ("sentence", "synset"),
    [("An eagle and a crane with white feathers", CRANE), ("a crane, a drill and a wrench", "00000301-n")],
)
def test_a_sentence_picks_the_sense(built, relata, sentence, synset):
    assert relata.json("neighbours", "cranes", "--context", sentence)["items"][0]["synset"] == synset


def test_held_out_words_are_gone_before_anything_is_learned(cache, monkeypatch):
    graphs, clues_of = [], Clues.of
    monkeypatch.setattr(Clues, "of", lambda graph, *more: graphs.append(graph) or clues_of(graph, *more))
    placing_trainer.train_placer(wordnet("ja"), built_in_surface("ja"))
    test, training = placing_trainer.held_out_words(sorted(set(wordnet("ja").senses["word"])))
    assert test
    assert not set(test) & set(training)
    assert [set(graph.words) & {*test, *training} for graph in graphs] == [set()]


def test_place_takes_words_and_files(built, relata, tmp_path):
    alone = relata.json("place", "ハヤブサ", "--gloss", "速く飛ぶ鳥")
    assert [item["score"] for item in alone["items"]] == sorted(
        (item["score"] for item in alone["items"]), reverse=True
    )
    assert {item["relation"] for item in alone["items"]} <= {"join", "under"}
    (tmp_path / "new.csv").write_bytes("単語,語釈\nハヤブサ,速く飛ぶ鳥\n鳥,\n".encode("cp932"))
    listed = relata.json("place", "--file", tmp_path / "new.csv")
    assert [word["listed"] for word in listed["words"]] == [False, True]
    assert listed["items"][0]["score"] == pytest.approx(alone["items"][0]["score"], abs=1e-4)


def test_decisions_survive_a_rebuild_and_load_in_wn(fresh, relata, tmp_path):
    decisions = [
        Decision("ja", "ツル", CRANE, "join", True),
        Decision("ja", "隼<&>", BIRD, "under", True, '速い "鳥"'),
        Decision("ja", "机", BIRD, "join", False),
    ]
    for decision in [*decisions, mistake := Decision("ja", "椅子", BIRD, "join", True)]:
        save_decision(fresh.engine, decision)
    withdraw_decision(fresh.engine, mistake)
    relata("build", "senses-ja")
    assert set(read_decisions(fresh.engine, "ja")) == set(decisions)

    relata("export", "placements", "--out", tmp_path / "new.xml")
    wn.config.data_directory = tmp_path / "wn"
    for file in (sources.fetch("omw-ja") / "lexicon", tmp_path / "new.xml"):
        wn.add(file, progress_handler=None)
    extended = wn.Wordnet("omw-ja omw-ja-relata", expand="", normalizer=None)
    assert sorted(extended.synsets("ツル")[0].lemmas()) == ["ツル", "鶴"]
    [falcon] = extended.synsets("隼<&>")
    assert (falcon.definition(), falcon.hypernyms()[0].id) == ('速い "鳥"', f"omw-ja-{BIRD}")
    assert extended.synsets("机") == extended.synsets("椅子") == []


def test_any_lexicon_runs_with_a_users_vectors(fresh, relata, vectors, tmp_path):
    words = ["owl", "crow", "bird", "hammer", "knife", "tool", "steel", "trees"]
    lines = [" ".join([word, *map(str, row[:40])]) for word, row in zip(words, vectors.raw(words), strict=True)]
    (tmp_path / "own.vec").write_text("\n".join(["8 40", *lines]))
    lexicon = sources.fetch("omw-en") / "lexicon"
    assert "both --lexicon and --vectors" in relata.error("build", "--lang", "sco", "--lexicon", lexicon)
    assert "not a WN-LMF file" in relata.error("build", "--lang", "sco", "--lexicon", tmp_path / "own.vec")
    relata("build", "senses-sco", "--lang", "sco", "--lexicon", lexicon, "--vectors", tmp_path / "own.vec")
    assert relata.json("neighbours", "owl", "--lang", "sco")["items"][0]["label"].startswith("owl-")


@pytest.mark.parametrize("text", ["2 2\nＤog 3 4 \n犬 0 1\n", "\ufeffdog\t3\t4\r\n\r\n犬\t0\t1\r\nDOG\t9\t9"])
def test_word2vec_files_with_or_without_a_header(tmp_path, text):
    (tmp_path / "a.vec.gz").write_bytes(gzip.compress(text.encode()))
    read = read_word2vec(tmp_path / "a.vec.gz")
    assert read.words == ["dog", "犬"]
    assert read.raw(["dog"])[0] == pytest.approx([0.6, 0.8], abs=1e-3)


@pytest.mark.parametrize(
    ("data", "message"), [(b"dog 1 2\ncat 1\n", "line 2"), (b"1 2\ndog \xff\xfe", "binary"), (b"", "no vectors")]
)
def test_a_bad_word2vec_file_is_named(tmp_path, data, message):
    (tmp_path / "a.vec").write_bytes(data)
    with pytest.raises(UserError, match=message):
        read_word2vec(tmp_path / "a.vec")


def test_embed_takes_words_and_senses(built, relata, tmp_path):
    (tmp_path / "words.csv").write_text(f"おいしかった\n電子書籍\n鶴-{CRANE}\n{CRANE}\n")
    report = relata.json("embed", tmp_path / "words.csv", "--model", "autoextend", "--out", tmp_path / "out.npy")
    assert (report["looked_up"], [row["index"] for row in report["missing"]]) == ({"おいしかった": "おいしい"}, [1])
    *_, lexeme, synset = np.load(tmp_path / "out.npy")
    assert lexeme == pytest.approx(synset)  # its only word
