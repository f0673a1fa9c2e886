"""Latent Relational Analysis (thesis §3.5.2): PPMI over word sequences, reduced by SVD."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl
from relata.core.pairs.baselines import Pair
from relata.core.pairs.links import find_links, forest_of, links_between
from relata.core.patterns import Kind
from scipy import sparse

_LONGEST_SEQUENCE = 3
_PATTERNS_PER_PAIR = 20

Counts = dict[Pair, Counter[str]]


def generalisations(words: Sequence[str]) -> Iterator[str]:
    """
    >>> list(generalisations(["such", "as"]))
    ['such as', 'such *', '* as', '* *']
    """
    return map(" ".join, product(*((word, "*") for word in words)))


def count_sequences(blocks: Iterable[pl.DataFrame], vocabulary: Mapping[str, int], pairs: Sequence[Pair]) -> Counts:
    """For both orders of each pair that co-occurs, its patterns with every choice of wildcards."""
    counts: Counts = {}
    for tokens in blocks:
        forest = forest_of(tokens, vocabulary)
        links = links_between(forest, find_links(forest), vocabulary, pairs)
        wanted = (links.kind == Kind.SEQUENCE) & (links.right - links.left <= _LONGEST_SEQUENCE + 1)
        lemmas = tokens["lemma"].to_list()
        found = Counter(tuple(lemmas[i : j + 1]) for i, j in zip(links.left[wanted], links.right[wanted], strict=True))
        for (left, *between, right), count in found.items():
            for middle in generalisations(between):
                counts.setdefault((left, right), Counter())[f"X {middle} Y"] += count
                counts.setdefault((right, left), Counter())[f"Y {middle} X"] += count
    return counts


def _matrix(rows: Sequence[Mapping[str, int]], columns: Mapping[str, int]) -> sparse.coo_array:
    cells = [(r, columns[p], count) for r, row in enumerate(rows) for p, count in row.items() if p in columns]
    row, column, count = np.array(cells, dtype=np.int64).reshape(-1, 3).T
    return sparse.coo_array((count.astype(np.float32), (row, column)), shape=(len(rows), len(columns)))


def ppmi(counts: sparse.coo_array, pattern_shares: np.ndarray) -> sparse.csr_array:
    association = np.log(counts.data / counts.sum(axis=1)[counts.row] / pattern_shares[counts.col])
    return sparse.csr_array((association.clip(min=0), (counts.row, counts.col)), shape=counts.shape)


@dataclass(frozen=True, eq=False)
class Lra:
    """With M = UΣVᵀ, a row x gets xV = xMᵀUΣ⁻¹. That is far smaller to keep than V."""

    columns: dict[str, int]
    pattern_shares: np.ndarray
    matrix: sparse.csr_array
    basis: np.ndarray  # UΣ⁻¹

    @classmethod
    def fit(cls, counts: Counts, pair_count: int, dim: int = 300) -> Self:
        from sklearn.utils.extmath import randomized_svd

        totals: Counter[str] = Counter()
        for row in counts.values():
            totals.update(row)
        commonest = sorted(totals, key=lambda pattern: (-totals[pattern], pattern))[: _PATTERNS_PER_PAIR * pair_count]
        columns = {pattern: column for column, pattern in enumerate(commonest)}
        raw = _matrix(list(counts.values()), columns)
        shares = raw.sum(axis=0) / max(raw.sum(), 1)
        matrix = ppmi(raw, shares)
        if not matrix.count_nonzero():
            return cls(columns, shares, matrix, np.zeros((matrix.shape[0], 1), np.float32))
        u, sigma, _ = randomized_svd(matrix, min(dim, *matrix.shape), n_iter=4, random_state=0)
        real = sigma > 1e-5 * sigma[0]
        return cls(columns, shares, matrix, u[:, real] / sigma[real])

    def embed(self, counts: Counts, pairs: Sequence[Pair]) -> np.ndarray:
        """NaN for a pair that has none of the patterns."""
        rows = ppmi(_matrix([counts.get(pair, {}) for pair in pairs], self.columns), self.pattern_shares)
        used = np.unique(rows.indices)
        vectors = rows[:, used] @ (self.matrix[:, used].T @ self.basis)
        vectors[~vectors.any(axis=1)] = np.nan
        return vectors.astype(np.float32)

    def save(self, folder: Path) -> None:
        (folder / "columns.json").write_text(json.dumps(list(self.columns)), encoding="utf-8")
        sparse.save_npz(folder / "matrix.npz", self.matrix, compressed=False)
        np.savez(folder / "arrays.npz", pattern_shares=self.pattern_shares, basis=self.basis)

    @classmethod
    def load(cls, folder: Path) -> Self:
        columns = {pattern: column for column, pattern in enumerate(json.loads((folder / "columns.json").read_bytes()))}
        with np.load(folder / "arrays.npz") as arrays:
            return cls(columns, matrix=sparse.load_npz(folder / "matrix.npz"), **arrays)
