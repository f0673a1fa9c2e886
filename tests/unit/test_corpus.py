import bz2
import gzip
import json
import lzma
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from relata.core.corpus import files
from relata.core.corpus.conllu import read_conllu
from relata.core.corpus.files import Piece, corpus_files, pieces
from relata.core.corpus.passages import passages, passages_of
from relata.core.errors import UserError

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
    assert read_conllu(Piece(Path("a.conllu"), 1, text, "conllu"))["form"].to_list() == forms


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
    for name in ("b.txt", "a.conllu", "photo.jpg", ".hidden", "LICENSE", "README.md", "c.2020.JSONL.gz", "wiki_00.bz2"):
        (tmp_path / name).touch()
    found = corpus_files([tmp_path, tmp_path / "b.txt"])
    assert [file.name for file in found] == ["a.conllu", "b.txt", "c.2020.JSONL.gz", "wiki_00.bz2"]
    (tmp_path / "empty").mkdir()
    with pytest.raises(UserError, match="holds no corpus"):
        corpus_files([tmp_path / "empty"])


def texts(path):
    return [text for piece in pieces(path) for text in passages_of(piece)]


TEXTS = ["The café sells tea & cake.", "A dog barks."]
WIKI = '<doc id="1" url="u" title="t">\nThe <a href="x">café</a> sells tea &amp; cake.\nA dog barks.\n</doc>\n'


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", "\r\n".join(TEXTS).encode("utf-8-sig")),
        ("a.txt", "\n".join(TEXTS).encode("utf-16")),
        ("a.txt", "\n".join(TEXTS).encode("cp1252")),
        ("a.txt.gz", gzip.compress("\n".join(TEXTS).encode())),
        ("a.TXT.XZ", lzma.compress("\n".join(TEXTS).encode())),
        ("wiki_00.bz2", bz2.compress(WIKI.encode())),
        ("wiki_01", "".join(json.dumps({"id": "1", "text": text}) + "\n" for text in TEXTS).encode()),
        ("a.jsonl", f'\ufeff{{"Text": "{TEXTS[0]}"}}\r\n\r\n{{"text": null}}\r\n"{TEXTS[1]}"'.encode()),
    ],
)
def test_every_format_gives_the_same_text(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert texts(tmp_path / name) == TEXTS


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "utf-16"])
def test_japanese_lines_are_joined_without_spaces(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes("犬や猫な\nどの動物がいる。\n鳥は空を飛ぶ。\n".encode(encoding))
    assert texts(tmp_path / "a.txt") == ["犬や猫などの動物がいる。", "鳥は空を飛ぶ。"]


def test_a_sample_that_ends_inside_a_character_is_still_utf_8(tmp_path):
    (tmp_path / "a.txt").write_text("犬" * 30_000, encoding="utf-8")
    assert "".join(texts(tmp_path / "a.txt")) == "犬" * 30_000


def test_conllu_is_known_by_its_content(tmp_path):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(f"# text = Dogs bark\n{CLEAN}".encode()))
    assert read(tmp_path / "a.txt.gz").equals(tiny.tokens(SENTENCE, SENTENCE))


@given(st.lists(st.text(st.characters(categories=["L", "N"]), min_size=1), min_size=1, max_size=4), st.booleans())
def test_records_come_back_as_written(words, escaped):
    lines = "".join(json.dumps({"text": word}, ensure_ascii=escaped) + "\n" for word in words)
    assert passages_of(Piece(Path("a.jsonl"), 1, lines, "jsonl")) == words


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.jsonl", b'{"text": "Fine."}\n\n{"text": "Cut', "a.jsonl, line 3, is not JSON"),
        ("a.jsonl", b'{"text": "Fine."}\n{"title": "x"}', "a.jsonl, line 2, has no text"),
        ("a.txt", b"A dog barks.\n" * 6000 + b"caf\xe9\n", "a.txt, line 6001, is not in the encoding"),
        ("a.txt.gz", gzip.compress(b"A dog barks.\n" * 99)[:-12], "a.txt.gz cannot be read"),
        ("a.txt.zst", b"\x28\xb5\x2f\xfdnot really", "a.txt.zst cannot be read"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0", "a.txt is not text"),
    ],
    ids=range(6),
)
def test_a_broken_file_is_named(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(UserError, match=message):
        texts(tmp_path / name)
