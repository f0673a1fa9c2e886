"""How alike two words are, and a word's nearest words."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from itertools import islice
from typing import Any

import numpy as np
import polars as pl

from relata.core.errors import UserError, quoted
from relata.core.lang import language
from relata.core.text import Term
from relata.core.vectors import top_k, unit
from relata.core.words.verdict import ONLY_RELATED, reconciled, verdict
from relata.mixed import is_mixed, judge_pair, translated
from relata.naming import naming_of, pair_finder, spelling_notes
from relata.precompute.evaluate.jwsan import JWSAN, jwsan_ratings
from relata.precompute.fetching import VECTOR_JOBS, WORDNET
from relata.precompute.headwords import word_model_identities, word_space
from relata.precompute.runner import ensure
from relata.resources import sources
from relata.resources.cache import cache_folder
from relata.resources.datasets import rating_benchmarks
from relata.resources.dictionary import dictionary
from relata.resources.japanese import first_gloss
from relata.resources.loaded import loaded
from relata.resources.models.registry import default_pair_model, fused_word_model, word_models
from relata.resources.models.words import Terms, WordModel
from relata.resources.unfit import is_unfit_entry
from relata.resources.wordnets import english_wordnet
from relata.resources.workspace import Workspace
from relata.results import Result, Section
from relata.verdict import UNSURE, Meaning, Relation, Verdict

REFERENCE_WORDS = 200

_REFERENCE_STRIDE = 50
_TIE = 1e-5  # cosines this close differ only by rounding, which must not move a percentile
_UNFIT_SPARE = 300
_SHORTLIST = 40
_RANKED = pl.Schema({"label": pl.String, "score": pl.Float64, "gloss": pl.String})


@dataclass(frozen=True, eq=False)
class Comparison(Result):
    words: tuple[str, str]
    verdict: str  # what the halves say, such as "related, but not similar"
    notes: list[str]
    scores: pl.DataFrame  # model, cosine, percentile; null where the model has no vector
    halves: pl.DataFrame  # half, cosine, percentile: of `fused`
    ratings: pl.DataFrame  # benchmark, rating, percentile
    named: Verdict | None = field(repr=False)  # as by `pair`; None for a word and itself
    lang: str
    held_out: dict[str, Any] = field(repr=False)  # the similar half's cosines for WordNet pairs that it did not learn

    @property
    def relation(self) -> Relation | None:
        return self.named.relation if self.named else None

    @property
    def meanings(self) -> list[Meaning]:
        return self.named.meanings if self.named else []

    def to_dict(self) -> dict[str, Any]:
        return {
            "a": self.words[0],
            "b": self.words[1],
            "notes": self.notes,
            "verdict": self.verdict,
            "relation": self.relation and asdict(self.relation),
            "meanings": [asdict(meaning) for meaning in self.meanings],
            "halves": self.halves.to_dicts(),
            "scores": dict(self.scores.select("model", "cosine").rows()),
            "percentiles": dict(self.scores.select("model", "percentile").rows()),
            "ratings": self.ratings.to_dicts(),
        }

    def to_frame(self) -> pl.DataFrame:
        return self.scores

    def sections(self) -> Iterator[Section]:
        named = f" {self.relation.in_full}" if self.relation else ""
        yield from (Section(meaning.text) for meaning in self.meanings)
        yield Section(f"{' and '.join(self.words)} are {self.verdict}.{named} The two halves of fused", self.halves)
        yield Section("Under each model, with percentiles among random pairs", self.scores)
        if len(self.ratings):
            yield Section("People's ratings, with percentiles within each benchmark", self.ratings)


def _undefined(word: str) -> str:
    return (
        f"WordNet does not define {quoted(word)}, so the CPAE models have no vector for it, and the fused model goes "
        "by its word vector alone."
    )


@loaded(megabytes=1)
def _reference_cosines(workspace: Workspace, models: tuple[WordModel, ...], *_versions: object) -> list[np.ndarray]:
    words = models[0].common_words(workspace)[: REFERENCE_WORDS * _REFERENCE_STRIDE]
    terms = Terms(workspace, words[:: max(1, len(words) // REFERENCE_WORDS)])
    spaces = (unit(model.read(terms)) for model in models)
    found = ((space @ space.T)[np.triu_indices(len(space), 1)] for space in spaces)
    return [np.sort(cosines[~np.isnan(cosines)]) for cosines in found]


def _ratings(a: str, b: str) -> pl.DataFrame:
    is_pair = ((pl.col("a") == a) & (pl.col("b") == b)) | ((pl.col("a") == b) & (pl.col("b") == a))
    rows = [
        (name, rating, 100 * (table["human"] <= rating).sum() / len(table))
        for name, table in (rating_benchmarks() | (jwsan_ratings() if sources.is_fetched(JWSAN.name) else {})).items()
        if name != "SimLex-333" and (rating := table.filter(is_pair)["human"].mean()) is not None
    ]
    return pl.DataFrame(rows, {"benchmark": pl.String, "rating": pl.Float64, "percentile": pl.Float64}, orient="row")


def _cosines(workspace: Workspace, words: tuple[str, str], models: tuple[WordModel, ...]) -> pl.DataFrame:
    references = _reference_cosines(workspace, models, cache_folder(), *word_model_identities(workspace))
    terms, rows = Terms(workspace, words), []
    for model, reference in zip(models, references, strict=True):
        x, y = unit(model.read(terms))
        cosine = float(np.clip(x @ y, -1, 1))
        percentile = np.nan if np.isnan(cosine) else 100 * np.searchsorted(reference, cosine + _TIE) / len(reference)
        rows.append((model.name, cosine, percentile))
    return pl.DataFrame(rows, ["model", "cosine", "percentile"], orient="row").fill_nan(None)


def _terms(workspace: Workspace, a: str, b: str, model: WordModel) -> tuple[tuple[str, str], list[str]]:
    if is_mixed(a, b) and not language(model.lang).leans_on_english:
        found = translated(workspace, pair_finder(workspace, model.vectors(workspace)), a, b)
        return found.pair, found.notes
    first, second = model.look_up(workspace, a), model.look_up(workspace, b)
    return (first.text, second.text), [*first.notes, *second.notes]


def _named(workspace: Workspace, a: str, b: str, lang: str) -> tuple[Verdict | None, list[str]]:
    """None for a word and itself."""
    with suppress(UserError):
        verdict = judge_pair(workspace, naming_of(workspace, lang), a, b)[1]
        return verdict, spelling_notes(verdict.suggestions)
    return None, []


def compare(workspace: Workspace, a: str, b: str, models: Sequence[WordModel]) -> Comparison:
    fused = fused_word_model(models[0].lang)
    ensure(workspace, VECTOR_JOBS[fused.lang], WORDNET)
    words, notes = _terms(workspace, a, b, fused)
    if any(model.needs_definition for model in word_models(fused.lang)):
        notes += [_undefined(word) for word in words if not dictionary().entry(word)]
    found = _cosines(workspace, words, (*models, *fused.halves))
    scores, halves = found.head(len(models)), found.slice(len(models)).rename({"model": "half"})
    (related, similar), held_out = halves.to_dicts(), fused.held_out(workspace)
    in_words = verdict(related["percentile"], similar["cosine"], held_out["synonym"])
    named, doubts = _named(workspace, a, b, fused.lang)
    if named and named.relation.probability >= UNSURE:
        agreed = reconciled(in_words, [each.label for each in (named.relation, named.second) if each])
        if agreed != in_words:
            notes.append(f"The cosines alone would say {in_words}. The verdict follows the relation instead.")
        in_words = agreed
    notes += doubts
    if english_wordnet().are_antonyms(*words):  # the model infers opposites, and misses some
        in_words = ONLY_RELATED
        notes.append("WordNet lists these words as opposites, so they count as not similar whatever their cosine.")
    first, second = map(language(fused.lang).written, words)
    facts = scores, halves, _ratings(first, second), named, fused.lang, held_out
    return Comparison((first, second), in_words, list(dict.fromkeys(notes)), *facts)


def ranked_words(words: list[str], scores: np.ndarray, top: int) -> pl.DataFrame:
    """The best that are fit to offer."""
    fit = (row for row in top_k(scores, top + _UNFIT_SPARE) if not is_unfit_entry(words[row]))
    rows = [(words[row], float(scores[row]), dictionary().glosses[words[row]][0]) for row in islice(fit, top)]
    return pl.DataFrame(rows, _RANKED, orient="row")


def _nearest_by_shortlist(workspace: Workspace, term: str, model: WordModel, top: int) -> pl.DataFrame:
    """Reading every Japanese word would take minutes, so the model reads only those whose vectors are near."""
    candidates = default_pair_model(workspace, model.lang).load(workspace).candidates
    near, _ = candidates.shortlist(candidates.direction(term), {term})
    words = near[: max(2 * top, _SHORTLIST)]
    query, *others = unit(np.nan_to_num(model.embed(workspace, [term, *words])))
    scores = np.array(others) @ query
    rows = [(words[row], float(scores[row]), first_gloss(words[row])) for row in top_k(scores, top)]
    return pl.DataFrame(rows, _RANKED, orient="row")


def nearest_words(workspace: Workspace, typed: str, model: WordModel, top: int) -> tuple[Term, pl.DataFrame]:
    ensure(workspace, VECTOR_JOBS[model.lang], WORDNET)
    term = model.look_up(workspace, typed)
    if language(model.lang).leans_on_english:
        return term, _nearest_by_shortlist(workspace, term.text, model, top)
    words, matrix = word_space(workspace, model)
    query = matrix[words.index(term.text)] if term.text in words else unit(model.embed(workspace, [term.text]))[0]
    if np.isnan(query).any():
        raise UserError(_undefined(term.text))
    return term, ranked_words(words, matrix @ query, top + 1).filter(pl.col("label") != term.text).head(top)
