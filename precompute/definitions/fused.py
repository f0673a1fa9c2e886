"""The job that trains the `fused` word model, and measures what each ingredient adds."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import torch

from core.definitions.benchmarks import correlations, cosines, read_benchmarks
from core.definitions.encoder import DefinitionEncoder
from core.definitions.fused import FusedWords, FusedWordsConfig, fused_inputs
from core.definitions.fused_trainer import FusedWordsRecipe, train_fused_words
from core.definitions.thesaurus import sample_to_hold_out, share_no_synset, word_links
from core.lookup import find
from core.progress import announce
from core.training import choose_device
from precompute import sources
from precompute.benchmark_pairs import benchmark_pairs
from precompute.definitions.dictionary import dictionary
from precompute.definitions.encoders import embed_definitions, encoder_in
from precompute.english import VECTORS, english_vectors
from precompute.jobs import Job, Output
from precompute.models import SHIPPED, budgeted, shipped_identity, write_card
from precompute.wordnets import WORDNET, wordnet
from precompute.workspace import Workspace

_READER = "cpae-pair"
_HELD_OUT_AMONG = 15_000  # commonest words
_SCORED = ("SimLex-999", "SimVerb-test", "MEN-test", "SimVerb-dev", "MEN-dev")


def definition_reader(workspace: Workspace) -> DefinitionEncoder:
    """Always the shipped CPAE w/ Pair, since the network can read no other's space."""
    return encoder_in(workspace, SHIPPED / _READER)


def _inputs_of(workspace: Workspace, terms: Sequence[str]) -> np.ndarray:
    return fused_inputs(english_vectors(), terms, embed_definitions(definition_reader(workspace), terms))


def _supervision(words: list[str], recipe: FusedWordsRecipe) -> tuple[pl.DataFrame, dict[str, pl.DataFrame]]:
    """The links to learn from, and the synonyms and antonyms held out of them."""
    barred = benchmark_pairs()
    links = word_links(wordnet("en"), words, barred)
    held_out = {
        relation: sample_to_hold_out(links, relation, words[:_HELD_OUT_AMONG], recipe.held_out_share)
        for relation in ("synonym", "antonym")
    }
    known = set(words)
    antonyms = [(a, b) for a, b in wordnet("en").antonyms.rows() if a < b and (a, b) in barred and {a, b} <= known]
    held_out["benchmark antonym"] = pl.DataFrame(antonyms, ["a", "b"], orient="row")
    return word_links(wordnet("en"), words, barred.union(*(pairs.rows() for pairs in held_out.values()))), held_out


def _held_out_scores(workspace: Workspace, model: FusedWords, held_out: dict[str, pl.DataFrame]) -> dict[str, Any]:
    """Cosines under the similar half. The synonyms' are the scale on which a comparison is put into words."""

    def similar(pairs: pl.DataFrame) -> np.ndarray:
        a, b = (model.embed(_inputs_of(workspace, pairs[side].to_list()), "similar") for side in "ab")
        return (a * b).sum(axis=1, dtype=float)

    found = {name: similar(pairs) for name, pairs in held_out.items() if len(pairs)}
    least_similar = np.percentile(found["synonym"], 10)
    return {
        name: {
            "pairs": len(values),
            "lowest_tenth": round(np.percentile(values, 10), 3),
            "median": round(np.median(values), 3),
            "not_similar": round(np.mean(values < least_similar), 3),
        }
        for name, values in found.items()
    }


def _ablation(workspace: Workspace, without_antonyms: FusedWords, model: FusedWords) -> dict[str, Any]:
    """For each benchmark, Spearman's rho as each ingredient is added to those before it."""
    benchmarks = read_benchmarks([sources.fetch("similarity")])
    tables = {name: benchmarks[name] for name in _SCORED}
    tables["SimLex-999, no shared synset"] = share_no_synset(wordnet("en"), tables["SimLex-999"])
    words = sorted({word for table in tables.values() for word in (*table["a"], *table["b"])})
    terms = {word: term for word in words if (term := find(english_vectors(), word, lemmatise=False))}
    inputs = _inputs_of(workspace, list(terms.values()))
    spaces = {
        "vectors only": english_vectors().raw(terms.values()),
        "+ definitions": model.embed(inputs, "related"),
        "+ synonyms": without_antonyms.embed(inputs),
        "+ antonyms": model.embed(inputs),
    }

    def scores(table: pl.DataFrame) -> dict[str, Any]:
        columns = {step: cosines(table, dict(zip(terms, space, strict=True))) for step, space in spaces.items()}
        return {"pairs": len(table), "spearman": correlations(table.with_columns(**columns), list(spaces), {})}

    return {name: scores(table) for name, table in tables.items()}


def _train(workspace: Workspace, folder: Path) -> Output:
    announce("Preparing WordNet's pairs")
    words, recipe = dictionary().headwords, FusedWordsRecipe()
    recipe = replace(recipe, schedule=budgeted(recipe.schedule, workspace, 1 / 2))
    links, held_out = _supervision(words, recipe)
    numbered = links.with_columns(pl.col("a", "b").replace_strict(words, range(len(words))))
    inputs = torch.from_numpy(_inputs_of(workspace, words)).to(choose_device(workspace.device))
    without_antonyms, _ = train_fused_words(inputs, numbered, replace(recipe, opposite_batch=0), folder / "ablation")
    model, history = train_fused_words(inputs, numbered, recipe, folder / "checkpoint")
    model.save(folder)

    announce("Scoring")
    model = FusedWords.load(folder)  # rounded, as users will have it
    pairs = dict(links.filter(pl.col("a") < pl.col("b")).group_by("relation", maintain_order=True).len().rows())
    about = {"name": "WordNet 3.0, without the benchmarks' pairs", "headwords": len(words), "pairs": pairs}
    scores = {
        "held_out": _held_out_scores(workspace, model, held_out),
        "ablation": _ablation(workspace, without_antonyms, model),
    }
    settings = asdict(recipe) | asdict(model.config) | {"definitions": shipped_identity(_READER)}
    card = write_card(workspace, folder, FUSED_WORDS.name, history, data=about, settings=settings, scores=scores)
    return Output(card)


def _inputs(workspace: Workspace) -> object:
    settings = asdict(FusedWordsRecipe()), asdict(FusedWordsConfig())
    return settings, workspace.minutes, shipped_identity("nlra"), shipped_identity(_READER)


FUSED_WORDS = Job("fused-words", "Training the fused word model", _train, (VECTORS, WORDNET), _inputs)
