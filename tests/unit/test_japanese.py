"""Japanese grammar: slots that conjugate, what patterns say, and what sentences state."""

import numpy as np
import polars as pl
import pytest
from relata.core.lang import JAPANESE
from relata.core.lang.jmdict import Entry, Sense
from relata.core.lookup import split_pairs
from relata.core.patterns import Kind, Pattern, Token
from relata.core.relations.japanese_phrases import agreement, carried
from relata.core.relations.japanese_sentences import Forms, japanese_sentence
from relata.core.relations.japanese_statements import find_japanese_statements
from relata.core.relations.names import READINGS, Reading
from relata.core.translation import JapaneseWord
from relata.resources.datasets import model_labelled_pairs


def pattern(text):
    """Each token is X/POS, Y/POS, or form/role/lemma/POS, whose last parts may be left out."""
    tokens = []
    for word in text.split():
        form, *rest = word.split("/")
        if form in ("X", "Y"):
            tokens.append(Token(form, "", "", rest[0] if rest else "NOUN", -1, ""))
        else:
            role, lemma, pos = [*rest, *["marker", form, "ADP"][len(rest) :]]
            tokens.append(Token(role, form, lemma, pos, -1, ""))
    return Pattern(Kind.PATH, tuple(tokens))


def forms(text, pos="noun"):
    entry = Entry(text, "", [Sense([], [pos], [], [], [])], 0)
    return Forms(JapaneseWord(text, [entry], frozenset(), []), "thing", None)


def sure(name, reversed=False):
    return np.eye(len(READINGS))[READINGS.index(Reading(name, reversed))]


IS = "で/marker/だ/AUX ある/filler"


@pytest.mark.parametrize(
    ("written", "x", "y", "expected"),
    [
        ("X/VERB し/filler た/filler Y", "泳ぐ", "魚", "泳いだ魚"),
        ("X/VERB し/filler た/filler Y", "掃除", "部屋", "掃除した部屋"),
        ("X/VERB て/filler Y/VERB", "食べる", "寝る", "食べて寝る"),
        ("X/VERB て/filler Y/VERB", "帰る", "休む", "帰って休む"),
        ("X/VERB する/filler の/filler に Y/VERB", "切る", "使う", "切るのに使う"),
        ("X/ADJ な/filler/だ Y", "甘い", "菓子", "甘い菓子"),
        ("X/ADJ Y", "静か", "部屋", "静かな部屋"),
        ("X/ADJ Y/VERB", "速い", "走る", "速く走る"),
        ("X が Y/ADJ", "部屋", "静か", "部屋が静かだ"),
        (f"X は Y/ADJ {IS}", "砂糖", "甘い", "砂糖は甘い"),
        ("X は Y で 作ら/link/作る/VERB", "豆腐", "大豆", "豆腐は大豆で作られる"),
        (f"X の Y {IS}", "木", "机", "木の机"),
        ("X と Y", "暑い", "寒い", "「暑い」と「寒い」"),
        ("X の Y", "電気 自動車", "電池", "電気自動車の電池"),
    ],
)
def test_a_slot_is_inflected(written, x, y, expected):
    assert "".join(JAPANESE.fill(pattern(written), {"X": x, "Y": y}, None)[1]) == expected


def test_a_pattern_agrees_only_with_the_relation_that_it_says():
    words, is_a = [forms("猫"), forms("動物")], pattern(f"X は Y {IS}")
    assert [agreement(is_a, words, shares) for shares in (sure("kind"), sure("kind", True), sure("sibling"))] == [
        1,
        0,
        0,
    ]
    assert agreement(is_a.mirrored(), words, sure("kind", True)) == 1
    assert agreement(pattern("X を Y/VERB"), words, sure("object", True)) == 0  # 動物 is no verb


def test_an_english_pattern_is_carried_across_in_either_order():
    words = [forms("木"), forms("机")]
    [(phrase, agreed)] = carried(pattern("Y is made of a X"), words, sure("material", True))
    assert (phrase.text, phrase.template, agreed) == ("木でできた机", "XでできたY", 1)


@pytest.mark.parametrize(
    ("reading", "a", "b", "expected"),
    [
        (Reading("kind", True), forms("動物"), forms("犬"), "犬は動物の一種だ"),
        (Reading("purpose"), forms("包丁"), forms("切る", "verb"), "包丁は切るのに使う"),
        (Reading("purpose"), forms("電卓"), forms("計算"), "電卓は計算に使う"),
        (Reading("object"), forms("掃除"), forms("部屋"), "部屋を掃除する"),
        (Reading("property"), forms("図書館"), forms("静か", "quality"), "図書館は静かだ"),
        (Reading("capital"), forms("愛媛県"), forms("松山"), "松山は愛媛県の県庁所在地だ"),
        (Reading("food"), forms("かえる"), forms("はえ"), "かえるは「はえ」を食べる"),
    ],
)
def test_a_relation_is_one_sentence(reading, a, b, expected):
    assert japanese_sentence(reading, a, b) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("*柴犬 は 、 *日本 の *犬 の *一種 で ある 。", {"柴犬 kind 犬"}),
        ("*梅 や *桜 など の *花 が 咲く 。", {"梅 kind 花", "桜 kind 花"}),
        ("*豆腐 は *大豆 から 作ら れる 。", {"豆腐 material 大豆"}),
        ("*根 は *植物 の *一部 だ 。", {"植物 part 根"}),
        ("*熊 は *森 に 住ん で いる 。", {"熊 place 森"}),
        ("*鯨 は *魚 で は ない 。", set()),
        ("*鯨 は *魚 です か ？", set()),
        ("*魚 は *猫 の *好物 だ 。", set()),
        ("*熊 は *竹 を 食べ ませ ん 。", set()),
        ("*梅 や *桜 など の *花 の *写真 。", set()),
    ],
)
def test_what_a_sentence_states(sentence, expected):
    """A star marks a noun."""
    rows = [(n, word.lstrip("*"), "NOUN" if word[0] == "*" else "X") for n, word in enumerate(sentence.split())]
    found = find_japanese_statements(pl.DataFrame(rows, ["index", "form", "pos"], orient="row"))
    assert {f"{a} {relation} {b}" for a, b, relation, _ in found.rows()} == expected


def test_japanese_marks_separate_pairs():
    assert split_pairs("犬：動物、猫：魚") == [("犬", "動物"), ("猫", "魚")]


def test_the_labelled_pairs_are_split_by_first_word_with_no_pair_on_two_sides():
    parts = [model_labelled_pairs(part, "ja") for part in ("train", "dev", "test")]
    firsts = [set(part["a"]) for part in parts]
    pairs = [set(map(frozenset, part["a", "b"].rows())) for part in parts]
    assert len(set().union(*firsts)) == sum(map(len, firsts))
    assert len(set().union(*pairs)) == sum(map(len, pairs)) > 1500


def test_initials_are_written_in_capitals():
    assert list(map(JAPANESE.written, ["tシャツ", "3d プリンター", "dna", "iphone"])) == [
        "Tシャツ",
        "3Dプリンター",
        "DNA",
        "iphone",
    ]
