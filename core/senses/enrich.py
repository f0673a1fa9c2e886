"""A sound, distinct vector for every word of a wordnet whose language has only a few good ones.

In spaCy's Japanese vectors 480,000 words share 20,000 rows. So a word's vector is joined with
what its synsets say of it: their other words, their glosses, and their English counterparts.
"""

import numpy as np
from relata.core.senses.graph import SenseGraph
from relata.core.senses.surface import Surface, fit_tfidf, spelling_counts
from relata.core.vectors import WordVectors, unit
from relata.core.wordnet import Wordnet
from scipy import sparse

_DIMENSIONS = 300
_ATTENTION = 4.0  # how sharply a word favours the senses that its own vector agrees with
_NEIGHBOUR_WEIGHT = 0.4
ENGLISH_WEIGHT = 0.8
_ENCODER_WEIGHT = 0.8
_SPELLING_WEIGHT = 0.3


def english_synsets(graph: SenseGraph, english: Wordnet, surface: Surface) -> np.ndarray:
    """Each synset's English words and gloss as one vector."""
    lemmas = surface.bags(
        [t for word in english.members[s] for t in surface.language.tokens(word)] for s in graph.synsets
    )
    return unit(lemmas + 0.7 * surface.sentences(english.glosses.get(synset, "") for synset in graph.synsets))


def _spread(graph: SenseGraph, synsets: np.ndarray) -> np.ndarray:
    """Each synset with a share of its related synsets."""
    edges = graph.related()
    adjacent = sparse.csr_array((np.ones(len(edges), np.float32), tuple(edges.T)), shape=(len(synsets),) * 2)
    return unit(synsets + _NEIGHBOUR_WEIGHT * unit((adjacent + adjacent.T) @ synsets))


def _spelling(graph: SenseGraph, surface: Surface, dim: int) -> np.ndarray:
    """Random vectors that are alike as far as spellings are, so that no two words tie."""
    rng, total = np.random.default_rng(0), np.zeros((len(graph.words), dim), np.float32)
    for counts in spelling_counts(graph.words, surface.language):
        used = fit_tfidf(counts)(counts)[:, np.unique(counts.indices)]
        total += used @ rng.standard_normal((used.shape[1], dim), np.float32)
    return unit(total)


def _blocks(graph: SenseGraph, surface: Surface, english: np.ndarray | None) -> list[np.ndarray]:
    own, glosses = surface.words(graph.words), surface.sentences(graph.glosses())
    members = graph.membership().T @ own
    agreement = np.empty(len(graph.word_of), np.float32)
    for part in np.array_split(np.arange(len(agreement)), 20):
        word, synset = own[graph.word_of[part]], graph.synset_of[part]
        agreement[part] = (word * unit(unit(members[synset] - word) + glosses[synset])).sum(axis=1)
    senses = graph.membership(np.exp(_ATTENTION * agreement))
    blocks = [unit(own + unit(senses @ _spread(graph, unit(unit(members) + glosses))))]
    if english is not None:
        blocks.append(ENGLISH_WEIGHT * unit(senses @ _spread(graph, english)))
    return blocks


def fixed_vectors(graph: SenseGraph, surface: Surface, english: np.ndarray) -> WordVectors:
    """As `enriched`, without the principal components, which would differ by machine under shipped weights."""
    keys = [surface.whole_word_key(word) for word in graph.words]
    order = np.argsort(
        [surface.vectors.rows[key] if key else len(surface.vectors.words) for key in keys], kind="stable"
    )
    rows = {word: row for row in order[::-1] if (word := graph.words[row].lower()).split() == [word]}
    kept = [row for row in order if rows.get(graph.words[row].lower()) == row]
    words, matrix = [graph.words[row].lower() for row in kept], np.hstack(_blocks(graph, surface, english))[kept]
    return WordVectors(words, matrix, headwords=list(range(len(words))), lang=surface.language.code)


def enriched(graph: SenseGraph, surface: Surface, english: np.ndarray | None, encoded: np.ndarray | None) -> np.ndarray:
    """A unit vector for each word. `english` is from `english_synsets`, and `encoded` from `encode_words`."""
    blocks = _blocks(graph, surface, english)
    if encoded is not None:
        blocks.append(_ENCODER_WEIGHT * unit(encoded - encoded.mean(axis=0)))
    joined = np.hstack(blocks)
    del blocks
    joined -= joined.mean(axis=0)
    variances, directions = (part[..., -_DIMENSIONS:] for part in np.linalg.eigh(joined.T @ joined))
    reduced = unit(joined @ (directions / variances.clip(1e-4 * variances.max()) ** 0.125))
    return unit(reduced + _SPELLING_WEIGHT * _spelling(graph, surface, reduced.shape[1]))


def completed(graph: SenseGraph, surface: Surface) -> np.ndarray:
    """For a language with good vectors: each word's own, and help from its synsets only where it has none."""
    own = surface.words(graph.words)
    has_own = np.array([surface.whole_word_key(word) is not None for word in graph.words])
    synsets = surface.sentences(graph.glosses()) + unit(graph.membership().T[:, has_own] @ own[has_own])
    own[~has_own] = unit(own[~has_own] + 1.5 * unit(graph.membership()[~has_own] @ unit(synsets)))
    return own
