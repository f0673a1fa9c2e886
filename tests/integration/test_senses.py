import numpy as np
import pytest
import wn
from relata.core.senses import placing_trainer
from relata.core.senses.placing import Clues
from relata.core.vectors import unit
from relata.db.senses import Decision, read_decisions, replace_decisions, save_decision
from relata.resources import sources
from relata.resources.models.registry import sense_model
from relata.resources.vectors import built_in_surface
from relata.resources.wordnets import wordnet

from relata.lexicon import Lexicon

BIRD, CRANE = "01503061-n", "00000300-n"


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
    assert sense_model(built, "ja").load(built).look_up(typed)[0].label == label


def test_every_japanese_word_has_a_vector_of_its_own(built):
    space = sense_model(built, "ja").load(built)
    words = unit(space.matrix[: len(space.graph.words)])
    assert np.linalg.norm(words, axis=1) == pytest.approx(1)
    assert (words @ words.T - np.eye(len(words))).max() < 0.999


def test_neighbours_filter_by_kind_and_part_of_speech(built, relata):
    items = relata.json("neighbours", "美味しい", "--model", "autoextend")["items"]
    assert items[0] == items[0] | {"kind": "lexeme", "label": "美味しい-00000003-a", "gloss": "味が良い"}
    assert items[0]["english_gloss"] == "pleasing to the taste"
    synsets = relata.json("neighbours", "美味しい", "--model", "autoextend", "--kind", "synset", "--pos", "noun")[
        "items"
    ]
    assert {(item["kind"], item["synset"][-1]) for item in synsets} == {("synset", "n")}
    assert "Relata can place it" in relata.error("neighbours", "電子書籍")
    assert "no kind" in relata.error("neighbours", "鳥", "--kind", "sense")
    assert "cpae has no Japanese words" in relata.error("neighbours", "鳥", "--model", "cpae")


@pytest.mark.parametrize(
    ("options", "label"), [((), "04451818-n"), (("--kind", "lexeme"), "道具-04451818-n"), (("--pos", "verb"), None)]
)
def test_the_gloss_model_is_the_default_for_senses(built, relata, options, label):
    """Of the tiny wordnet's synsets, only bird's and tool's are WordNet's own."""
    found = relata.json("neighbours", "鳥", *options)
    assert found["model"] == "gloss"
    assert [(item["label"], item["sense"]) for item in found["items"]] == ([(label, "01503061-n")] if label else [])


def test_a_synset_leads_upwards_and_into_the_other_language(built):
    assert Lexicon(built).senses(CRANE, "ja").hypernyms().select("words", "linked").rows()[:4] == [
        ("鶴", True),
        ("鳥, 鳥類", True),
        ("動物, 獣", True),
        ("creature", False),
    ]
    assert Lexicon(built).senses(CRANE, "ja").translations() == {"en": ["crane"]}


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
    replace_decisions(fresh.engine, [mistake])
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


def test_embed_takes_words_and_senses(built, relata, tmp_path):
    (tmp_path / "words.csv").write_text(f"おいしかった\n電子書籍\n鶴-{CRANE}\n{CRANE}\n")
    report = relata.json("embed", tmp_path / "words.csv", "--model", "autoextend", "--out", tmp_path / "out.npy")
    assert (report["looked_up"], [row["index"] for row in report["missing"]]) == ({"おいしかった": "おいしい"}, [1])
    *_, lexeme, synset = np.load(tmp_path / "out.npy")
    assert lexeme == pytest.approx(synset)  # its only word
