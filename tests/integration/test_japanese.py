"""Japanese in every method, on a tiny JMdict and wordnet."""

import numpy as np
import pytest

from relata import UserError
from relata.lexicon import Lexicon


@pytest.fixture
def lexicon(built):
    return Lexicon(built)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("イヌ", "犬"),
        ("ﾘﾝｺﾞ", "りんご"),
        ("べんとう", "弁当"),
        ("お弁当", "弁当"),
        ("申込", "申し込み"),
        ("食べなかった", "食べる"),
        ("よさそう", "良い"),
    ],
)
def test_variants_and_inflections_reach_one_entry(lexicon, typed, found):
    assert lexicon.pair(typed, "机").a == found


def test_a_pair_gets_a_japanese_sentence_and_its_words_readings(lexicon):
    report = lexicon.pair("犬", "動物")
    assert (report.relation.sentence, report.relation.english) == ("犬は動物の一種だ", "a dog is a kind of animal")
    assert [meaning.text for meaning in report.meanings] == ["犬 (いぬ): dog", "動物 (どうぶつ): animal"]
    assert report.patterns[0].phrase.text in ("犬は動物である", "犬などの動物")
    assert not any(" " in row["text"] + row["template"] for row in report.to_frame().to_dicts())
    assert "動物は犬である" not in report.to_frame()["text"].head(3)


def test_the_two_senses_are_chosen_together(lexicon):
    assert [lexicon.pair("金", other).meanings[0].english for other in ("銀", "財布")] == ["gold", "money"]


def test_a_carried_phrase_says_where_it_is_from(lexicon):
    first = lexicon.pair("大きい", "小さい").to_frame().row(0, named=True)
    assert "「大きい」" in first["text"]
    assert first["note"].startswith("from the English model's")


def test_a_word_outside_the_vocabulary_has_a_vector_a_reading_and_a_gloss(lexicon):
    assert lexicon.pair("任天堂", "机").meanings[0].text == "任天堂 (にんてんどう): Nintendo"
    vectors = lexicon.embed(["信濃川", "電気自動車", "食べさせられた"])
    assert (vectors.missing, np.isfinite(vectors).all()) == ([], True)
    with pytest.raises(UserError, match="No vector"):
        lexicon.pair("ヌヴャポゥゾ", "机")


def test_a_mixed_pair_is_answered_in_english(lexicon):
    report = lexicon.pair("犬", "animal")
    assert (report.relation.sentence, report.meanings[0].word) == ("a dog is a kind of animal", "犬")
    assert lexicon.pair("silver", "金").b == "gold"
    same = lexicon.pair("dog", "犬")
    assert (same.relation.sentence, same.patterns, same.to_dict()["similar"]) == ("犬 means dog", [], [])


def test_every_interface_agrees(lexicon):
    pairs = [("犬", "動物"), ("owl", "bird"), ("暑い", "寒い"), ("猫", "animal"), ("包丁", "切る")]
    items = lexicon.classify([*pairs, ("ヌヴャポゥゾ", "机")]).items
    assert items["relation"].to_list() == [
        "kind",
        "kind",
        "opposite",
        "kind",
        lexicon.pair(*pairs[4]).relation.name,
        None,
    ]
    for (a, b), probability in zip(pairs, items["probability"], strict=False):
        assert lexicon.pair(a, b).relation.probability == pytest.approx(probability, abs=1e-4)
        assert lexicon.similarity(a, b).relation == lexicon.pair(a, b).relation


@pytest.mark.xfail(reason="On the tiny data, 包丁 is taken for what is cut")
def test_a_tool_has_a_purpose(lexicon):
    assert lexicon.pair("包丁", "切る").relation.name == "purpose"


@pytest.mark.xfail(reason="Phrases that contradict the verdict are dropped, which leaves fewer than were asked for.")
def test_a_pair_gets_ten_phrases(lexicon):
    assert len(lexicon.pair("フクロウ", "鳥").patterns) == 10


def test_similarity_and_rated_pairs(lexicon):
    assert lexicon.similarity("暑い", "寒い").verdict == "related, but not similar"
    rated = [("道具", "工具", 6), ("犬", "猫", 3), ("犬", "机", 0)]
    assert {score.model: score.value for score in lexicon.evaluate("similarity", file=rated).scores}["fused"] == 100


def test_analogies_and_typed_patterns(lexicon):
    assert lexicon.analogy("暑い", "寒い", "大きい").items["label"][0] == "小さい"
    assert lexicon.analogy("寒い", pattern="XはYの反対だ").items["label"][0] == "暑い"


def test_a_classifier_of_ones_own(lexicon):
    rows = [("犬", "動物", "上位"), ("りんご", "果物", "上位"), ("暑い", "寒い", "反対"), ("大きい", "小さい", "反対")]
    assert lexicon.classify([("猫", "動物")], train=rows).items["label"].to_list() == ["上位"]


def test_a_definition_is_the_dictionaries(built, relata):
    entry = relata.json("define", "とり")
    assert (entry["word"], entry["reading"], entry["definitions"]) == ("鳥", "とり", [])
    assert (entry["wordnet"], entry["glosses"][0]["english"]) == (["羽のある動物; 卵を産む"], "bird")


def test_the_verdict_follows_a_japanese_corpus(fresh, tmp_path):
    sentences = ["机は木でできている。", "箸は鳥の一種である。", "犬が弁当を食べる。", "猫がりんごを食べる。"]
    (tmp_path / "text.txt").write_text("\n".join(sentences * 3), encoding="utf-8")
    lexicon = Lexicon(fresh)
    lexicon.build("evidence", corpus=tmp_path / "text.txt")
    relation = lexicon.pair("箸", "鳥").relation
    assert (relation.name, relation.source, relation.evidence[0].text) == ("kind", "corpus", sentences[1])
    assert lexicon.define("弁当").sentence == sentences[2]
