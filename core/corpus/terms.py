"""Vectors for a corpus's own terms, from the words around them (Khodak et al. 2018, "à la carte")."""

from collections.abc import Callable, Container, Iterable

import numpy as np
import polars as pl
from relata.core.corpus.tokens import CONTENT_POS
from relata.core.lang import language
from relata.core.vectors import WordVectors, unit
from scipy import sparse

FEWEST_USES = 2
MOST_TERMS = 50_000

_WINDOW = 4  # content words on each side
_KNOWN_WORDS = 20_000  # whose contexts and vectors teach the map from the one to the other
_HALF_WEIGHT_ROW = 1000  # commoner words say less of their neighbours
_PLACE_POWER = 0.5
_RIDGE = 3.0


def with_term_lemmas(tokens: pl.DataFrame, known: Container[str]) -> pl.DataFrame:
    """A lemmatiser guesses at words that it has never met: brontic for brontics, and quillberrie for quillberries."""
    lemma, form = pl.col("lemma"), pl.col("form").str.to_lowercase()
    inflected = tokens.filter(form.str.contains("(ics|ing|ies)$"))["lemma"].unique()
    is_guess = lemma.is_in([word for word in inflected if word not in known])
    mended = pl.when(is_guess, form.str.contains("(ics|ing)$")).then(form)
    return tokens.with_columns(lemma=mended.when(is_guess).then(lemma.str.replace("rie$", "ry")).otherwise(lemma))


def _content(tokens: pl.DataFrame, vectors: WordVectors) -> pl.DataFrame:
    is_word = pl.col("lemma").str.contains(r"^\p{L}[\p{L}\p{M}\p{N}'’-]{0,59}$")
    numbered = with_term_lemmas(tokens, vectors).select("lemma", "pos", sentence=(pl.col("index") == 0).cum_sum())
    return numbered.filter(pl.col("pos").is_in(CONTENT_POS), is_word)


def _commonest(shards: Iterable[pl.DataFrame], vectors: WordVectors) -> tuple[list[str], list[str]]:
    """Terms without vectors, and words with them."""
    tally = pl.DataFrame(schema={"lemma": pl.String, "count": pl.Int64})
    for tokens in shards:
        tally = pl.concat([tally, _content(tokens, vectors)["lemma"].value_counts().cast(tally.schema)])
        tally = tally.group_by("lemma").sum().top_k(10 * MOST_TERMS, by=["count", "lemma"])
    words = tally.filter(pl.col("count") >= FEWEST_USES).sort("count", "lemma", descending=True)["lemma"].to_list()
    return [w for w in words if w not in vectors][:MOST_TERMS], [w for w in words if w in vectors][:_KNOWN_WORDS]


def _context_sums(tokens: pl.DataFrame, targets: list[str], vectors: WordVectors) -> np.ndarray:
    content = _content(tokens, vectors)
    known = [word for word in content["lemma"].unique().sort() if word in vectors]
    target, context = (
        content["lemma"].replace_strict(words, range(len(words)), default=-1, return_dtype=pl.Int32).to_numpy()
        for words in (targets, known)
    )
    sentence, counts = content["sentence"].to_numpy(), sparse.csr_array((len(targets), len(known)), dtype=np.float32)
    for distance in range(1, _WINDOW + 1):
        for here, there in (np.s_[distance:, :-distance], np.s_[:-distance, distance:]):
            near = (sentence[here] == sentence[there]) & (target[here] >= 0) & (context[there] >= 0)
            weights = np.full(near.sum(), distance**-0.5, np.float32)
            counts += sparse.csr_array((weights, (target[here][near], context[there][near])), shape=counts.shape)
    rows = np.array([vectors.rows[word] for word in known], np.float32)[:, None]
    return counts @ (vectors.features(known) * (rows + 1) / (rows + _HALF_WEIGHT_ROW))


def described_vector(text: str, vectors: WordVectors) -> np.ndarray | None:
    """From one sentence or definition. Its first words count most, since they tend to say what a thing is."""
    grammar = language(vectors.lang).with_lemmas(vectors.lemmas)
    words = (vectors.lemmas.get(word, word) for word in grammar.tokens(text))
    if not (known := [word for word in words if word in vectors and word not in grammar.stop_words]):
        return None
    rows, places = np.array([vectors.rows[word] for word in known]), np.arange(len(known))
    nearness = 1 / (1 + (places[::-1] if grammar.is_head_last else places)) ** _PLACE_POWER
    weights = nearness * (rows + 1) / (rows + _HALF_WEIGHT_ROW)
    return vectors.unstandardise((weights @ unit(vectors.features(known)))[None])


def with_terms(vectors: WordVectors, shards: Callable[[], Iterable[pl.DataFrame]]) -> WordVectors:
    """`vectors`, and one for each word that the corpus uses at least twice beside words that have them."""
    terms, known = _commonest(shards(), vectors)
    if not terms:
        return vectors
    sums = np.zeros((len(terms) + len(known), vectors.dim), np.float32)
    for tokens in shards():
        sums += _context_sums(tokens, terms + known, vectors)
    contexts, targets = unit(sums), unit(vectors.features(known)).reshape(len(known), vectors.dim)
    # Ridge regression towards the identity, so that a small corpus falls back on the plain mean of the contexts.
    x, prior = contexts[len(terms) :], _RIDGE * np.eye(vectors.dim, dtype=np.float32)
    guessed = contexts[: len(terms)] @ np.linalg.solve(x.T @ x + prior, x.T @ targets + prior)
    has_context = guessed.any(axis=1)
    kept = [term for term, found in zip(terms, has_context, strict=True) if found]
    return vectors.extended(kept, vectors.unstandardise(guessed[has_context]))
