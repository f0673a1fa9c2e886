"""Finds every link between two content words of a sentence, and keys its pattern.

A link is a dependency path (thesis §3.6.1), that path with one satellite, or the words
between the two (§3.5.2). Its key is a 64-bit hash of the pattern that is the same in every
run and corpus. Links run left to right: the other word order is the same key, mirrored.
"""

from collections.abc import Callable, Iterable, Mapping
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
import polars as pl
from numba import njit
from relata.core.corpus.tokens import CONTENT_POS
from relata.core.pairs.seen import pair_keys
from relata.core.patterns import LIGHT_LEMMAS, MARKER_DEPS, MARKER_LEMMAS, MAX_BETWEEN, MAX_EDGES, Kind

LONGEST_SENTENCE = 200  # longer ones are tables or lists, and cost quadratic time

_PATH, _SATELLITE, _SEQUENCE = int(Kind.PATH), int(Kind.SATELLITE), int(Kind.SEQUENCE)


class Forest(NamedTuple):
    """Dependency trees as arrays over tokens. -1 stands for no token."""

    starts: np.ndarray  # first token of each sentence, then the number of tokens
    word: np.ndarray  # vocabulary row of a content word
    lemma: np.ndarray  # hashes
    pos: np.ndarray
    dep: np.ndarray
    markers: np.ndarray  # sum of the hashes of the token's markers
    cases: np.ndarray  # the same for its adpositions, where they hang from it as in Universal Dependencies
    parent: np.ndarray  # every conjunct hangs where the first of its list does
    first_conjunct: np.ndarray
    conjunction: np.ndarray  # the "and" or "or" of the token's list
    left: np.ndarray  # nearest neighbour in the tree on each side: the candidate satellites
    right: np.ndarray


class Links(NamedTuple):
    left: np.ndarray  # token positions
    right: np.ndarray
    satellite: np.ndarray
    kind: np.ndarray
    key: np.ndarray


def _hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "little", signed=True)


def _mapped(column: pl.Series, value_of: Callable[[str], int]) -> np.ndarray:
    distinct = column.unique().to_list()
    codes = column.cast(pl.Enum(distinct)).to_physical().to_numpy()
    return np.array([value_of(text) for text in distinct], dtype=np.int64)[codes]


def forest_of(tokens: pl.DataFrame, vocabulary: Mapping[str, int]) -> Forest:
    index, head = tokens["index"].to_numpy(), tokens["head"].to_numpy()
    head = np.where(head < 0, -1, np.arange(len(index)) - index + head)
    lemma = _mapped(tokens["lemma"], _hash)
    word = _mapped(tokens["lemma"], lambda text: vocabulary.get(text, -1) if text[:1].isalpha() else -1)
    word[~tokens["pos"].is_in(CONTENT_POS).to_numpy()] = -1
    dep = _mapped(tokens["dep"], _hash)
    is_marker = (tokens["dep"].is_in(MARKER_DEPS) | tokens["lemma"].is_in(MARKER_LEMMAS)).to_numpy()
    word[is_marker | (dep == _hash("fixed")) | tokens["lemma"].is_in(LIGHT_LEMMAS).to_numpy()] = -1
    return Forest(
        np.append(np.flatnonzero(index == 0), len(index)),
        word,
        lemma,
        _mapped(tokens["pos"], lambda pos: _hash(pos.replace("PROPN", "NOUN"))),
        dep,
        *_relatives(head, lemma, is_marker, *(dep == _hash(label) for label in ("conj", "cc", "punct", "case"))),
    )


@njit(cache=True, nogil=True)
def _relatives(
    head: np.ndarray,
    lemma: np.ndarray,
    is_marker: np.ndarray,
    is_conj: np.ndarray,
    is_cc: np.ndarray,
    is_punct: np.ndarray,
    is_case: np.ndarray,
) -> tuple[np.ndarray, ...]:
    size = len(head)
    markers, cases, first = np.zeros(size, np.int64), np.zeros(size, np.int64), np.arange(size)
    conjunction, left, right = np.full(size, -1), np.full(size, -1), np.full(size, -1)
    for token in range(size):
        if is_conj[token] and 0 <= head[token] < token:
            first[token] = first[head[token]]
    for token in range(size):
        above = head[token]
        if above < 0 or is_punct[token] or first[token] != token:
            continue
        if is_cc[token]:
            conjunction[first[above]] = token
        elif is_case[token]:
            cases[above] += lemma[token]
        elif is_marker[token]:
            markers[above] += lemma[token]
        else:
            low, high = min(token, above), max(token, above)
            left[high] = max(left[high], low)
            right[low] = high if right[low] < 0 else min(right[low], high)
    return markers, cases[first], head[first], first, conjunction[first], left, right


@njit(cache=True, nogil=True)
def trace_path(forest: Forest, left: int, right: int, nodes: np.ndarray) -> tuple[int, int, bool]:
    """Write the tokens from `left` to `right` into `nodes`.

    Returns how many there are (0 without a short path), which of them is the top, and
    whether the one after the top is its conjunct.
    """
    parent, first = forest.parent, forest.first_conjunct
    rising = left
    for up in range(MAX_EDGES + 1):
        nodes[up] = rising
        falling = right
        for down in range(MAX_EDGES + 1 - up):
            coordinated = falling != rising and first[falling] == first[rising]
            size = up + down + 1 + coordinated
            if (falling == rising or coordinated) and size <= MAX_EDGES + 1:
                token = right
                for position in range(size - 1, up, -1):
                    nodes[position] = token
                    token = parent[token]
                return size, up, coordinated
            falling = parent[falling]
            if falling < 0:
                break
        rising = parent[rising]
        if rising < 0:
            break
    return 0, 0, False


@njit(cache=True, inline="always")
def _mix(key: int, value: int) -> int:
    key = (key ^ value) * 0x2545F4914F6CDD1D
    return key ^ ((key >> 29) & 0x7FFFFFFFF)


@njit(cache=True, nogil=True)
def _path_key(forest: Forest, nodes: np.ndarray, size: int, top: int, coordinated: bool) -> int:
    key = _mix(_PATH + 1, top)
    for position in range(size):
        token = nodes[position]
        is_slot = position == 0 or position == size - 1
        key = _mix(_mix(key, forest.pos[token] if is_slot else forest.lemma[token]), forest.markers[token])
        if coordinated and position == top + 1:
            conjunction = forest.conjunction[token]
            key = _mix(key, forest.lemma[conjunction] if conjunction >= 0 else 0)
        elif position != top:
            precedes_head = token < forest.parent[token]
            key = _mix(key, forest.dep[forest.first_conjunct[token]] + precedes_head + forest.cases[token])
    return key


@njit(cache=True, nogil=True)
def _fill_links(forest: Forest, out: np.ndarray) -> int:
    """Write links as columns of `out` while it has room, and return how many there are."""
    word, count = forest.word, 0
    nodes = np.zeros(MAX_EDGES + 1, np.int64)
    found = np.zeros((4, 3), np.int64)  # satellite, kind and key of one pair's links
    for sentence in range(len(forest.starts) - 1):
        start, end = forest.starts[sentence], forest.starts[sentence + 1]
        if end - start > LONGEST_SENTENCE:
            continue
        for left in range(start, end):
            for right in range(left + 1, end if word[left] >= 0 else 0):
                if word[right] < 0 or word[right] == word[left]:
                    continue
                links = 0
                size, top, coordinated = trace_path(forest, left, right, nodes)
                if size:
                    path = _path_key(forest, nodes, size, top, coordinated)
                    found[0] = -1, _PATH, path
                    links = 1
                    for side, token in enumerate((forest.left[left], forest.right[right])):
                        if token >= 0 and token not in nodes[:size]:
                            found[links] = token, _SATELLITE, _mix(_mix(path, side), forest.lemma[token])
                            links += 1
                if 1 <= right - left - 1 <= MAX_BETWEEN:
                    key = _SEQUENCE + 1
                    for token in range(left + 1, right):
                        key = _mix(key, forest.lemma[token])
                    found[links] = -1, _SEQUENCE, key
                    links += 1
                for link in range(links):
                    if count < out.shape[1]:
                        out[0, count], out[1, count] = left, right
                        for field in range(3):
                            out[2 + field, count] = found[link, field]
                    count += 1
    return count


def find_links(forest: Forest) -> Links:
    out = np.empty((len(Links._fields), 8 * len(forest.word)), np.int64)
    count = _fill_links(forest, out)
    if count > out.shape[1]:
        out = np.empty((len(Links._fields), count), np.int64)
        _fill_links(forest, out)
    return Links(*out[:, :count])


def links_between(
    forest: Forest, links: Links, vocabulary: Mapping[str, int], pairs: Iterable[tuple[str, str]]
) -> Links:
    """Those of `links` that join one of `pairs`, in either order."""
    rows = np.array([(vocabulary.get(a, -1), vocabulary.get(b, -1)) for a, b in pairs], np.int64).reshape(-1, 2)
    keys = pl.Series(pair_keys(forest.word[links.left], forest.word[links.right]))
    wanted = keys.is_in(pl.Series(pair_keys(*rows.T)).implode()).to_numpy()
    return Links(*(column[wanted] for column in links))
