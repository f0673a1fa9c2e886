"""The general classifier: its training job, and its answer for one pair."""

from dataclasses import asdict, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import polars as pl

from core.pairs.baselines import Pair
from core.pairs.predictor import PairModel
from core.progress import announce
from core.relations.classifier import RelationClassifier
from core.relations.labels import SENTENCES
from core.relations.lexicon import RecordedRelations
from core.vectors import WordVectors
from precompute.english import VECTORS, english_vectors
from precompute.jobs import Job, Output, is_current
from precompute.models import model_folder, read_card, shipped_identity, write_card
from precompute.pairs.models import shipped_nlra
from precompute.wordnets import JAPANESE_WORDNET, WORDNET, wordnet
from precompute.workspace import Workspace


def _train(workspace: Workspace, folder: Path) -> Output:
    from core.relations.classifier_trainer import GENERAL, PASSES, train_general
    from core.relations.drawing import draw_pairs

    announce("Drawing pairs from WordNet")
    nlra = shipped_nlra(workspace)
    drawn = draw_pairs(wordnet("en"), english_vectors(), nlra.strongest_pairs(), nlra.ranker)
    classifier, history, scores = train_general(nlra.model, drawn)
    classifier.save(folder)
    data = {
        "name": f"WordNet 3.0, with associated pairs from {nlra.corpus}",
        "pairs": dict(sorted(drawn["label"].value_counts().rows())),
    }
    settings = asdict(GENERAL) | {"passes": PASSES, "seed": 0}
    return Output(write_card(workspace, folder, CLASSIFIER.name, history, data=data, settings=settings, scores=scores))


CLASSIFIER = Job(
    "classifier", "Training the classifier", _train, (VECTORS, WORDNET), lambda _: shipped_identity("nlra")
)


@lru_cache(maxsize=2)
def _load(folder: Path, pairs: PairModel) -> RelationClassifier:
    return RelationClassifier.load(folder, pairs)


def general_classifier(workspace: Workspace) -> RelationClassifier:
    return _load(model_folder(workspace, CLASSIFIER), shipped_nlra(workspace).model)


def general_scores(workspace: Workspace) -> dict[str, Any]:
    """On words that were kept out of training."""
    return read_card(model_folder(workspace, CLASSIFIER))["scores"]["test"]


def _sentence(label: str, pair: Pair) -> str:
    return SENTENCES[label].format(a=pair[0], b=pair[1])


def name_relation(workspace: Workspace, pair: Pair, vectors: WordVectors) -> pl.DataFrame:
    """Every label with its probability and its sentence, likeliest first. The classifier knows only English."""
    rows = []
    if vectors.lang == "en":
        general = general_classifier(workspace)
        classifier = replace(general, pairs=replace(general.pairs, vectors=vectors))  # for a corpus's own terms
        found = zip(classifier.labels, classifier.probabilities([pair])[0].tolist(), strict=True)
        rows = [(label, probability, _sentence(label, pair)) for label, probability in found]
    table = pl.DataFrame(rows, {"label": pl.String, "probability": pl.Float64, "sentence": pl.String}, orient="row")
    return table.sort("probability", descending=True, maintain_order=True)


_recorded = cache(RecordedRelations)


def wordnet_record(workspace: Workspace, pair: Pair, lang: str) -> tuple[list[str] | None, str]:
    """The labels that WordNet itself holds for some senses of the pair, and the same in words."""
    if not is_current(workspace, WORDNET if lang == "en" else JAPANESE_WORDNET):
        return None, "WordNet is not ready yet, so its own record is not shown."
    recorded = _recorded(wordnet(lang))
    if missing := [word for word in pair if word not in recorded]:
        return [], f"WordNet does not list {missing[0]}."
    if not (labels := recorded.between(*pair)):
        return [], "WordNet records none of these relations between them."
    return (
        labels,
        f"WordNet records that, in some sense, {'; and that '.join(_sentence(label, pair) for label in labels)}.",
    )
