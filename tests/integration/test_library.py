"""The library as a researcher uses it."""

import doctest
import inspect
import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
import typer
from relata.app.__main__ import cli
from relata.core.errors import UserError
from relata.core.vectors import unit
from relata.resources.datasets import semeval_relations
from relata.resources.models import registry
from relata.resources.models.words import WordModel

from relata import load
from relata.evaluation.similarity import WordSimilarity
from relata.lexicon import Lexicon
from tests import tiny
from tests.tiny_definitions import definition_sources  # noqa: F401

ROOT = Path(__file__).parents[2]
PAIRS = [("Owls", "bird"), ("zzzxqy", "bird"), ("knife", "blade")]


@pytest.fixture
def lexicon(built, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return load()


def figures(evaluation, origin, model=None):
    return {
        (score.dataset, score.measure): (score.value, score.low, score.high)
        for score in evaluation.scores
        if score.origin == origin and model in (None, score.model) and score.measure not in ("seen", "unseen")
    }


def assert_same(found, expected):
    assert found.keys() == expected.keys() != set()
    for key, numbers in expected.items():
        assert found[key] == pytest.approx(numbers, abs=1e-3), key


def test_the_manuals_examples(lexicon):
    failed, attempted = doctest.testfile(str(ROOT / "docs" / "library.md"), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 10) == (0, True)


@pytest.mark.parametrize("module", ["relata", "relata.lexicon"])
def test_the_docstrings_examples(lexicon, module):
    failed, attempted = doctest.testmod(import_module(module), extraglobs={"lexicon": lexicon})
    assert (failed, attempted > 0) == (0, True)


def test_load_has_a_signature():
    assert list(inspect.signature(load).parameters) == ["home", "device"]


def test_each_command_is_a_method_with_its_options_as_keywords():
    commands = {name: command for name, command in typer.main.get_command(cli).commands.items() if not command.hidden}
    assert len(commands) >= 14
    for name, command in commands.items():
        taken = inspect.signature(getattr(Lexicon, name)).parameters
        if "options" not in taken:
            assert {option.name for option in command.params} - {"as_json"} <= taken.keys(), name


@pytest.mark.parametrize(
    "ask",
    [
        lambda lexicon: lexicon.pair("owl", "bird"),
        lambda lexicon: lexicon.pair("鶴", "鳥"),
        lambda lexicon: lexicon.analogy("dog", "puppy", "cat"),
        lambda lexicon: lexicon.classify([*PAIRS, ("<script>", "bird")]),
        lambda lexicon: lexicon.similarity("owl", "crow"),
        lambda lexicon: lexicon.reverse("a machine that lifts"),
        lambda lexicon: lexicon.define("owl", model="lstm"),
        lambda lexicon: lexicon.neighbours("鶴", model="autoextend"),
        lambda lexicon: lexicon.neighbours("鳥"),
        lambda lexicon: lexicon.explore("owl"),
        lambda lexicon: lexicon.place("<script>"),
        lambda lexicon: lexicon.embed(PAIRS),
        lambda lexicon: lexicon.export("words", out="words.txt"),
        lambda lexicon: lexicon.evaluate("senses"),
        lambda lexicon: lexicon.build("vectors"),
        lambda lexicon: lexicon.status(),
    ],
)
def test_every_result_is_json_a_table_and_safe_html(lexicon, ask):
    result = ask(lexicon)
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert len(result.to_frame()) > 0
    assert "<p>" in result._repr_html_() and "<script>" not in result._repr_html_()


def test_a_file_a_list_and_a_data_frame_are_read_alike(lexicon):
    Path("pairs.csv").write_text("".join(f"{a},{b}\n" for a, b in PAIRS))
    frames = [pd.DataFrame(PAIRS, columns=["a", "b"]), pl.DataFrame(PAIRS, ["word1", "word2"], orient="row")]
    expected = lexicon.embed("pairs.csv")
    assert (expected.shape, expected.missing, expected.looked_up) == ((3, 1156), [1], {"Owls": "owl"})
    for rows in (PAIRS, iter(PAIRS), np.array(PAIRS), *frames):
        np.testing.assert_array_equal(lexicon.embed(rows), expected)
    for rows in (PAIRS, *frames):
        assert lexicon.classify(rows).items.equals(lexicon.classify("pairs.csv").items)
    assert lexicon.embed(["owl", "ice cream"]).shape == lexicon.embed(pd.Series(["owl", "crow"])).shape == (2, 300)
    assert type(expected[0]) is type(expected @ expected.T) is np.ndarray


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda lexicon: lexicon.pair("owl", "bird", top=0), "from 1 to 1,000"),
        (lambda lexicon: lexicon.embed([]), "row"),
        (lambda lexicon: lexicon.evaluate("glue"), "Choose semeval"),
        (lambda lexicon: lexicon.evaluate("semeval", split="full"), "takes no --split"),
        (lambda lexicon: lexicon.evaluate("semeval", model=lambda pairs: pairs[:2]), "as many answers"),
        (lambda lexicon: lexicon.evaluate("clusters", model=lambda a, b: 1.0), "gives numbers.*takes vectors"),
        (lambda lexicon: lexicon.evaluate("similarity", model=lambda a, b: None), "answers none"),
        (lambda lexicon: lexicon.evaluate("ablation", model=len), "cannot score another model"),
    ],
)
def test_a_mistake_names_its_cause(lexicon, ask, message):
    with pytest.raises(UserError, match=message):
        ask(lexicon)


@pytest.mark.parametrize("benchmark", ["semeval", "clusters"])
def test_our_pair_model_scores_the_same_as_a_function_and_as_a_file(lexicon, benchmark):
    ours = figures(lexicon.evaluate(benchmark), "measured", "nlra")
    assert_same(figures(lexicon.evaluate(benchmark, model=lambda p: lexicon.embed(p, model="nlra")), "yours"), ours)
    lexicon.embed(
        lexicon.questions(benchmark)["a", "b"].unique().filter(pl.col("b") != "zzzxqy"), model="nlra", out="pairs.txt"
    )
    assert_same(figures(lexicon.evaluate(benchmark, model="pairs.txt"), "yours"), ours)


def test_word_vectors_score_the_same_by_every_route(lexicon, relata):
    ours, asked = figures(lexicon.evaluate("similarity"), "measured", "vectors"), lexicon.questions("similarity")
    lexicon.embed(sorted({*asked["a"], *asked["b"]} - {"zzzxqy"}), model="vectors", out="words.txt")

    def cosine(a, b):
        first, second = unit(lexicon.embed([a, b], model="vectors"))
        return first @ second

    cosines = pl.Series([cosine(a, b) for a, b in asked["a", "b"].rows()], nan_to_null=True).fill_nan(None)
    asked.with_columns(prediction=cosines).write_csv("predictions.csv")
    for model in (cosine, lambda words: lexicon.embed(words, model="vectors"), Path("words.txt"), "predictions.csv"):
        assert_same(figures(lexicon.evaluate("similarity", model=model), "yours"), ours)
    Path("mine.py").write_text("def length(a, b):\n    return len(a + b)\n")
    assert "length (yours)" in relata("evaluate", "similarity", "--model", "mine.py:length")


def test_predictions_that_copy_the_answers_score_in_full(lexicon):
    rated = [
        (r.id, *pair, rating) for r in semeval_relations() for pair, rating in zip(r.pairs, r.ratings, strict=True)
    ]
    predictions = pl.DataFrame(rated, ["dataset", "a", "b", "prediction"], orient="row")
    assert lexicon.evaluate("semeval", model=predictions).scores[0].value == pytest.approx(1)
    labels = {(a, b): label for _, a, b, label in tiny.related_pairs()}
    right = figures(lexicon.evaluate("relations", model=lambda a, b: labels[a, b].upper()), "yours")
    assert right["BLESS", "weighted F1"] == (1, 1, 1)
    probed = figures(lexicon.evaluate("relations", model=lexicon.embed), "yours")
    assert probed["BLESS", "weighted F1"][0] > 0.9
    japanese = figures(
        lexicon.evaluate("senses", lang="ja", model=lambda a, b: {"梟": 3, "鷲": 2, "鳥": 1}.get(a, 0)), "yours"
    )
    assert japanese["JWSAN-1400 similarity", "Spearman"][0] == pytest.approx(1)


@pytest.mark.usefixtures("definition_sources")
def test_definitions_that_copy_the_dictionary_score_in_full(fresh):
    found = Lexicon(fresh).evaluate("definitions", model=lambda word, _: "a tall bird that wades" * (word == "crane"))
    [bleu] = (s for s in found.scores if (s.origin, s.dataset, s.measure) == ("yours", "without context", "BLEU"))
    assert (bleu.value, bleu.items, bleu.unknown) == (50, 2, 1)


def test_classify_reports_its_f1_on_rows_that_have_labels(lexicon, relata):
    rows = [(a, b, label) for _, a, b, label in tiny.related_pairs()]
    Path("train.csv").write_text("\n".join(map(",".join, rows[::2])))
    Path("test.csv").write_text("owl,bird,Hypernym\nknife,tool,hypernym\nowl,wing,meronym\nowl,beak,hypernym\n")
    found = relata.json("classify", "test.csv", "--train", "train.csv")
    assert found["f1"] == pytest.approx(3 / 4 * 0.8 + 1 / 4 * 2 / 3)
    assert [row["model"] for row in found["rows"]] == ["the classifier", "always hypernym"]
    assert lexicon.classify(PAIRS, train="train.csv").f1 is None


def test_a_new_word_model_is_one_class_and_one_entry(fresh, monkeypatch):
    class Lengths(WordModel):
        def read(self, terms):
            return np.array([[len(text), 5] for text in terms.texts], np.float32)

    monkeypatch.setattr(registry, "MODELS", [*registry.MODELS, Lengths("lengths", "counts letters.")])
    lexicon = Lexicon(fresh)
    assert lexicon.similarity("crow", "wing").to_dict()["scores"]["lengths"] == pytest.approx(1)
    assert len(lexicon.neighbours("owl", model="lengths").items["label"][0]) == 3
    assert "SimLex-999" in {score.dataset for score in lexicon.evaluate("similarity", model="lengths").scores}
    assert lexicon.benchmark(WordSimilarity).pairs("RG-65")["lengths"].count() == 7


def test_own_is_out_of_date_when_its_base_or_its_recipe_changes(fresh, monkeypatch):
    from relata.precompute import own

    today = own.OWN_MODEL.inputs(fresh)
    with monkeypatch.context() as patch:
        patch.setattr(own, "shipped_hash", lambda _: "retrained")
        assert own.OWN_MODEL.inputs(fresh) != today
    monkeypatch.setattr(own, "ADAPTATION", replace(own.ADAPTATION, passes=1))
    assert own.OWN_MODEL.inputs(fresh) != today


def test_an_install_works_beside_the_users_own_modules_and_loads_no_trainer(built, tmp_path):
    tree = shutil.copytree(ROOT, tmp_path / "tree", ignore=shutil.ignore_patterns(".*", "build", "tests", "*.egg-info"))
    subprocess.run(
        [sys.executable, "-c", "from setuptools.build_meta import build_wheel as b; b('..')"],
        cwd=tree,
        check=True,
        capture_output=True,
    )
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), site := tmp_path / "site", "zip")
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == {"relata"}
    assert (site / "relata" / "py.typed").exists()
    (tmp_path / "core").mkdir()
    for name in ("db.py", "app.py", "assets.py", "resources.py", "core/__init__.py"):
        (tmp_path / name).write_text("raise SystemExit('the user has one of these too')")
    script = (
        "import sys, relata; lexicon = relata.load(); lexicon.pair('owl', 'bird').to_dict();"
        "lexicon.similarity('owl', 'crow'); lexicon.define('owl').to_dict(); lexicon.neighbours('鶴');"
        "lexicon.place('owlet'); print(relata.__file__, *(n for n in sys.modules if 'train' in n and 'relata' in n))"
    )
    environment = os.environ | {"PYTHONPATH": str(site)}
    printed = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert printed.stdout.strip() == str(site / "relata" / "__init__.py"), printed.stderr
