"""The job that trains the `fused` word model, and measures what each ingredient adds."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import torch
from relata.core.devices import choose_device
from relata.core.lookup import find
from relata.core.progress import announce
from relata.core.words.fused import FusedWords, FusedWordsConfig
from relata.core.words.fused_trainer import FusedWordsRecipe, train_fused_words
from relata.core.words.ratings import correlations, cosines, read_benchmarks
from relata.core.words.thesaurus import sample_to_hold_out, share_no_synset, word_links
from relata.precompute.fetching import VECTORS, WORDNET
from relata.precompute.new_cards import budgeted, write_card
from relata.precompute.runner import Job, Output
from relata.precompute.train.benchmark_pairs import benchmark_pairs
from relata.resources import sources
from relata.resources.cards import shipped_hash
from relata.resources.dictionary import dictionary
from relata.resources.models.registry import FUSED_WORDS
from relata.resources.models.words import Terms
from relata.resources.vectors import english_vectors
from relata.resources.wordnets import english_wordnet
from relata.resources.workspace import Workspace

_HELD_OUT_AMONG = 15_000  # commonest words
_SCORED = ("SimLex-999", "SimVerb-test", "MEN-test", "SimVerb-dev", "MEN-dev")


def _supervision(words: list[str], recipe: FusedWordsRecipe) -> tuple[pl.DataFrame, dict[str, pl.DataFrame]]:
    """The links to learn from, and the synonyms and antonyms held out of them."""
    barred = benchmark_pairs()
    links = word_links(english_wordnet(), words, barred)
    held_out = {
        relation: sample_to_hold_out(links, relation, words[:_HELD_OUT_AMONG], recipe.held_out_share)
        for relation in ("synonym", "antonym")
    }
    known = set(words)
    antonyms = [(a, b) for a, b in english_wordnet().antonyms.rows() if a < b and (a, b) in barred and {a, b} <= known]
    held_out["benchmark antonym"] = pl.DataFrame(antonyms, ["a", "b"], orient="row")
    return word_links(english_wordnet(), words, barred.union(*(pairs.rows() for pairs in held_out.values()))), held_out


def _held_out_scores(workspace: Workspace, model: FusedWords, held_out: dict[str, pl.DataFrame]) -> dict[str, Any]:
    """Cosines under the similar half. The synonyms' are the scale on which a comparison is put into words."""

    def similar(pairs: pl.DataFrame) -> np.ndarray:
        a, b = (model.embed(FUSED_WORDS.inputs(Terms(workspace, pairs[side].to_list())), "similar") for side in "ab")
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
    tables["SimLex-999, no shared synset"] = share_no_synset(english_wordnet(), tables["SimLex-999"])
    words = sorted({word for table in tables.values() for word in (*table["a"], *table["b"])})
    terms = {word: term for word in words if (term := find(english_vectors(), word, lemmatise=False))}
    inputs = FUSED_WORDS.inputs(Terms(workspace, list(terms.values())))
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
    inputs = torch.from_numpy(FUSED_WORDS.inputs(Terms(workspace, words))).to(choose_device(workspace.device))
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
    settings = asdict(recipe) | asdict(model.config)
    card = write_card(
        workspace,
        folder,
        FUSED_WORDS.weights,
        history,
        ["nlra", FUSED_WORDS.reader],
        data=about,
        settings=settings,
        scores=scores,
    )
    return Output(card)


def _inputs(workspace: Workspace) -> object:
    settings = asdict(FusedWordsRecipe()), asdict(FusedWordsConfig())
    return settings, workspace.minutes, shipped_hash("nlra"), shipped_hash(FUSED_WORDS.reader)


FUSED_WORDS_TRAINING = Job(FUSED_WORDS.weights, "Training the fused word model", _train, (VECTORS, WORDNET), _inputs)
