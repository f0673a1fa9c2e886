"""The pairs that a new pair is compared with: the benchmarks', and the corpus's strongest."""

from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from core.lookup import find
from core.pairs.baselines import Pair
from core.pairs.domains import read_bless
from core.pairs.semeval import read_relations
from db import schema
from db.vectors import read_vectors, vector_rows
from precompute import sources
from precompute.english import english_vectors
from precompute.jobs import Job, Output
from precompute.languages import PAIR_LANGUAGES
from precompute.pairs.models import OWN, default_model, trained_model
from precompute.workspace import Workspace

SPACE = "pairs"


def looked_up(pair: Pair) -> Pair | None:
    """A benchmark's pair as a user typing it would get it, or None if a word has no vector."""
    a, b = (find(english_vectors(), word) for word in pair)
    return (a, b) if a and b else None


def _benchmark_origins() -> dict[Pair, str]:
    named = []
    if sources.is_fetched("bless"):
        bless = read_bless(sources.fetch("bless")).filter(pl.col("relation") != "unrelated")
        named += [((a, b), f"BLESS: {relation}") for _, a, b, relation in bless.iter_rows()]
    if sources.is_fetched("semeval2012"):
        for relation in read_relations(sources.fetch("semeval2012")):
            rated = zip(relation.pairs, relation.ratings, strict=True)
            named += [(pair, f"SemEval: {relation.name}" if rating > 0 else "SemEval") for pair, rating in rated]
    return {pair: origin for raw, origin in named if (pair := looked_up(raw)) and pair[0] != pair[1]}


def _embed(lang: str, workspace: Workspace, _: Path) -> Output:
    model = default_model(workspace, lang)
    origins = dict.fromkeys(trained_model(workspace, PAIR_LANGUAGES[lang].model).strongest_pairs(), "corpus")
    origins |= _benchmark_origins() if lang == "en" else {}
    origins |= dict.fromkeys(trained_model(workspace, OWN).strongest_pairs(), "your corpus") if model == OWN else {}
    vectors = trained_model(workspace, model).vectors  # another copy of a wordnet may lack some words
    origins = {pair: origin for pair, origin in origins.items() if vectors.covers(pair)}
    labels = ["\t".join((*pair, origin)) for pair, origin in origins.items()]
    rows = vector_rows(SPACE, labels, trained_model(workspace, model).embed(list(origins)))
    return Output({"pairs": len(origins)}, {schema.vector: rows})


def _identity(lang: str, workspace: Workspace) -> str:
    return trained_model(workspace, default_model(workspace, lang)).card["sha256"]


LIBRARIES = {
    lang: Job(
        "pairs" if lang == "en" else f"pairs-{lang}",
        f"{language.name} pair vectors",
        partial(_embed, lang),
        (language.vectors_job,),
        partial(_identity, lang),
        optional=("bless", "semeval2012") if lang == "en" else (),
    )
    for lang, language in PAIR_LANGUAGES.items()
}
LIBRARY = LIBRARIES["en"]


def stored_library(workspace: Workspace, job: Job) -> tuple[pl.DataFrame, np.ndarray]:
    """Columns a, b and origin, with the vectors that the job stored for them."""
    labels, matrix = read_vectors(workspace.engine, job.name, SPACE)
    fields = pl.Series(labels, dtype=pl.String).str.splitn("\t", 3).struct.rename_fields(["a", "b", "origin"])
    return fields.struct.unnest(), matrix


def library_pairs(workspace: Workspace, lang: str = "en") -> list[Pair]:
    return stored_library(workspace, LIBRARIES[lang])[0].select("a", "b").rows()
