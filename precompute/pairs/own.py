"""`own`: the best shipped model of a language, adapted to the user's corpus."""

import shutil
from dataclasses import asdict, replace
from pathlib import Path

from core.pairs.triples import TripleStore
from core.pairs.typed_patterns import TYPED_PATTERNS_FILE
from precompute.corpus import corpus_language
from precompute.jobs import Job, Output, folder_of, summary_of
from precompute.languages import PAIR_LANGUAGES
from precompute.models import budgeted, write_card
from precompute.pairs.counts import OWN_TRIPLES
from precompute.pairs.models import OWN, TrainedModel, shipped_model
from precompute.pairs.training import save_with_corpus_facts
from precompute.workspace import Workspace


def _base(workspace: Workspace) -> TrainedModel:
    return shipped_model(workspace, PAIR_LANGUAGES[corpus_language(workspace)].model)


def _adapt(workspace: Workspace, folder: Path) -> Output:
    from core.pairs.adaptation import ADAPTATION, adapt

    base, counts = _base(workspace), folder_of(workspace, OWN_TRIPLES)
    recipe, store = replace(ADAPTATION, schedule=budgeted(ADAPTATION.schedule, workspace)), TripleStore.load(counts)
    vectors = base.vectors.with_terms_of(counts)
    model, history = adapt(base.model, base.strongest_pairs(), store, vectors, recipe, folder / "checkpoint")
    save_with_corpus_facts(model, store, counts, folder, len(vectors.words))
    if (typed := base.folder / TYPED_PATTERNS_FILE).exists():
        shutil.copyfile(typed, folder / typed.name)
    data = summary_of(workspace, OWN_TRIPLES) | {"adapts": base.card["model"]}
    settings = asdict(replace(recipe, encoder=model.encoder.config))
    return Output(write_card(workspace, folder, OWN, history, data=data, settings=settings, scores={}))


OWN_MODEL = Job(OWN, "A pair model adapted to your corpus", _adapt, (OWN_TRIPLES,))
