"""What the Similarity page and its commands answer about words and definitions."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import polars as pl

from core.definitions.encoder import Entry
from core.definitions.glosses import LONGEST_DEFINITION, STOP_WORDS, tokenise, unknown_words
from core.definitions.verdict import ONLY_RELATED, verdict
from core.errors import UserError, listed, quoted
from core.lookup import Term, look_up
from core.pairs.phrases import Phrase
from core.vectors import top_k, unit
from precompute.definitions.dictionary import dictionary
from precompute.definitions.evaluation import benchmarks
from precompute.definitions.models import (
    FUSED_HALVES,
    WORD_MODELS,
    embed_words,
    embeddings,
    encoder,
    fused_scores,
    model_identities,
    word_space,
)
from precompute.definitions.training import CPAE_TRAINING
from precompute.english import english_vectors
from precompute.pairs.models import shipped_nlra
from precompute.wordnets import wordnet
from precompute.workspace import Workspace

REFERENCE_WORDS = 200

_REFERENCE_STRIDE = 50
_LONGEST_TEXT = 2000
_RERANKED = 40
_RERANK_SHARE = 0.5
_RARITY_PENALTY = 0.03


@dataclass(frozen=True)
class Comparison:
    words: tuple[str, str]
    notes: list[str]
    scores: pl.DataFrame  # model, cosine, percentile; null where the model has no vector
    halves: pl.DataFrame  # half, cosine, percentile: of `fused`
    verdict: str  # what the halves say, such as "related, but not similar"
    ratings: pl.DataFrame  # benchmark, rating, percentile


def look_up_word(typed: str) -> Term:
    """A form that WordNet defines, such as "glasses", is a word of its own."""
    exact = look_up(english_vectors(), typed, lemmatise=False)
    return exact if exact.text in dictionary().glosses else look_up(english_vectors(), typed)


def _undefined(word: str) -> str:
    return (
        f"WordNet does not define {quoted(word)}, so the CPAE models have no vector for it, and the fused model goes "
        "by its word vector alone."
    )


@lru_cache(maxsize=4)
def _reference_cosines(workspace: Workspace, models: tuple[str, ...], *_versions: str) -> list[np.ndarray]:
    words = dictionary().headwords[: REFERENCE_WORDS * _REFERENCE_STRIDE]
    words = words[:: max(1, len(words) // REFERENCE_WORDS)]
    spaces = map(unit, embeddings(workspace, models, words))
    found = ((space @ space.T)[np.triu_indices(len(words), 1)] for space in spaces)
    return [np.sort(cosines[~np.isnan(cosines)]) for cosines in found]


def _ratings(a: str, b: str) -> pl.DataFrame:
    is_pair = ((pl.col("a") == a) & (pl.col("b") == b)) | ((pl.col("a") == b) & (pl.col("b") == a))
    rows = [
        (name, rating, 100 * (table["human"] <= rating).sum() / len(table))
        for name, table in benchmarks().items()
        if name != "SimLex-333" and (rating := table.filter(is_pair)["human"].mean()) is not None
    ]
    return pl.DataFrame(rows, {"benchmark": pl.String, "rating": pl.Float64, "percentile": pl.Float64}, orient="row")


def _cosines(workspace: Workspace, words: tuple[str, str], models: tuple[str, ...]) -> pl.DataFrame:
    references, rows = _reference_cosines(workspace, models, *model_identities(workspace)), []
    for model, pair, reference in zip(models, embeddings(workspace, models, words), references, strict=True):
        x, y = unit(pair)
        cosine = float(np.clip(x @ y, -1, 1))
        percentile = np.nan if np.isnan(cosine) else 100 * np.searchsorted(reference, cosine) / len(reference)
        rows.append((model, cosine, percentile))
    return pl.DataFrame(rows, ["model", "cosine", "percentile"], orient="row").fill_nan(None)


def compare(workspace: Workspace, a: str, b: str, models: Sequence[str] = tuple(WORD_MODELS)) -> Comparison:
    first, second = look_up_word(a), look_up_word(b)
    words = (first.text, second.text)
    notes = [*first.notes, *second.notes, *(_undefined(word) for word in words if not dictionary().entry(word))]
    found = _cosines(workspace, words, (*models, *FUSED_HALVES))
    scores, halves = found.head(len(models)), found.tail(len(FUSED_HALVES)).rename({"model": "half"})
    related, similar = halves.to_dicts()
    in_words = verdict(related["percentile"], similar["cosine"], fused_scores(workspace)["held_out"]["synonym"])
    if wordnet("en").are_antonyms(*words):  # the model infers opposites, and misses some
        in_words = ONLY_RELATED
        notes.append("WordNet lists these words as opposites, so they count as not similar whatever their cosine.")
    return Comparison(words, list(dict.fromkeys(notes)), scores, halves, in_words, _ratings(*words))


def _ranked(words: list[str], scores: np.ndarray, top: int) -> pl.DataFrame:
    rows = [(words[row], float(scores[row]), dictionary().glosses[words[row]][0]) for row in top_k(scores, top)]
    return pl.DataFrame(rows, {"label": pl.String, "score": pl.Float64, "gloss": pl.String}, orient="row")


def nearest_words(workspace: Workspace, word: str, model: str, top: int = 10) -> pl.DataFrame:
    """`word` has been looked up."""
    words, matrix = word_space(workspace, model)
    query = matrix[words.index(word)] if word in words else unit(embed_words(workspace, model, [word]))[0]
    if np.isnan(query).any():
        raise UserError(_undefined(word))
    return _ranked(words, matrix @ query, top + 1).filter(pl.col("label") != word).head(top)


def _typed_tokens(definition: str) -> tuple[list[str], list[str]]:
    """The tokens, and notes on what was left out."""
    if len(definition) > _LONGEST_TEXT:
        raise UserError(f"That definition has {len(definition):,} characters. Keep it to {_LONGEST_TEXT:,}.")
    tokens, unknown = tokenise(definition, english_vectors()), unknown_words(definition, english_vectors())
    if set(tokens) <= STOP_WORDS:
        raise UserError('That definition has no word that says much. Try one like "a tool for cutting wood".')
    notes = [f"Left out {listed([quoted(word) for word in unknown[:5]], 'and')}: no vector."] if unknown else []
    return tokens, notes + [f"Read the first {LONGEST_DEFINITION} words only."] * (len(tokens) == LONGEST_DEFINITION)


def reverse_dictionary(workspace: Workspace, definition: str, top: int = 10) -> tuple[pl.DataFrame, list[str]]:
    """Words for a definition. CPAE finds candidates, and CPAE w/ Pair reads it again with each as headword."""
    tokens, notes = _typed_tokens(definition)
    words, plain = word_space(workspace, "cpae")
    closeness = plain @ unit(encoder(workspace, "cpae").embed([(tokens[0], tokens)]))[0]
    closeness -= _RARITY_PENALTY * np.log1p(np.arange(len(words)) / 3000)
    rows = [row for row in top_k(closeness, max(_RERANKED, top) + len(tokens)) if words[row] not in tokens]
    candidates = [words[row] for row in rows]
    readings = unit(encoder(workspace, "cpae-pair").embed([(word, tokens) for word in candidates]))
    agreement = (readings * word_space(workspace, "cpae-pair")[1][rows]).sum(axis=1)
    return _ranked(candidates, (1 - _RERANK_SHARE) * closeness[rows] + _RERANK_SHARE * agreement, top), notes


def glosses_of(word: str) -> list[str]:
    """WordNet's glosses of a word that has been looked up."""
    headword = dictionary().headword(word)
    return dictionary().glosses[headword] if headword else []


def token_by_token(
    workspace: Workspace, reference: tuple[str, str], read: tuple[str, str]
) -> tuple[pl.DataFrame, list[str]]:
    """Figure 4.3: the cosine between one whole definition and another as far as each of its tokens.

    Each argument is a word that has been looked up, and a definition of it.
    """
    (reference_tokens, reference_notes), (tokens, notes) = _typed_tokens(reference[1]), _typed_tokens(read[1])
    whole: Entry = (reference[0], reference_tokens)
    cosines = {
        name: unit(model.embed_prefixes((read[0], tokens))) @ unit(model.embed([whole]))[0]
        for name in CPAE_TRAINING
        for model in [encoder(workspace, name)]
    }
    pairs = [(read[0], token) for token in dict.fromkeys(tokens) if token not in STOP_WORDS and token != read[0]]
    predicted = shipped_nlra(workspace).ranker.predict(pairs, 1)
    patterns = {
        pair[1]: Phrase.filled(best.pattern, pair, english_vectors()).text
        for pair, [best] in zip(pairs, predicted, strict=True)
    }
    table = pl.DataFrame({"token": tokens, **cosines, "pattern": [patterns.get(token, "") for token in tokens]})
    return table, reference_notes + notes
