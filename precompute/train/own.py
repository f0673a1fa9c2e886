"""Adapts a shipped pair model to the user's corpus."""

import shutil
from dataclasses import asdict, replace
from pathlib import Path

from relata.core.pairs.adaptation import adapt
from relata.core.pairs.recipes import ADAPTATION
from relata.core.pairs.triples import TripleStore
from relata.core.pairs.typed_patterns import TYPED_PATTERNS_FILE
from relata.precompute.counts import OWN_TRIPLES
from relata.precompute.new_cards import budgeted, write_card
from relata.precompute.runner import Output
from relata.precompute.train.pairs import save_with_corpus_facts
from relata.resources.cards import SHIPPED
from relata.resources.models.pair_weights import pair_weights
from relata.resources.models.registry import OWN
from relata.resources.workspace import Workspace


def adapt_model(name: str, workspace: Workspace, folder: Path) -> Output:
    base, counts = pair_weights(SHIPPED / name, workspace.device), workspace.folder_of(OWN_TRIPLES.name)
    recipe, store = replace(ADAPTATION, schedule=budgeted(ADAPTATION.schedule, workspace)), TripleStore.load(counts)
    vectors = base.vectors.with_terms_of(counts)
    model, history = adapt(base.predictor, base.strongest_pairs(), store, vectors, recipe, folder / "checkpoint")
    save_with_corpus_facts(model, store, counts, folder, len(vectors.words))
    if (typed := base.folder / TYPED_PATTERNS_FILE).exists():
        shutil.copyfile(typed, folder / typed.name)
    data = workspace.summary_of(OWN_TRIPLES.name) | {"adapts": base.card["model"]}
    settings = asdict(replace(recipe, encoder=model.encoder.config))
    return Output(write_card(workspace, folder, OWN.name, history, [name], data=data, settings=settings, scores={}))
