import hashlib
import io
import tarfile
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from relata.core.corpus.glosses import gloss_sentences
from relata.resources import sources
from relata.resources.sources import Source, fetch
from relata.resources.wordnets import wordnet


def sha256(data):
    return hashlib.sha256(data).hexdigest()


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A model published on a local server, as a wheel and as a conda package, and a benchmark."""
    folder = tmp_path / "served"
    folder.mkdir()
    with zipfile.ZipFile(folder / "model.whl", "w") as wheel:
        wheel.writestr("package/model/origin", "publisher")
    with tarfile.open(folder / "model.tar.bz2", "w:bz2") as tar:
        member = tarfile.TarInfo("lib/model/origin")
        member.size = 5
        tar.addfile(member, io.BytesIO(b"conda"))
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    url = f"http://127.0.0.1:{server.server_port}/"
    release, conda = (sha256((folder / name).read_bytes()) for name in ("model.whl", "model.tar.bz2"))
    manifest = {
        "model": Source("model", "A model", "", "", ["model"], [url + "model.whl", release], ["model.tar.bz2", conda]),
        "bench": Source("bench", "A benchmark", "", "", folder="b", files={"x/a.txt": [sha256(b"pairs"), "a.txt"]}),
    }
    monkeypatch.setattr(sources, "manifest", lambda: manifest)
    monkeypatch.setattr("rattler.Channel", lambda _: SimpleNamespace(base_url=url))
    monkeypatch.setenv("RELATA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("RELATA_SOURCES", str(tmp_path))
    monkeypatch.delenv("RELATA_OFFLINE", raising=False)
    yield folder
    server.shutdown()
    server.server_close()


def origin():
    return (fetch("model") / "model" / "origin").read_text()


def test_the_wordnets_come_through_wn_whole(cache):
    english, japanese = wordnet("en"), wordnet("ja")
    assert english.members["04451818-n"] == ["tool", "hand tool"]
    assert english.senses.filter(word="crane").sort("rank")["synset"].to_list() == ["00000300-n", "00000301-n"]
    assert english.synsets.filter(synset="01503061-n").row(0)[2:4] == ("an animal with feathers", ["a bird has a beak"])
    assert english.antonyms.rows() == [("hot", "cold"), ("cold", "hot")]
    assert japanese.members["00000003-a"][0] == "美味しい"
    assert japanese.related("similar")["00000003-a"] == ["00000001-a"]  # a satellite in English
    assert list(japanese.ancestors("00000300-n").items())[:2] == [("01503061-n", 1), ("00000006-n", 2)]


def test_each_gloss_becomes_a_sentence_about_its_headword(cache):
    expected = {"The tool is a device used for work.", "To cut is to separate with a knife.", "a bird has a beak"}
    assert expected <= set(gloss_sentences(wordnet("en"), "en"))


def test_a_wordnet_package_as_its_publisher_ships_it(cache, tmp_path, monkeypatch):
    with tarfile.open(tmp_path / "omw-en-1.4.tar.xz", "w:xz") as package:
        package.add(cache / "sources" / "omw-en" / "lexicon", "omw-en/omw-en.xml")
    monkeypatch.setenv("RELATA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("RELATA_SOURCES", str(tmp_path))
    assert wordnet("en").members["01503061-n"] == ["bird", "fowl"]
