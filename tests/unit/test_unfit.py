import numpy as np
import polars as pl
import pytest
from relata.core.index import CosineIndex
from relata.core.lang.base import Language
from relata.core.pairs.search import Candidates
from relata.core.senses.graph import SenseGraph
from relata.core.senses.space import KINDS, SenseSpace
from relata.core.text import suggestions
from relata.core.unfit import is_unfit, unfit_synsets
from relata.core.vectors import WordVectors
from relata.core.wordnet import Wordnet

UNFIT = """porn, PORN, ｐｏｒｎ, sluts, pussies, fucking, motherfuckers, blow_job, Jerk-Off, faggot, a piece of shit
    the whore's house, エロ, ｴﾛ, エロい, 巨乳, 人妻, セックスする, AV女優, ＡＶ女優, キチガイ, これはエロ動画です"""
FIT = """class, assassin, assess, cocktail, Essex, Scunthorpe, analysis, spices, japes, title, sclerotic, sporn, doo-wop
    gay, lesbian, Jew, breast cancer, sex, screw, balls, rooster, Homo sapiens, blue tit, the naked eye, summa cum laude
    エロージョン, マンション, エセックス, ピエロ, パンチライン, ユーザーメンテナンス, ホモ・サピエンス
    焼き印, 非人道的, 照射精度, 考えろ, 女子"""


def entries(text):
    return [entry.strip() for line in text.splitlines() for entry in line.split(",")]


@pytest.mark.parametrize("text", entries(UNFIT))
def test_unfit_in_any_case_width_or_inflection(text):
    assert is_unfit(text)


@pytest.mark.parametrize("text", [*entries(FIT), "", "?"])
def test_neutral_words_and_look_alikes_are_fit(text):
    assert not is_unfit(text)


def wordnet_of(synsets, relations=()):
    senses = [
        (word, synset, "n", 0, member) for synset, (words, _) in synsets.items() for member, word in enumerate(words)
    ]
    return Wordnet(
        pl.DataFrame([(s, "n", gloss) for s, (_, gloss) in synsets.items()], ["synset", "pos", "gloss"], orient="row"),
        pl.DataFrame(senses, ["word", "synset", "pos", "rank", "member"], orient="row"),
        pl.DataFrame(relations, dict.fromkeys(["source", "relation", "target"], pl.String), orient="row"),
        pl.DataFrame(),
    )


ENGLISH = wordnet_of(
    {
        "tool": (["spade"], "a tool for digging"),
        "by-usage": (["spade"], "a name for a person"),
        "by-gloss": (["fairy"], "offensive term for a man"),
        "by-name": (["porn", "blue", "adult"], "a kind of film"),
        "rump": (["buttocks", "arse"], "what one sits on"),
        "fowl": (["cock", "rooster"], "a male chicken"),
    },
    [("06718862-n", "is_exemplified_by", "by-usage")],
)


def test_synsets_are_unfit_by_usage_gloss_or_name():
    assert unfit_synsets(ENGLISH, ENGLISH) == {"by-usage", "by-gloss", "by-name"}


def test_another_wordnet_is_judged_by_shared_ids_and_its_own_words():
    japanese = wordnet_of({"tool": (["鋤"], ""), "by-gloss": (["妖精"], ""), "own": (["巨乳"], "")})
    assert unfit_synsets(japanese, ENGLISH) == {"by-gloss", "own"}


def test_unfit_senses_are_nobodys_neighbours_but_have_their_own():
    graph = SenseGraph.of(ENGLISH)
    rows = len(graph.words) + len(graph.word_of) + len(graph.synsets)
    index = CosineIndex.of(np.random.default_rng(0).normal(size=(rows, 8)))
    space = SenseSpace(graph, Language(), graph.words, index, unfit_synsets(ENGLISH, ENGLISH))
    typed, _ = space.look_up("porn")
    offered = [item for item, _ in space.neighbours(typed, rows, KINDS)]
    assert {item.word for item in offered} == {"", "spade", "buttocks", "rooster"}
    assert {item.synset for item in offered} == {"", "tool", "rump", "fowl"}
    assert [item.synset for item in space.lexemes("porn")] == ["by-name"]


def test_an_unfit_word_is_no_candidate_but_can_be_asked_about():
    vectors = WordVectors(["wet", "porn", "dry"], np.eye(3, dtype=np.float32), headwords=[0, 1, 2])
    candidates = Candidates.of(vectors.extended(["milf"], np.ones((1, 3), np.float32)))
    words, _ = candidates.shortlist(candidates.direction("porn"), set())
    assert sorted(words) == ["dry", "wet"]


def test_what_a_word_shares_with_unfit_words_does_not_bring_it_closer():
    rows = {"teen": [2, 1, 0], "porn": [1, 0, 0], "amateur": [2, 0, 1], "youth": [0, 1, 0]}
    matrix = np.array(list(rows.values()), np.float32)
    words = [*rows, *(f"not-{word}" for word in "abcd")]  # opposites, so that the centre is zero
    candidates = Candidates.of(WordVectors(words, np.vstack([matrix, -matrix]), headwords=range(len(rows))))
    nearest, _ = candidates.shortlist(candidates.direction("teen"), {"teen"})
    assert nearest == ["youth", "amateur"]


def test_fit_spellings_take_the_place_of_unfit_ones():
    assert suggestions("shxt", ["shit", "shat", "shot", "shut"]) == "Did you mean shot or shut?"
    assert suggestions("fuckk", ["fuck"]).startswith("Check its spelling")
