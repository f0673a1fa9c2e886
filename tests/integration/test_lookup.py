import pytest
from hypothesis import given
from hypothesis import strategies as st
from relata.core.errors import UserError
from relata.core.lookup import look_up, split_pairs


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("  Dog ", "dog"),
        ("ＤＯＧ", "dog"),
        ("dog,", "dog"),
        ("geese", "goose"),
        ("wings", "wing"),
        ('"wings"', "wings"),
        ("data", "data"),
        ("species", "species"),
        ("null", "null"),
        ("ice_creams", "ice cream"),
        ("owl-spoon", "owl spoon"),
    ],
)
def test_forgiving_look_up(vectors, typed, found):
    assert look_up(vectors, typed).text == found


def test_what_was_looked_up_is_said(vectors):
    assert look_up(vectors, "dog").notes == ()
    assert "Looked up goose for geese" in look_up(vectors, "geese").notes[0]
    assert "composed from ice and cream" in look_up(vectors, "ice cream").notes[0]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("elephannt", "Did you mean elephant"),
        (" ", "A word is missing"),
        ("🐶", "has no letters"),
        ("x" * 10_000, "10,000 characters"),
        ("a b c d e f", "6 words"),
        ("ice zzzxqy", 'No vector for "zzzxqy"'),
    ],
)
def test_what_cannot_be_looked_up_gets_a_reason(vectors, typed, message):
    with pytest.raises(UserError, match=message):
        look_up(vectors, typed)


@given(st.text(max_size=12) | st.text("dog '\"-/.s:,_", max_size=8))
def test_any_text_gives_a_vector_or_a_message(vectors, typed):
    try:
        term = look_up(vectors, typed)
    except UserError as error:
        assert "\n" not in str(error)
    else:
        assert vectors.raw([term.text]).any()


@pytest.mark.parametrize("text", ["owl : wing", "owl wing", "owl, wing", "owl：wing,"])
def test_ways_to_write_a_pair(text):
    assert split_pairs(text) == [("owl", "wing")]
