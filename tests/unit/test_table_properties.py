"""However a table is saved, each row is used or listed, and the cells used are the ones written."""

import csv
import io

from hypothesis import given
from hypothesis import strategies as st
from relata.core.errors import UserError
from relata.core.io.layouts import NEW_WORDS, PAIRS, PREDICTIONS, RATED_PAIRS, WORDS_OR_PAIRS
from relata.core.io.tables import read_table

ENGLISH = ["dog", "ice cream", "null", "café", "o'clock", '12"']
JAPANESE = ["犬", "動物", "りんご", "タイヤ", "音楽"]
LOOK_ALIKES = ["x", "y", "term", "word", "left", "right", "score"]
GLOSSES = ["a pet; a friend", "big, brown", 'a "good" one', "one line\nand another", ""]


@st.composite
def saved_tables(draw):
    encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp932", "euc_jp"]))
    known = {"cp1252": ENGLISH, "cp932": JAPANESE, "euc_jp": JAPANESE}.get(encoding, ENGLISH + JAPANESE)
    # An encoding is told from a fair share of characters, and a few EUC-JP kanji can be valid UTF-8.
    first_word = "さくらんぼのパイ" if known == JAPANESE else draw(st.sampled_from(known))
    word, any_word = st.sampled_from(known), st.sampled_from(known + LOOK_ALIKES)
    layout, headings, rest = draw(
        st.sampled_from(
            [
                (PAIRS, ["word1", "word2"], [any_word | st.just("")]),
                (RATED_PAIRS, ["Word 1", "Word 2", "Mean"], [any_word, st.sampled_from(["7.5", "1", "2,25"])]),
                (NEW_WORDS, ["term", "meaning"], [st.sampled_from(GLOSSES)]),
            ]
        )
    )
    first = [first_word, "a pet" if layout is NEW_WORDS else draw(word), "3"][: len(headings)]
    rows = [first, *map(list, draw(st.lists(st.tuples(word, *rest), min_size=2, max_size=8)))]
    order, top = list(range(len(headings))), []
    if draw(st.booleans()):
        order = draw(st.permutations(order))
        top = [[headings[column] for column in order]]
    if top or layout is not NEW_WORDS:
        top = draw(st.sampled_from([[], [["Our list of words"]]])) + top

    text = io.StringIO()
    writer = csv.writer(
        text,
        delimiter=draw(st.sampled_from(",;\t|")),
        quoting=draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
        lineterminator="\n",
    )
    for row in top + [[row[column] for column in order] for row in rows]:
        writer.writerows([row, *draw(st.sampled_from([[], [], [[]], [[""] * len(order)]]))])
    line_end = draw(st.sampled_from(["\n", "\r\n", "\r"]))
    return text.getvalue().replace("\n", line_end).encode(encoding), layout, rows, len(top)


@given(saved_tables())
def test_the_rows_written_are_used_and_the_others_listed(saved):
    data, layout, rows, others = saved
    table = read_table("t", data, layout)
    assert [list(row) for row in zip(*map(table.cells, table.columns), strict=True)] == rows
    assert len(table.skipped) == others


pieces = st.sampled_from(["dog", "word", "word2", "x", "7", "My list", "# ", "---", '"', ",", ",", "\t", "\n", "\n"])


@given(st.lists(pieces, max_size=30), st.sampled_from([PAIRS, RATED_PAIRS, NEW_WORDS, WORDS_OR_PAIRS, PREDICTIONS]))
def test_any_text_is_refused_or_loses_no_word(parts, layout):
    text = "".join(parts)
    try:
        table = read_table("t", text.encode(), layout)
    except UserError:
        return
    kept = [cell for row in table.rows for cell in row] + [skipped.text for skipped in table.skipped]
    assert " ".join(kept).count("dog") == text.count("dog")
    assert set(table.lines).isdisjoint(skipped.line for skipped in table.skipped)
