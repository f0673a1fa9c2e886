from pathlib import Path

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.corpus import files
from core.corpus.files import Piece, corpus_files, passages, pieces, read_conllu
from core.errors import UserError
from tests import tiny

SENTENCE = "Dogs/dog/NOUN/2/nsubj bark/VERB/0/root"
CLEAN = tiny.conllu(SENTENCE, SENTENCE)


def read(path):
    return pl.concat(map(read_conllu, pieces(path)))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.rstrip(),
        "# newdoc\n\n\n" + CLEAN.replace("\n\n", "\n \n\n# text = Dogs bark\n"),
        "1-2\tDogsbark\t_\t_\t_\t_\t_\t_\t_\t_\n"
        + CLEAN.replace("2\tbark", "1.1\tdo\t_\t_\t_\t_\t_\t_\t_\t_\n2\tbark"),
    ],
)
def test_conllu_as_people_save_it(tmp_path, text):
    (tmp_path / "a.CoNLLU").write_bytes(text.encode())
    assert read(tmp_path / "a.CoNLLU").equals(tiny.tokens(SENTENCE, SENTENCE))


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\t\r\n"), min_size=1), min_size=1, max_size=5))
def test_any_form_is_read_as_written(forms):
    text = "".join(f"{n}\t{form}\tx\tX\t_\t_\t{n - 1}\tdep\t_\t_\n" for n, form in enumerate(forms, 1))
    assert read_conllu(Piece(Path("a.conllu"), 1, text))["form"].to_list() == forms


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("2 bark bark VERB _ _ 0 root _ _", "ten tab-separated columns"),
        ("3\tbark\tbark\tVERB\t_\t_\t0\troot\t_\t_", "ID does not follow"),
        ("2\tbark\tbark\tVERB\t_\t_\t9\troot\t_\t_", "HEAD is not"),
        ("2\tbark\tbark\tVERB\t_\t_\t_\troot\t_\t_", "HEAD is not"),
    ],
)
def test_a_broken_line_is_named(tmp_path, monkeypatch, line, cause):
    monkeypatch.setattr(files, "_CONLLU_PIECE", 10)
    (tmp_path / "a.conllu").write_text(CLEAN + CLEAN.split("\n")[0] + "\n" + line + "\n")
    with pytest.raises(UserError, match=f"a.conllu, line 8, .*{cause}"):
        read(tmp_path / "a.conllu")


def test_pieces_end_between_sentences(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_CONLLU_PIECE", 50)
    (tmp_path / "a.conllu").write_text(CLEAN * 5)
    assert len(list(pieces(tmp_path / "a.conllu"))) > 2
    assert read(tmp_path / "a.conllu").equals(tiny.tokens(*[SENTENCE] * 10))


def test_wrapped_lines_are_joined_and_long_ones_split():
    assert list(passages("A dog\nbarks.\nA cat mews.\n\nA title\n\n")) == ["A dog barks.", "A cat mews.", "A title"]
    long = list(passages("A dog barks. " * 100_000))
    assert max(map(len, long)) <= 10_000
    assert " ".join(long).count("A dog barks.") == 100_000


def test_a_folder_gives_its_corpus_files_once(tmp_path):
    for name in ("b.txt", "a.conllu", "photo.jpg", ".hidden"):
        (tmp_path / name).touch()
    assert [file.name for file in corpus_files([tmp_path, tmp_path / "b.txt"])] == ["a.conllu", "b.txt"]
    with pytest.raises(UserError, match="holds no corpus"):
        corpus_files([tmp_path / "photo.jpg"])
