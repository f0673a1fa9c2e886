import csv
import io

import openpyxl
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from relata.core.errors import UserError
from relata.core.io import tables
from relata.core.io.exports import table_bytes, to_csv
from relata.core.io.tables import read_table

PAIRS = [("null", "NA"), ("ice cream", "café"), ("dog", "nan")]
CLEAN = "null,NA\nice cream,café\ndog,nan\n"


def workbook(rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.replace(",", mark).encode() for mark in (",", "\t", ";", "|", ", ", " : ")),
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        *(CLEAN.replace("\n", ending).encode() for ending in ("\r\n", "\r", ",,\n", "\n\n,\n")),
        *(
            f"{top}\n{CLEAN}".encode()
            for top in ("Word 1,WORD_2", "a,b", "My pairs\n\nx,y", "My pairs", "# made by me")
        ),
        f"Pairs, January\nword1,word2\n{CLEAN}".encode(),
        ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
        "id,word2,word1\n1,NA,null\n2,café,ice cream\n3,nan,dog".encode(),
        ",left,right,n\n0,null,NA,1\n1,ice cream,café,1\n2,dog,nan,2".encode(),
        '"null","NA"\n"ice cream","café"\n"dog","nan"'.encode(),
        workbook([["My pairs"], [], [None, "word1", "word2"], *([None, *pair] for pair in PAIRS)]),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_pairs(data):
    assert read_table("pairs", data, 2).words() == PAIRS


def test_spaces_separate_when_nothing_else_does():
    assert read_table("pairs", b"dog cat 7,5\nowl  bird 3,25", 2).rows == [
        ["dog", "cat", "7,5"],
        ["owl", "bird", "3,25"],
    ]


def test_a_list_of_words_keeps_its_phrases():
    assert read_table("words", b"Word\nice cream\nhot dog\nword\n", 1).words() == [
        ("ice cream",),
        ("hot dog",),
        ("word",),
    ]
    assert read_table("words", b"dog\nword\n", 1).words() == [("dog",), ("word",)]


def test_a_stray_quotation_mark_swallows_no_rows():
    assert len(read_table("pairs", b'dog,cat\n"owl,bird\nhot,cold\n', 2).rows) == 3


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "two columns"),
        (b"dog\ncat\n", "two columns"),
        (b"word1,word2\n", "no rows"),
        (b"left,right\nhot,cold\n", "row 1: left and right could be a header or a pair"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither text nor"),
        (b"PK\x03\x04 cut short", "not a readable Excel"),
    ],
)
def test_what_cannot_be_read_names_the_cause(data, message):
    with pytest.raises(UserError, match=message):
        read_table("pairs", data, 2)


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr(tables, "MOST_ROWS", 10)
    with pytest.raises(UserError, match="over 10 rows"):
        read_table("pairs", b"dog,cat\n" * 100, 2)


words = st.text("bcdé犬 ,;\"'-", min_size=1, max_size=6).map(lambda text: f"q{text}q")


@given(st.lists(st.tuples(words, words), min_size=1, max_size=8), st.sampled_from(",;\t"))
def test_what_a_csv_writer_wrote_is_read_back(pairs, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("word1", "word2"), *pairs])
    assert read_table("pairs", text.getvalue().encode(), 2).words() == pairs


def test_formulas_stay_text_in_downloads():
    table = pl.DataFrame({"=w": ["=1+1", "@x", "-cmd|a", "+1+A1", "-1.5", "dog"]})
    assert to_csv(table).decode("utf-8-sig").split() == ["'=w", "'=1+1", "'@x", "'-cmd|a", "'+1+A1", "-1.5", "dog"]
    sheet = openpyxl.load_workbook(io.BytesIO(table_bytes([["=1+1", "007", "2.5"]], ".xlsx", ","))).active
    assert [(cell.value, cell.data_type) for cell in sheet[1]] == [("=1+1", "s"), ("007", "s"), (2.5, "n")]
