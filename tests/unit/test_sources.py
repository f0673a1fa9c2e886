import hashlib
import io
import shutil
import tarfile
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from relata.core.errors import UserError
from relata.resources import sources
from relata.resources.sources import Source, UnavailableError, accept_upload, fetch, is_fetched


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


def test_the_local_folder_comes_first(served):
    shutil.copy(served / "model.tar.bz2", served.parent)
    assert origin() == "conda"


def test_the_publisher_comes_next(served):
    assert origin() == "publisher"


def test_a_truncated_download_falls_through_to_conda(served):
    (served / "model.whl").write_bytes(b"PK")
    assert origin() == "conda"


def test_every_failed_route_is_named_and_nothing_is_kept(served):
    (served / "model.whl").write_bytes(b"PK")
    (served / "model.tar.bz2").unlink()
    with pytest.raises(
        UnavailableError, match=r"RELATA_SOURCES: not there; .*arrived damaged; conda-forge: unreachable"
    ):
        fetch("model")
    assert not is_fetched("model")


def test_a_benchmark_must_match_its_checksum(served, monkeypatch):
    monkeypatch.setenv("RELATA_OFFLINE", "1")
    file = served.parent / "b" / "x" / "a.txt"
    file.parent.mkdir(parents=True)
    file.write_text("edited")
    with pytest.raises(UnavailableError, match="wrong checksum"):
        fetch("bench")
    file.write_text("pairs")
    assert (fetch("bench") / "x" / "a.txt").read_text() == "pairs"


def test_an_uploaded_benchmark_is_known_by_its_checksum(served):
    with pytest.raises(UserError, match=r"such as a\.txt"):
        accept_upload("bench", [b"something else"])
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("../any name", "pairs")
    accept_upload("bench", [archive.getvalue()])
    assert (fetch("bench") / "x" / "a.txt").read_text() == "pairs"
