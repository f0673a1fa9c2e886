import csv
import io

import openpyxl
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from relata.core.errors import UserError
from relata.core.io import cells
from relata.core.io.exports import table_bytes, to_csv
from relata.core.io.layouts import (
    LABELLED_PAIRS,
    NEW_WORDS,
    PAIRS,
    PREDICTIONS,
    RATED_PAIRS,
    WORDS,
    WORDS_OR_PAIRS,
    AmbiguousTableError,
    parse_columns,
)
from relata.core.io.tables import preview, read_table, table_of
from relata.core.words.ratings import rated_pairs

WRITTEN = [("null", "NA"), ("ice cream", "café"), ("dog", "nan")]
RATED = [("owl", "crow", 7.5), ("owl", "hammer", 1.0), ("null", "knife", 2.25)]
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
        workbook([["My pairs"], [], [None, "word1", "word2"], *([None, *pair] for pair in WRITTEN)]),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_pairs(data):
    assert read_table("pairs", data, PAIRS).words() == WRITTEN


def test_spaces_separate_when_nothing_else_does():
    assert read_table("pairs", b"dog cat 7,5\nowl  bird 3,25", PAIRS).rows == [
        ["dog", "cat", "7,5"],
        ["owl", "bird", "3,25"],
    ]


def test_a_list_of_words_keeps_its_phrases():
    assert read_table("words", b"Word\nice cream\nhot dog\nword\n", WORDS).words() == [
        ("ice cream",),
        ("hot dog",),
        ("word",),
    ]
    assert read_table("words", b"dog\nword\n", WORDS).words() == [("dog",), ("word",)]


def test_a_stray_quotation_mark_swallows_no_rows():
    assert len(read_table("pairs", b'dog,cat\n"owl,bird\nhot,cold\n', PAIRS).rows) == 3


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
        read_table("pairs", data, PAIRS)


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr(cells, "MOST_ROWS", 10)
    with pytest.raises(UserError, match="over 10 rows"):
        read_table("pairs", b"dog,cat\n" * 100, PAIRS)


words = st.text("bcdé犬 ,;\"'-", min_size=1, max_size=6).map(lambda text: f"q{text}q")


@given(st.lists(st.tuples(words, words), min_size=1, max_size=8), st.sampled_from(",;\t"))
def test_what_a_csv_writer_wrote_is_read_back(pairs, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("word1", "word2"), *pairs])
    assert read_table("pairs", text.getvalue().encode(), PAIRS).words() == pairs


def test_formulas_stay_text_in_downloads():
    table = pl.DataFrame({"=w": ["=1+1", "@x", "-cmd|a", "+1+A1", "-1.5", "dog"]})
    assert to_csv(table).decode("utf-8-sig").split() == ["'=w", "'=1+1", "'@x", "'-cmd|a", "'+1+A1", "-1.5", "dog"]
    sheet = openpyxl.load_workbook(io.BytesIO(table_bytes([["=1+1", "007", "2.5"]], ".xlsx", ","))).active
    assert [(cell.value, cell.data_type) for cell in sheet[1]] == [("=1+1", "s"), ("007", "s"), (2.5, "n")]


@pytest.mark.parametrize(
    "data",
    [
        b"owl,crow,7.5\nowl,hammer,1\nnull,knife,2.25",
        b"owl\tcrow\t7,5\nowl\thammer\t1\nnull\tknife\t2,25\n",
        b"Wort A;Wort B;Urteil\r\nowl;crow;7,5\r\nowl;hammer;1,0\r\nnull;knife;2,25\r\n",
        "owl,crow,７．５\nowl,hammer,1\nnull,knife,2.25".encode(),
        b'owl,crow,"7,5"\nowl,hammer,1\nnull,knife,"2,25"',
        b"id,word1,word2,pos,raters,mean score\n1,owl,crow,N,9,7.5\n2,owl,hammer,N,9,1\n3,null,knife,N,8,2.25",
        workbook([["Our ratings"], ["w1", "w2", "sim"], *RATED]),
    ],
)
def test_ratings_as_people_save_them(data):
    assert rated_pairs(read_table("ratings", data, RATED_PAIRS)).rows() == RATED


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"owl,crow,7\n\nowl,hammer,high\ndog,cat,2", 'row 3: "high" is not a number'),
        (b"owl,crow,7\nowl,hammer,\ndog,cat,2", "row 2: the rating is missing"),
        (b"owl,crow,n/a\nowl,hammer,1\ndog,cat,2", 'row 1: "n/a" is not a number'),
        (b"owl,crow,7\n,hammer,1", "row 2: a word is missing"),
        (b"owl,crow\nowl,hammer", "row 1: there is no rating"),
        (b"word1,word2,score\nowl,crow,7\nowl,hammer,1,5", "row 3: .*decimal commas"),
        (b"owl,crow,7\nowl,hammer,7", "two different ratings"),
    ],
)
def test_bad_ratings_name_the_row_and_the_cause(data, message):
    with pytest.raises(UserError, match=message):
        rated_pairs(read_table("ratings", data, RATED_PAIRS))


def first_row(text, layout, **options):
    table = read_table("t", text.encode(), layout, **options)
    return " / ".join(table.cells(role)[0] for role in table.columns)


@pytest.mark.parametrize(
    ("layout", "text", "expected"),
    [
        (PAIRS, "head,tail\ndog,animal", "dog / animal"),
        (PAIRS, "head,tail,antonym\nhot,cold,antonym", "head / tail"),
        (PAIRS, "concept,idea,synonym\nbig,large,synonym", "concept / idea"),
        (PAIRS, "term,semester\ndog,animal", "term / semester"),
        (PAIRS, "score,rating\ndog,animal", "score / rating"),
        (PAIRS, "id,ego\ndog,animal", "id / ego"),
        (PAIRS, "Hot,Cold\nNoun,Verb\nBig,Small", "Hot / Cold"),
        (PAIRS, "hot,cold\nword1,word2\nbig,small", "hot / cold"),
        (PAIRS, "dog\ncar,wheel", "dog / "),
        (PAIRS, "New York,\ncar,wheel", "New York / "),
        (PAIRS, "kick the bucket,\ncar,wheel", "kick the bucket / "),
        (PAIRS, ",0,1\n0,dog,animal\n1,car,wheel", "dog / animal"),
        (WORDS, "Ice cream\n\nHot dog\n\nCat", "Ice cream"),
        (WORDS_OR_PAIRS, "My pairs\nmp3,format\nmp4,format", "mp3 / format"),
        (RATED_PAIRS, "word1,word2,score,age\nowl,crow,70%,3", "owl / crow / 70%"),
        (PAIRS, ",animal\ncar,wheel", " / animal"),
        (PAIRS, "My pairs\nMade last week\ndog,animal", "dog / animal"),
        (PAIRS, "q1,dog,animal\nq2,car,wheel", "dog / animal"),
        (PAIRS, "dog,n,animal,n\nrun,v,move,v", "dog / animal"),
        (PAIRS, "word,pos,hypernym\ndog,n,animal", "dog / animal"),
        (PAIRS, "cue,target,label\ndog,animal,kind", "dog / animal / kind"),
        (PAIRS, "a,b,label\ndog,animal,kind", "dog / animal / kind"),
        (PAIRS, "source,target,relation\ndog,animal,kind", "dog / animal / kind"),
        (PAIRS, "| beast | kind |\n|:--|---|\n| dog | animal |", "dog / animal"),
        (PAIRS, "単語ペア\n番号、単語１、単語２、関係\n1、犬、動物、上位", "犬 / 動物 / 上位"),
        (PAIRS, "犬　　動物\n車　タイヤ", "犬 / 動物"),
        (LABELLED_PAIRS, "dog,animal,kind\ncar,wheel,part", "dog / animal / kind"),
        (LABELLED_PAIRS, "dog,animal,1\ncar,wheel,0", "dog / animal / 1"),
        (RATED_PAIRS, "word1,word2,rating_sd,n_ratings,mean\nowl,crow,1.5,9,7", "owl / crow / 7"),
        (RATED_PAIRS, "word1,word2,rating1,rating2,Human (mean)\nowl,crow,6,8,7", "owl / crow / 7"),
        (RATED_PAIRS, "word1 word2 POS SimLex999 SimAssoc333 SD(SimLex)\nold new A 1.58 1 0.41", "old / new / 1.58"),
        (RATED_PAIRS, "17,owl,crow,7\n4,owl,hammer,1", "owl / crow / 7"),
        (RATED_PAIRS, "7,5;owl;crow\n1,5;owl;hammer", "owl / crow / 7,5"),
        (NEW_WORDS, "例文,意味,単語\n自撮りする,自分の写真、肖像,自撮り", "自撮り / 自分の写真、肖像 / 自撮りする"),
        (NEW_WORDS, "term,a word used in one field\nvlog,a diary", "term / a word used in one field"),
        (NEW_WORDS, "selfie;a photo, of oneself\nvlog;a diary, filmed", "selfie / a photo, of oneself"),
        (NEW_WORDS, "selfie\nvlog,a diary\nemoji", "selfie / "),
        (NEW_WORDS, "word,pos,gloss,author\nvlog,n,a diary,Kim", "vlog / a diary"),
        (NEW_WORDS, 'vlog,"a diary,\non ""video""",I vlog\nselfie,a photo,', 'vlog / a diary,\non "video" / I vlog'),
        (WORDS_OR_PAIRS, "ice cream\nhot dog", "ice cream"),
        (WORDS_OR_PAIRS, "word,pos,gloss\ndog,n,a pet", "dog"),
        (WORDS_OR_PAIRS, "term,semester\ndog,animal", "term / semester"),
        (PREDICTIONS, "dog,animal,0.5\ncat,,0.7", "dog / animal / 0.5"),
        (PREDICTIONS, "dog,,a pet\ncat,,a small pet", "dog / a pet"),
        (PREDICTIONS, "a,b,prediction\ndog,,a pet", "dog /  / a pet"),
        (PREDICTIONS, "a,label\ndog,pet", "dog / pet"),
        (PREDICTIONS, "dataset,definition,context,word\nwn,a pet,My dog barks,dog", "dog / My dog barks / a pet / wn"),
        (PREDICTIONS, "a,b,label,prediction\ndog,animal,kind,part", "dog / animal / part"),
    ],
)
def test_each_role_gets_its_column(layout, text, expected):
    assert first_row(text, layout) == expected


@pytest.mark.parametrize(
    ("layout", "text", "cause", "options", "expected"),
    [
        (PAIRS, "left,right\nhot,cold", "--no-header", {"header": False}, "left / right"),
        (PAIRS, "word,partner\nhot,cold", "--header", {"header": True}, "hot / cold"),
        (PAIRS, "word,sentence\nhot,cold", "no second word.*--no-header", {"header": False}, "word / sentence"),
        (RATED_PAIRS, "9.5,buy,get,10\n1.5,buy,owl,11", "both", {"columns": {"rating": 1}}, "buy / get / 9.5"),
        (
            RATED_PAIRS,
            "a,b,similarity,relatedness\nx,z,1,2",
            "both",
            {"columns": {"rating": "Relatedness"}},
            "x / z / 2",
        ),
        (RATED_PAIRS, "word1,word2,raters\nbuy,get,9", "no rating", {"columns": {"rating": 3}}, "buy / get / 9"),
        (PAIRS, "owl-n,bird,hyper,animal-n", "both", {"columns": {"b": 4}}, "owl-n / animal-n"),
        (WORDS_OR_PAIRS, "dog\ncat\nParis, Texas", "words or pairs", {"columns": {"b": None}}, "dog"),
        (
            LABELLED_PAIRS,
            "kind,dog,pet\nkind,oak,tree\nkind,cod,fish\npart,car,door\npart,owl,wing\npart,cup,rim",
            "labels or first words",
            {"columns": {"label": 1}},
            "dog / pet / kind",
        ),
    ],
)
def test_two_plausible_readings_are_refused_until_the_user_chooses(layout, text, cause, options, expected):
    with pytest.raises(AmbiguousTableError, match=cause):
        first_row(text, layout)
    assert preview("t", text.encode(), layout).lines[0] == 1
    assert first_row(text, layout, **options) == expected


def test_columns_are_numbered_as_in_the_file():
    data = b"My pairs\n\n,word1,,word2,\n,dog,,animal,\n"
    table = read_table("t", data, PAIRS, columns={"a": 4, "b": 2})
    assert (table.rows, table.words()) == ([["dog", "animal"]], [("animal", "dog")])
    assert (table.columns, table.column_numbers) == ({"a": 1, "b": 0}, {"a": 4, "b": 2})
    assert table.cells("label") == [""]
    assert table.skipped == [(1, "My pairs", "a title"), (3, "word1,,word2", "the header")]
    assert table.notes == [
        'Took column 4 ("word2") for the first word and column 2 ("word1") for the second word.',
        'Skipped row 1 as a title: "My pairs".',
        "Read row 3 as the header.",
    ]
    shown = preview("t", data, PAIRS)
    assert (shown.width, shown.lines, shown.rows[2]) == (4, [1, 3, 4], ["", "dog", "", "animal"])


def test_naming_a_heading_makes_its_row_the_header():
    assert first_row("Tier,Art\ndog,animal", PAIRS, columns=parse_columns("art,tier", PAIRS)) == "animal / dog"


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("", "names no column"),
        ("1,2,3,4", "names 4 columns"),
        ("a=1,2", 'what "2" is for'),
        ("c=1", 'no role "c"'),
        ("a=1,a=2", "a twice"),
        ("a=0", "no column 0"),
        ("a=wrod1", r'no column headed "wrod1". Choose column 1 \("word1"\)'),
        ("a=1,b=word1", "chosen twice"),
        ("b=", "no second word"),
    ],
)
def test_a_wrong_choice_of_columns_is_explained(option, message):
    with pytest.raises(UserError, match=message):
        first_row("word1,word2\ndog,animal", PAIRS, columns=parse_columns(option, PAIRS))


def test_a_python_list_keeps_every_row():
    rows = [("word1", "word2"), ("nan", float("nan")), (None, None)]
    assert table_of(rows, PAIRS).words() == [("word1", "word2"), ("nan", ""), ("", "")]
    assert table_of(["word", "ice cream"], WORDS_OR_PAIRS).words() == [("word",), ("ice cream",)]
    assert table_of([(7.5, "owl", "crow")], RATED_PAIRS, ["score", "a", "b"]).cells("rating") == ["7.5"]


def test_a_gloss_cut_by_its_own_comma_is_noted():
    table = read_table("t", b"word,gloss\nselfie,a photo, of oneself", NEW_WORDS)
    assert any(note.startswith("Row 2 has a cell with no heading") for note in table.notes)


def test_a_suffix_is_kept_where_the_column_is_not_written_that_way():
    assert read_table("t", b"vitamin-a\ndog\n", WORDS).words() == [("vitamin-a",), ("dog",)]


def test_stray_quotation_marks_take_linear_time():
    assert len(read_table("t", b'"dog,cat\nowl,bird\n' * 10_000, PAIRS).rows) == 20_000
