"""How alike two words are, and a word's nearest words."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import islice
from typing import Any

import numpy as np
import polars as pl

from relata.core.errors import UserError, quoted
from relata.core.lookup import look_up
from relata.core.text import Term
from relata.core.vectors import top_k, unit
from relata.core.words.verdict import ONLY_RELATED, reconciled, verdict
from relata.naming import UNSURE, Naming, Relation, pair_finder, spelling_notes
from relata.precompute.fetching import VECTORS, WORDNET
from relata.precompute.headwords import word_model_identities, word_space
from relata.precompute.runner import ensure
from relata.resources.cache import cache_folder
from relata.resources.datasets import rating_benchmarks
from relata.resources.dictionary import dictionary
from relata.resources.loaded import loaded
from relata.resources.models.registry import FUSED_WORDS
from relata.resources.models.words import Terms, WordModel
from relata.resources.unfit import is_unfit_entry
from relata.resources.vectors import english_vectors
from relata.resources.wordnets import english_wordnet
from relata.resources.workspace import Workspace
from relata.results import Result, Section

REFERENCE_WORDS = 200

_REFERENCE_STRIDE = 50
_UNFIT_SPARE = 300


@dataclass(frozen=True, eq=False)
class Comparison(Result):
    words: tuple[str, str]
    verdict: str  # what the halves say, such as "related, but not similar"
    notes: list[str]
    scores: pl.DataFrame  # model, cosine, percentile; null where the model has no vector
    halves: pl.DataFrame  # half, cosine, percentile: of `fused`
    ratings: pl.DataFrame  # benchmark, rating, percentile
    relation: Relation | None  # as `pair` names it; None for a word and itself
    held_out: dict[str, Any] = field(repr=False)  # the similar half's cosines for WordNet pairs that it did not learn

    def to_dict(self) -> dict[str, Any]:
        return {
            "a": self.words[0],
            "b": self.words[1],
            "notes": self.notes,
            "verdict": self.verdict,
            "relation": self.relation and asdict(self.relation),
            "halves": self.halves.to_dicts(),
            "scores": dict(self.scores.select("model", "cosine").rows()),
            "percentiles": dict(self.scores.select("model", "percentile").rows()),
            "ratings": self.ratings.to_dicts(),
        }

    def to_frame(self) -> pl.DataFrame:
        return self.scores

    def sections(self) -> Iterator[Section]:
        named = f" {self.relation.hedged} {self.relation.sentence}." if self.relation else ""
        yield Section(f"{' and '.join(self.words)} are {self.verdict}.{named} The two halves of fused", self.halves)
        yield Section("Under each model, with percentiles among random pairs", self.scores)
        if len(self.ratings):
            yield Section("People's ratings, with percentiles within each benchmark", self.ratings)


def look_up_word(typed: str) -> Term:
    """A form that WordNet defines, such as "glasses", is a word of its own."""
    exact = look_up(english_vectors(), typed, lemmatise=False)
    return exact if exact.text in dictionary().glosses else look_up(english_vectors(), typed)


def _undefined(word: str) -> str:
    return (
        f"WordNet does not define {quoted(word)}, so the CPAE models have no vector for it, and the fused model goes "
        "by its word vector alone."
    )


@loaded(megabytes=1)
def _reference_cosines(workspace: Workspace, models: tuple[WordModel, ...], *_versions: object) -> list[np.ndarray]:
    words = dictionary().headwords[: REFERENCE_WORDS * _REFERENCE_STRIDE]
    terms = Terms(workspace, words[:: max(1, len(words) // REFERENCE_WORDS)])
    spaces = (unit(model.read(terms)) for model in models)
    found = ((space @ space.T)[np.triu_indices(len(space), 1)] for space in spaces)
    return [np.sort(cosines[~np.isnan(cosines)]) for cosines in found]


def _ratings(a: str, b: str) -> pl.DataFrame:
    is_pair = ((pl.col("a") == a) & (pl.col("b") == b)) | ((pl.col("a") == b) & (pl.col("b") == a))
    rows = [
        (name, rating, 100 * (table["human"] <= rating).sum() / len(table))
        for name, table in rating_benchmarks().items()
        if name != "SimLex-333" and (rating := table.filter(is_pair)["human"].mean()) is not None
    ]
    return pl.DataFrame(rows, {"benchmark": pl.String, "rating": pl.Float64, "percentile": pl.Float64}, orient="row")


def _cosines(workspace: Workspace, words: tuple[str, str], models: tuple[WordModel, ...]) -> pl.DataFrame:
    references = _reference_cosines(workspace, models, cache_folder(), *word_model_identities(workspace))
    terms, rows = Terms(workspace, words), []
    for model, reference in zip(models, references, strict=True):
        x, y = unit(model.read(terms))
        cosine = float(np.clip(x @ y, -1, 1))
        percentile = np.nan if np.isnan(cosine) else 100 * np.searchsorted(reference, cosine) / len(reference)
        rows.append((model.name, cosine, percentile))
    return pl.DataFrame(rows, ["model", "cosine", "percentile"], orient="row").fill_nan(None)


def compare(workspace: Workspace, a: str, b: str, models: Sequence[WordModel]) -> Comparison:
    ensure(workspace, VECTORS, WORDNET)
    first, second = look_up_word(a), look_up_word(b)
    words = (first.text, second.text)
    notes = [*first.notes, *second.notes, *(_undefined(word) for word in words if not dictionary().entry(word))]
    found = _cosines(workspace, words, (*models, *FUSED_WORDS.halves))
    scores, halves = found.head(len(models)), found.slice(len(models)).rename({"model": "half"})
    related, similar = halves.to_dicts()
    held_out = FUSED_WORDS.card(workspace)["scores"]["held_out"]
    in_words = verdict(related["percentile"], similar["cosine"], held_out["synonym"])
    naming = Naming(workspace)
    pair = pair_finder(workspace, naming.vectors).find(a, b)
    named = naming.verdict(pair) if pair else None
    if named and named.relation.probability >= UNSURE:
        agreed = reconciled(in_words, [each.label for each in (named.relation, named.second) if each])
        if agreed != in_words:
            notes.append(f"The cosines alone would say {in_words}. The verdict follows the relation instead.")
        in_words = agreed
    notes += spelling_notes(naming.suggestions(words))
    if english_wordnet().are_antonyms(*words):  # the model infers opposites, and misses some
        in_words = ONLY_RELATED
        notes.append("WordNet lists these words as opposites, so they count as not similar whatever their cosine.")
    relation = named.relation if named else None
    return Comparison(words, in_words, list(dict.fromkeys(notes)), scores, halves, _ratings(*words), relation, held_out)


def ranked_words(words: list[str], scores: np.ndarray, top: int) -> pl.DataFrame:
    """The best that are fit to offer."""
    fit = (row for row in top_k(scores, top + _UNFIT_SPARE) if not is_unfit_entry(words[row]))
    rows = [(words[row], float(scores[row]), dictionary().glosses[words[row]][0]) for row in islice(fit, top)]
    return pl.DataFrame(rows, {"label": pl.String, "score": pl.Float64, "gloss": pl.String}, orient="row")


def nearest_words(workspace: Workspace, typed: str, model: WordModel, top: int) -> tuple[Term, pl.DataFrame]:
    words, matrix = word_space(workspace, model)
    term = look_up_word(typed)
    query = matrix[words.index(term.text)] if term.text in words else unit(model.embed(workspace, [term.text]))[0]
    if np.isnan(query).any():
        raise UserError(_undefined(term.text))
    return term, ranked_words(words, matrix @ query, top + 1).filter(pl.col("label") != term.text).head(top)
