"""Every page under every model that it offers, run without a browser."""

from pathlib import Path

import pytest
from relata.app import server
from relata.core.relations.lexnet import LEXNETS
from relata.resources.models.pairs import PairModel
from relata.resources.models.registry import entries
from relata.resources.models.words import WordModel
from streamlit.testing.v1 import AppTest

from relata.evaluation.semeval import SemEval, by_relation

VIEWS = Path(server.__file__).with_name("views")
PAIR_MODELS = [model for model in entries(PairModel) if model.ships and not model.download]
ENGLISH_MODELS = [model for model in PAIR_MODELS if model.lang == "en"]
STATES = [
    *(("pairs", {"a": "owl", "b": "bird", "model": model.name}) for model in ENGLISH_MODELS),
    *(
        ("pairs", {"view": "Complete an analogy", "like": "owl:bird", "word": "knife", "model": m.name})
        for m in ENGLISH_MODELS
    ),
    *(
        ("pairs", {"view": "Fill a pattern", "model": model.name})
        for model in ENGLISH_MODELS
        if model.predicts_patterns
    ),
    ("pairs", {"a": "鶴", "b": "鳥", "model-ja": "nlra-ja"}),
    *(("clusters", {"pair": "hawk:claw", "model": name}) for name in ("fused", "nlra", "nlra+vecoff", "vecoff")),
    ("clusters", {"view": "Named relations", "pair": "spade:dig"}),
    *(("similarity", {"view": "Benchmarks", "scatter": model.title}) for model in entries(WordModel)),
    *(("relations", {"view": "Mistakes", "model": name}) for name in [*LEXNETS, "fused"]),
    *(("semeval", {"view": "Relations", "scores": "This workspace", "model": m.name}) for m in ENGLISH_MODELS),
]


@pytest.fixture
def show(built, monkeypatch):
    def run(page, state):
        app = AppTest.from_file(VIEWS / f"{page}.py", default_timeout=120)
        app.query_params.update(state)
        return app.run()

    monkeypatch.setenv("RELATA_ACCESS", "full")
    server.lexicon.cache_clear()
    yield run
    server.lexicon.cache_clear()


@pytest.mark.parametrize(("page", "state"), STATES, ids=str)
def test_a_page_draws(show, page, state):
    app = show(page, state)
    assert [error.value for error in app.exception] == []
    assert all(app.session_state[key] == value for key, value in state.items() if key.startswith(("model", "scatter")))


def test_a_baseline_has_no_score_on_a_dev_relation(show, built):
    app = show("semeval", {"view": "Relations", "scores": "This workspace", "model": "PMI"})
    assert "On this dev relation PMI has no score." in "".join(element.proto.body for element in app.get("html"))
    assert by_relation(SemEval(built).runs("measured"))["PMI"].to_list() == [None, pytest.approx(1), pytest.approx(1)]
