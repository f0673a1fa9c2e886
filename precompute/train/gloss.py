"""The jobs that make the gloss vectors: the English ones with their reader, and the Japanese ones."""

from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import torch
from relata.core.devices import choose_device
from relata.core.progress import announce
from relata.core.schedule import History
from relata.core.senses.gloss_trainer import Encoded, GlossRecipe, Uses, fit_gloss_model
from relata.core.senses.gloss_vectors import GlossVectors, gloss_text
from relata.core.senses.quantised import Quantised
from relata.core.senses.reverse_trainer import Described, fit_ranker, fit_word_map
from relata.core.weights import WEIGHTS_FILE, save_weights
from relata.precompute.fetching import VECTOR_JOBS, VECTORS, WORDNET
from relata.precompute.new_cards import budgeted, write_card
from relata.precompute.runner import Job, Output
from relata.precompute.train.gloss_lessons import gloss_lessons, semcor_sentences
from relata.resources.datasets import descriptions
from relata.resources.models.gloss import GlossModel
from relata.resources.models.registry import GLOSS, JAPANESE_GLOSS
from relata.resources.vectors import vectors_for_pairs
from relata.resources.wordnets import wordnet
from relata.resources.workspace import Workspace

RECIPE = GlossRecipe()


def _ranker_tensors(
    model: GlossModel, glosses: GlossVectors, train: Described, read: Callable[[list[str]], np.ndarray]
) -> dict[str, torch.Tensor]:
    """Its few weights are fitted on dev, since the gloss vectors have seen the training descriptions."""
    headwords, dev = model.headwords(glosses), descriptions("dev", model.lang)
    to_words = fit_word_map(headwords, train, read([text for text, _ in train]))
    ranker = fit_ranker(headwords, to_words, dev, read([text for text, _ in dev]))
    return {name: torch.from_numpy(array) for name, array in ranker._asdict().items()}


def _train(workspace: Workspace, folder: Path) -> Output:
    announce("Reading WordNet and SemCor")
    lessons, encoder, device = gloss_lessons(), GLOSS.encoder(workspace), choose_device(workspace.device)
    held_out = {split: Uses.of(semcor_sentences(split, lessons.senses), encoder) for split in ("dev", "test")}
    read, recipe = Encoded.of(lessons, encoder), replace(RECIPE, schedule=budgeted(RECIPE.schedule, workspace))
    reader, glosses, history, scores = fit_gloss_model(lessons, read, held_out, recipe, device)

    @torch.no_grad()
    def read_descriptions(texts: list[str]) -> np.ndarray:
        return reader.description(torch.from_numpy(encoder.encode(texts)).to(device)).cpu().numpy()

    ranker = _ranker_tensors(GLOSS, glosses, lessons.descriptions, read_descriptions)
    save_weights(folder / WEIGHTS_FILE, reader.state_dict() | glosses.tensors() | ranker, {"dim": encoder.dim})
    data = {
        "name": "WordNet 3.0, SemCor and model-written descriptions, read by all-MiniLM-L6-v2",
        "synsets": len(lessons.synsets),
        "links": len(lessons.edges),
        "words_in_sentences": len(read.uses.uses),
        "descriptions": len(lessons.descriptions),
    }
    return Output(
        write_card(workspace, folder, GLOSS.weights, history, data=data, settings=asdict(recipe), scores=scores)
    )


def _japanese_vectors(workspace: Workspace) -> GlossVectors:
    lexicon, vectors, texts = wordnet(JAPANESE_GLOSS.lang), vectors_for_pairs(JAPANESE_GLOSS.lang), []
    for synset, gloss in lexicon.glosses.items():
        usual = {vectors.lemmas.get(word, word) for word in lexicon.members[synset]}
        texts.append(gloss_text(sorted(usual, key=lambda word: (vectors.rows.get(word, np.inf), word)), gloss))
    read = JAPANESE_GLOSS.encoder(workspace).encode(texts, "Reading glosses")
    return GlossVectors(list(lexicon.glosses), Quantised.of(read, RECIPE.parts))


def _encode_japanese(workspace: Workspace, folder: Path) -> Output:
    glosses = _japanese_vectors(workspace)
    ranker = _ranker_tensors(JAPANESE_GLOSS, glosses, [], JAPANESE_GLOSS.encoder(workspace).encode)
    save_weights(folder / WEIGHTS_FILE, glosses.tensors() | ranker, {})
    data = {"name": "Japanese WordNet's glosses, read by multilingual MiniLM", "synsets": len(glosses.synsets)}
    settings = {"parts": RECIPE.parts, "seed": 0}
    return Output(
        write_card(workspace, folder, JAPANESE_GLOSS.weights, History(), data=data, settings=settings, scores={})
    )


GLOSS_TRAINING = Job(
    GLOSS.weights, "Training the gloss model", _train, (VECTORS, WORDNET), lambda w: (asdict(RECIPE), w.minutes)
)
JAPANESE_GLOSS_VECTORS = Job(
    JAPANESE_GLOSS.weights, "Japanese gloss vectors", _encode_japanese, (VECTOR_JOBS[JAPANESE_GLOSS.lang],)
)
