"""Tests use spaCy's real models and the shipped weights. Everything else is tiny, and nothing else is downloaded."""

import json
import os
import shutil
import sys

import pytest
from hypothesis import settings
from relata.app.__main__ import main
from relata.precompute.catalogue import default_jobs
from relata.precompute.fetching import VECTORS
from relata.precompute.runner import build
from relata.resources import sources
from relata.resources.cache import cache_folder, cached
from relata.resources.nltk_wordnets import CONVERTERS
from relata.resources.vectors import english_vectors
from relata.resources.workspace import Workspace

from tests import tiny
from tests.tiny_japanese import write_jmdict

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

SPACY_MODELS = ["en_core_web_lg", "en_core_web_sm", "ja_core_news_md"]


def made_once(tmp_path_factory, name, make):
    """A folder that the workers of one test run share."""
    base = tmp_path_factory.getbasetemp()
    return cached(name, make, base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base)


def write_tiny_cache(folder):
    english_vectors()
    real = [sources.fetch(name) for name in SPACY_MODELS] + [cache_folder() / name for name in VECTORS.cached]
    (folder / "sources").mkdir()
    for path in real:
        (folder / path.relative_to(cache_folder())).symlink_to(path)
    tiny.write_bless(folder / "sources" / "bless")
    tiny.write_semeval(folder / "sources" / "semeval2012")
    tiny.write_similarity(folder / "sources")
    tiny.write_relations(folder / "sources")
    write_jmdict(folder / "sources" / "jmdict")
    tiny.write_nltk_data(folder / "sources" / "nltk_data")
    for name, convert in CONVERTERS.items():
        (folder / "sources" / name).mkdir()
        convert(folder / "sources" / "nltk_data", folder / "sources" / name / "lexicon")


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    """A cache with the real spaCy models, and tiny wordnets and benchmarks."""
    folder = made_once(tmp_path_factory, "cache", write_tiny_cache)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RELATA_CACHE", str(folder))
        patch.setenv("RELATA_OFFLINE", "1")
        patch.setenv("RELATA_PRECISION", "float32")  # so that every machine builds the same workspace
        patch.delenv("RELATA_SOURCES", raising=False)
        yield folder


@pytest.fixture(scope="session")
def vectors(cache):
    return english_vectors()


@pytest.fixture(scope="session")
def built_home(cache, tmp_path_factory):
    def build_all(home):
        build(workspace := Workspace(home), default_jobs(workspace))
        workspace.engine.dispose()

    return shutil.copytree(
        made_once(tmp_path_factory, "all-jobs", build_all), tmp_path_factory.mktemp("built") / "home"
    )


@pytest.fixture
def built(built_home, monkeypatch):
    """The workspace that a new user has once every job has run. Tests only read it."""
    monkeypatch.setenv("RELATA_HOME", str(built_home))
    return Workspace()


@pytest.fixture
def fresh(cache, tmp_path, monkeypatch):
    monkeypatch.setenv("RELATA_HOME", str(tmp_path / "a [new] home"))
    return Workspace()


@pytest.fixture
def no_benchmarks(cache, tmp_path, monkeypatch):
    """A cache like that of a user who reaches only package registries."""
    benchmarks = [name for name, source in sources.manifest().items() if source.files]
    shutil.copytree(cache, tmp_path / "cache", symlinks=True, ignore=shutil.ignore_patterns("*.partial", *benchmarks))
    monkeypatch.setenv("RELATA_CACHE", str(tmp_path / "cache"))


@pytest.fixture(params=["float32", "bfloat16"])
def precision(request, monkeypatch):
    """Each in turn, whichever this processor is better at."""
    monkeypatch.setenv("RELATA_PRECISION", request.param)
    return request.param


@pytest.fixture
def brief_lexnet(monkeypatch):
    monkeypatch.setattr("relata.core.relations.experiment._MOST_PASSES", 3)


class Command:
    """Runs `relata` in this process."""

    def __init__(self, monkeypatch, capsys):
        self._monkeypatch, self._capsys = monkeypatch, capsys

    def _run(self, arguments, expected_status):
        self._monkeypatch.setattr(sys, "argv", ["relata", *map(os.fspath, arguments)])
        self._capsys.readouterr()
        with pytest.raises(SystemExit) as ending:
            main()
        printed = self._capsys.readouterr()
        assert ending.value.code == expected_status, printed.err
        return printed

    def __call__(self, *arguments):
        return self._run(arguments, 0).out

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json"))

    def error(self, *arguments):
        return self._run(arguments, 2).err


@pytest.fixture
def relata(monkeypatch, capsys):
    return Command(monkeypatch, capsys)
