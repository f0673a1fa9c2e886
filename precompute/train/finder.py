"""The job that trains the finder of related words."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import torch
from relata.core.devices import choose_device
from relata.core.exploring.finder import Claim, Finder, FinderNetwork, Found, Naming
from relata.core.exploring.proposer import ProposerConfig
from relata.core.exploring.trainer import Asked, FinderRecipe, Judged, fit_judge, fit_proposer
from relata.core.lang import ENGLISH, JAPANESE
from relata.core.progress import Progress, announce
from relata.core.relations.names import READINGS, Reading
from relata.core.vectors import top_k
from relata.core.weights import save_model
from relata.precompute.fetching import VECTOR_JOBS
from relata.precompute.new_cards import write_card
from relata.precompute.runner import Job, Output
from relata.precompute.train.classifier import labelled_pairs, lessons
from relata.resources.cards import SHIPPED, shipped_hashes
from relata.resources.datasets import judged_items
from relata.resources.models.classifier import load_namer, shipped_evidence
from relata.resources.models.finder import BUILT_ON, finder_with
from relata.resources.models.japanese_classifier import load_japanese_namer
from relata.resources.models.registry import FINDER
from relata.resources.vectors import english_vectors, vectors_for_pairs
from relata.resources.workspace import Workspace

RECIPE = FinderRecipe()

_TOP = 5


def _asked(finder: Finder, name: Naming, pairs: pl.DataFrame) -> Iterator[tuple[str, Found, Claim]]:
    """For each related pair: its first word, the candidates from that and the relation, and the listed one."""
    for a, b, relation in Progress(pairs.filter(pl.col("target") != "unrelated").drop_nulls().rows(), desc="Asking"):
        yield a, finder.partners(a, [Reading(relation)], [], name), (b, Reading(relation))


def _judged(finder: Finder, name: Naming) -> Iterator[Judged]:
    senses = judged_items(finder.inventory.vectors.lang).group_by("word", "synset", maintain_order=True)
    for (word, synset), items in Progress(list(senses), desc="Reading judged words"):
        if not synset or synset in dict(finder.inventory.senses(word)):
            truths = {
                (item, Reading(*reading)): right
                for *reading, item, right in items.drop("word", "synset", "held_out").rows()
            }
            found = finder.around(word, synset, finder.records(word, synset) if synset else [], list(truths), name)
            for claim in filter(found.__contains__, truths):
                yield Judged(found[claim].clues, READINGS.index(claim[1]), truths[claim])


def _scores(finder: Finder, name: Naming, pairs: pl.DataFrame) -> dict[str, Any]:
    """Beside the word's nearest neighbours. A pair without vectors counts as missed."""
    (words, directions), hits = finder.inventory.offered, []
    for a, found, listed in _asked(finder, name, pairs):
        ours = sorted(found, key=lambda claim: -found[claim].typicality)
        nearest = [words[row] for row in top_k(directions @ finder.inventory.directions([a])[0], _TOP + 1)]
        hits.append(
            (
                listed in ours[:1],
                listed in ours[:_TOP],
                listed in ours,
                listed[0] in [w for w in nearest if w != a][:_TOP],
            )
        )
    related = len(pairs.filter(pl.col("target") != "unrelated"))
    names = ("first", "top_five", "among_candidates", "nearest_words_top_five")
    return {"pairs": related, **dict(zip(names, (np.sum(hits, axis=0) / related).tolist(), strict=True))}


def judge_lessons(
    network: FinderNetwork, dev: pl.DataFrame, device: str
) -> tuple[list[Asked], dict[str, list[Judged]]]:
    """The clues for the dev pairs, and for each language's judged items."""
    english, japanese = english_vectors(), vectors_for_pairs(JAPANESE.code)
    finder, name = (
        finder_with(network, english),
        load_namer(SHIPPED / "classifier", english, True, device).probabilities,
    )
    asked = [
        Asked(np.array([each.clues for each in found.values()]), READINGS.index(listed[1]), list(found).index(listed))
        for _, found, listed in _asked(finder, name, dev)
        if listed in found
    ]
    in_japanese = load_japanese_namer(SHIPPED / "classifier-ja", japanese, device).probabilities
    return asked, {
        ENGLISH.code: list(_judged(finder, name)),
        JAPANESE.code: list(_judged(finder_with(network, japanese), in_japanese)),
    }


def _train(workspace: Workspace, folder: Path) -> Output:
    announce("Gathering pairs")
    labelled, device, config = labelled_pairs(), workspace.device, ProposerConfig()
    torch.manual_seed(RECIPE.seed)
    network, table = (
        FinderNetwork(config).to(choose_device(device)).eval(),
        lessons(labelled, shipped_evidence(), device),
    )
    finder, namer = (
        finder_with(network, english_vectors()),
        load_namer(SHIPPED / "classifier", english_vectors(), True, device),
    )
    history = fit_proposer(network.proposer, finder.inventory, table, RECIPE)
    asked, judged = judge_lessons(network, labelled["dev"], device)
    fit_judge(network.judge, asked, [each for items in judged.values() for each in items], RECIPE)
    save_model(folder, network, asdict(config))
    data = {
        "name": "The namer's pairs, its dev pairs, and model-judged items",
        "pairs": len(table),
        "dev_pairs": len(asked),
        "judged": {lang: len(items) for lang, items in judged.items()},
    }
    scores, settings = _scores(finder, namer.probabilities, labelled["test"]), asdict(config) | asdict(RECIPE)
    return Output(
        write_card(workspace, folder, FINDER.weights, history, BUILT_ON, data=data, settings=settings, scores=scores)
    )


FINDER_TRAINING = Job(
    FINDER.weights, "Training the finder", _train, tuple(VECTOR_JOBS.values()), lambda _: shipped_hashes(*BUILT_ON)
)
