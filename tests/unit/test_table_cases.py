"""Small files that are easy to misread."""

from pathlib import Path

import pytest
from relata.core.io.encodings import read_text
from relata.core.io.layouts import LABELLED_PAIRS, NEW_WORDS, PAIRS, RATED_PAIRS, WORDS_OR_PAIRS
from relata.core.io.tables import read_table_file
from relata.core.words.ratings import rated_pairs

CASES = Path(__file__).parents[1] / "cases" / "tables"


@pytest.mark.parametrize(
    ("file", "layout", "count", "first"),
    [
        ("acronyms.csv", PAIRS, 3, ["AIDS", "disease"]),
        ("blank-partner-first.csv", PAIRS, 4, ["dog", ""]),
        ("ditto.tsv", PAIRS, 4, ["dog", "animal"]),
        ("dups.csv", PAIRS, 34, ["dog", "animal", "kind"]),
        ("gloss-under-gloss.csv", NEW_WORDS, 1, ["zorblet", "a small bird that eats worms"]),
        ("gloss-under-meaning.csv", NEW_WORDS, 1, ["zorblet", "a small bird that eats worms"]),
        ("gloss-with-semicolons.csv", NEW_WORDS, 2, ["selfie", "a photo of oneself; a self-portrait"]),
        ("header-hyponym-hypernym.csv", PAIRS, 2, ["dog", "animal"]),
        ("header_head.csv", PAIRS, 30, ["dog", "animal", "kind"]),
        ("id-column.csv", PAIRS, 2, ["dog", "animal"]),
        ("ja-euc.csv", PAIRS, 3, ["犬", "動物"]),
        ("ja-fullwidth-comma.csv", PAIRS, 2, ["犬", "動物"]),
        ("ja-fullwidth-space.txt", PAIRS, 2, ["犬", "動物"]),
        ("ja-pairs.csv", PAIRS, 2, ["犬", "動物"]),
        ("ja-short-sjis.csv", WORDS_OR_PAIRS, 2, ["車", "音楽"]),
        ("labelfirst.csv", PAIRS, 30, ["dog", "animal", "kind"]),
        ("markdown-table.md", PAIRS, 1, ["dog", "animal"]),
        ("new-words-term-in-row-3.csv", NEW_WORDS, 4, ["selfie", "a photo of oneself"]),
        ("pairs-x-y-in-row-3.csv", PAIRS, 4, ["hot", "cold"]),
        ("rating-before-words.csv", RATED_PAIRS, 3, ["buy", "purchase", "8.5"]),
        ("rating-before-words-and-rater-count.csv", RATED_PAIRS, 6, ["buy", "purchase", "9.5"]),
        ("train-own-header.csv", LABELLED_PAIRS, 6, ["dog", "animal", "isa"]),
        ("unknown.csv", PAIRS, 38, ["dog", "animal", "kind"]),
        ("vocab-with-quote.tsv", WORDS_OR_PAIRS, 7, ["the"]),
        ("word-list-from-a.txt", WORDS_OR_PAIRS, 3, ["a"]),
    ],
)
def test_every_row_is_read_from_the_right_columns(file, layout, count, first):
    table = read_table_file(CASES / file, layout)
    assert len(table.rows) == count
    assert [table.cells(role)[0] for role in table.columns] == first
    written = [number for number, line in enumerate((CASES / file).read_bytes().splitlines(), 1) if line.strip(b", ")]
    assert sorted(table.lines + [skipped.line for skipped in table.skipped]) == written


def test_a_stray_quotation_mark_affects_only_its_own_row():
    notes = [row[2] for row in read_table_file(CASES / "quote.csv", PAIRS).rows]
    assert notes == ["big, brown", '"3" long', "small, grey"]


def test_part_of_speech_suffixes_are_dropped_with_a_note():
    table = read_table_file(CASES / "pos-suffix.csv", RATED_PAIRS)
    assert rated_pairs(table).row(0) == ("sun", "sunlight", 50)
    assert table.rows[0][0] == "sun-n"
    assert any('"sun-n" is read as "sun"' in note for note in table.notes)


def test_a_corpus_in_euc_jp_is_decoded():
    assert read_text((CASES / "ja-euc.txt").read_bytes()).encoding == "euc_jp"


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp"])
@pytest.mark.parametrize("text", ["車,音楽\n鳥,猫\n", "犬\n", "熱い,冷たい\n", "word1,word2\n犬,cat\n"])
def test_a_few_japanese_words_are_decoded(text, encoding):
    assert str(read_text(text.encode(encoding))) == text


@pytest.mark.parametrize("text", ["élève,école\n", "don’t,it’s\n", "año,niño\n", "ação,coração\n", "£5,price\n"])
def test_a_few_western_words_are_decoded(text):
    assert str(read_text(text.encode("cp1252"))) == text
