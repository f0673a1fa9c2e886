"""Scores the gloss model beside AutoExtend and CPAE, where its own card does not."""

import re
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from relata.core.lang import ENGLISH, JAPANESE
from relata.core.progress import Progress
from relata.core.senses.benchmarks import score_scws
from relata.core.senses.context_trainer import example_uses
from relata.core.senses.space import Item, SenseSpace
from relata.core.vectors import unit
from relata.precompute.runner import Job, Output
from relata.precompute.senses import senses_job
from relata.precompute.train.gloss_lessons import gloss_lessons, semcor_sentences
from relata.resources import sources
from relata.resources.brought import surface_of
from relata.resources.languages import BUILT_IN
from relata.resources.models.registry import GLOSS, JAPANESE_GLOSS, sense_model
from relata.resources.sense_choice import sense_probabilities
from relata.resources.workspace import Workspace

_SEMCOR_STRIDE = 5  # AutoExtend reads one word at a time


def _in_japanese_sentences(workspace: Workspace) -> dict[str, Any]:
    """On the third of the examples that neither model was fitted to."""
    uses = example_uses(sense_model(workspace, JAPANESE.code).load(workspace))
    asked = Progress(uses[: len(uses) // 3], desc="Reading Japanese sentences")
    right = [
        sense_probabilities(workspace, JAPANESE_GLOSS, word, text).argmax() == meant for word, text, meant in asked
    ]
    papers = workspace.summary_of(senses_job(JAPANESE.code).name)["context"]
    found = {"accuracy": float(np.mean(right)), "autoextend_accuracy": papers["accuracy"]}
    return papers | found | {"sentences": "the wordnet's own example sentences"}


def _autoextend_in_english(workspace: Workspace) -> tuple[float, float]:
    """Its accuracy on the held-out SemCor, and its separation, for which it has seen the links."""
    model, lessons = sense_model(workspace, ENGLISH.code), gloss_lessons()
    space, context, right = model.load(workspace), model.context_model(workspace), []
    uses = [(sentence, use) for sentence, each in semcor_sentences("test", lessons.senses) for use in each]
    for sentence, use in Progress(uses[::_SEMCOR_STRIDE], desc="Reading SemCor"):
        if item := space.find_word(use.word):
            right.append(
                space.lexemes(item.word)[context.probabilities(space, item.word, sentence).argmax()].synset
                == use.synset
            )
    return float(np.mean(right)), lessons.separation("test").share(unit(space.vectors(lessons.synsets)), 0)


def _in_scws(workspace: Workspace, space: SenseSpace, word: Item, marked: str) -> np.ndarray:
    """The word's own vector, joined in equal part with those of the senses that it may have here."""
    before, form, after = re.split("</?b>", marked, maxsplit=2)
    span = len(before), len(before) + len(form)
    shares = sense_probabilities(workspace, GLOSS, word.word, before + form + after, span)
    meant = shares @ GLOSS.vectors(workspace)([sense.synset for sense in space.lexemes(word.word)])
    return unit(np.concatenate([unit(space.matrix[word.row]), unit(meant)]))


def _score(workspace: Workspace, _: Path) -> Output:
    space, card = sense_model(workspace, ENGLISH.code).load(workspace), GLOSS.card(workspace)["scores"]["test"]
    accuracy, separation = _autoextend_in_english(workspace)
    ratings, surface = sources.fetch(BUILT_IN[ENGLISH.code].ratings), surface_of(workspace, ENGLISH.code)
    english = card | {"autoextend_accuracy": accuracy, "sentences": "SemCor's held-out documents"}
    return Output(
        {
            "context": {ENGLISH.code: english, JAPANESE.code: _in_japanese_sentences(workspace)},
            "autoextend_separation": separation,
            "scws": score_scws(space, surface, partial(_in_scws, workspace, space), ratings),
        }
    )


GLOSS_SCORES = Job(
    "gloss-scores",
    "Scores of the gloss model",
    _score,
    tuple(map(senses_job, (ENGLISH.code, JAPANESE.code))),
    lambda workspace: [model.identity(workspace) for model in (GLOSS, JAPANESE_GLOSS)],
)
