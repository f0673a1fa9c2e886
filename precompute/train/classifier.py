"""The job that trains the general classifier."""

from dataclasses import asdict
from pathlib import Path

from relata.core.progress import announce
from relata.core.relations.classifier_trainer import GENERAL, PASSES, train_general
from relata.core.relations.drawing import draw_pairs
from relata.precompute.fetching import VECTORS, WORDNET
from relata.precompute.new_cards import write_card
from relata.precompute.runner import Job, Output
from relata.resources.cards import shipped_hash
from relata.resources.models.pair_weights import shipped_nlra
from relata.resources.models.registry import CLASSIFIER
from relata.resources.vectors import english_vectors
from relata.resources.wordnets import english_wordnet
from relata.resources.workspace import Workspace


def _train(workspace: Workspace, folder: Path) -> Output:

    announce("Drawing pairs from WordNet")
    nlra = shipped_nlra(workspace.device)
    drawn = draw_pairs(english_wordnet(), english_vectors(), nlra.strongest_pairs(), nlra.ranker)
    classifier, history, scores = train_general(nlra.predictor, drawn)
    classifier.save(folder)
    data = {
        "name": f"WordNet 3.0, with associated pairs from {nlra.corpus}",
        "pairs": dict(sorted(drawn["label"].value_counts().rows())),
    }
    settings = asdict(GENERAL) | {"passes": PASSES, "seed": 0}
    return Output(
        write_card(
            workspace, folder, CLASSIFIER.weights, history, ["nlra"], data=data, settings=settings, scores=scores
        )
    )


CLASSIFIER_TRAINING = Job(
    CLASSIFIER.weights, "Training the classifier", _train, (VECTORS, WORDNET), lambda _: shipped_hash("nlra")
)
