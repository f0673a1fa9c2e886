"""From one word to its senses and its related words."""

import polars as pl
import pytest
from relata.core.exploring.groups import HEADINGS
from relata.core.relations.names import READINGS
from relata.resources.datasets import judged_items, model_labelled_pairs, words_file

from relata import UserError
from relata.lexicon import Lexicon
from tests.integration.test_statements import TEXT, build


@pytest.fixture
def lexicon(built):
    return Lexicon(built)


def sources(report, heading):
    return {item.label: item.source for group in report.groups if group.heading == heading for item in group.items}


def test_every_relation_has_a_heading_of_its_own():
    assert set(HEADINGS) == {reading for reading in READINGS if reading.name != "unrelated"}
    assert len(set(HEADINGS.values())) == len(HEADINGS)


def test_the_json_has_what_scripts_rely_on(built, relata):
    found = relata.json("explore", "Birds")
    assert (found["word"], found["senses"][0]["synset"]) == ("bird", "01503061-n")
    assert found["senses"][0]["gloss"] == "an animal with feathers"
    assert found["example"] == {"sentence": "a bird has a beak", "source": "recorded"}
    assert found["translations"]["ja"][0] == "鳥"
    groups = {(group["relation"], group["reversed"]): group["items"] for group in found["groups"]}
    recorded = {(item["label"], item["probability"]) for item in groups["part", False] if item["source"] == "recorded"}
    assert recorded == {(part, 1.0) for part in ("beak", "wing", "feather", "tail")}
    labels = [item["label"] for items in groups.values() for item in items]
    assert all(groups.values()) and len(labels) == len(set(labels)) and "bird" not in labels
    assert "Is a kind of" in relata("explore", "bird")


def test_the_sense_decides_what_is_shown(lexicon):
    bird, machine = (lexicon.explore("crane", sense=sense) for sense in (None, 2))
    assert (sources(bird, "Is a kind of")["bird"], sources(machine, "Is a kind of")["tool"]) == ("recorded",) * 2
    assert sources(machine, "Means much the same")["hoist"] == "recorded"
    assert (bird.translations, machine.translations) == ({"ja": ["鶴"]}, {})
    assert lexicon.explore("crane", sense="00000301-n").sense == machine.sense
    with pytest.raises(UserError, match="from 1 to 2"):
        lexicon.explore("crane", sense=3)


def test_a_japanese_word_has_its_reading_and_its_english(lexicon):
    report = lexicon.explore("鶴")
    assert (report.reading, report.definition, report.translations) == ("つる", "首の長い鳥", {"en": ["crane"]})


def test_a_mistake_gets_a_suggestion_or_a_line(lexicon):
    assert lexicon.explore("hapy").suggestions[0] == "happy"
    for word, options, message in (("zzzxqy", {}, "zzzxqy"), (" ", {}, "missing"), ("owl", {"lang": "fr"}, "fr")):
        with pytest.raises(UserError, match=message):
            lexicon.explore(word, **options)


def test_a_corpus_states_its_own_terms_relations(fresh, tmp_path):
    (tmp_path / "fauna.txt").write_text(TEXT * 3)
    lexicon = Lexicon(fresh)
    build(fresh, tmp_path / "fauna.txt", TEXT * 3)
    lexicon.build("own", "evidence", minutes=0.02)
    report = lexicon.explore("zorblet")
    [bird] = [item for item in report.groups[0].items if item.label == "bird"]
    assert (bird.source, bird.sentence) == ("corpus", "The zorblet is a small bird that lives in the marsh.")
    assert report.example[1] == "corpus" and "zorblet" in report.example[0].lower()


@pytest.mark.parametrize(
    ("typed", "asked"),
    [
        ("owl", ("owl",)),
        ("hand tool", ("hand tool",)),
        ("an owl", ("an owl",)),
        ("owl beak", ("owl", "beak")),
        ("ice cream : cone", ("ice cream", "cone")),
        ("犬　動物", ("犬", "動物")),
        ("犬、動物", ("犬", "動物")),
    ],
)
def test_one_box_takes_a_word_or_a_pair(lexicon, typed, asked):
    assert lexicon.word_or_pair(typed) == asked


def test_the_finder_learns_nothing_about_the_words_that_it_is_judged_on():
    listed = pl.read_csv(words_file("related-en.tsv"), separator="\t")["word"]
    asked = [*model_labelled_pairs("test")["a"], *words_file("explored-en.txt").read_text("utf-8").splitlines()]
    assert set(listed).isdisjoint(map(str.lower, asked))
    for lang in ("en", "ja"):
        explored = set(words_file(f"explored-{lang}.txt").read_text(encoding="utf-8").lower().splitlines())
        assert explored.isdisjoint(judged_items(lang)["word"])


def test_without_the_encoder_the_older_models_answer_and_say_so(lexicon):
    for found in (lexicon.reverse("a machine that lifts"), lexicon.neighbours("crane", context="It lifted beams.")):
        assert "relata build minilm-en" in found.notes[-1]
    assert 'does not have "crane"' in found.notes[0]
    for text, model in (("a machine that lifts", "gloss"), ("物を切る道具", None)):
        with pytest.raises(UserError, match="has not been downloaded"):
            lexicon.reverse(text, model=model)
