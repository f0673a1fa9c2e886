"""Exact nearest neighbours that read a quarter of the memory that a float32 scan does.

Every row is scored in int8 first. Rounding moves a score by a known bound at most, so only
the rows that could still be among the best are scored again in full.
"""

import numpy as np
from numba import njit

from core.vectors import top_k, unit

_CHUNK = 20_000
_QUERY_LEVELS = 4095


@njit(cache=True, nogil=True)
def _scan(codes: np.ndarray, query: np.ndarray, scales: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    scores = np.full(len(codes), -np.inf, np.float32)
    for row in range(len(codes)):
        if allowed[row]:
            total = np.int32(0)
            for column in range(codes.shape[1]):
                total = np.int32(total + np.int32(codes[row, column]) * np.int32(query[column]))
            scores[row] = total * scales[row]
    return scores


class CosineIndex:
    def __init__(self, matrix: np.ndarray) -> None:
        self.matrix = matrix
        self._codes = np.empty(matrix.shape, np.int8)
        self._scales = np.empty(len(matrix), np.float32)
        self._row_error = 0.0
        for start in range(0, len(matrix), _CHUNK):
            rows = slice(start, start + _CHUNK)
            units = unit(matrix[rows])
            scales = np.maximum(np.abs(units).max(axis=1, keepdims=True), 1e-12) / 127
            codes = np.rint(units / scales)
            self._codes[rows], self._scales[rows] = codes, scales[:, 0]
            self._row_error = max(self._row_error, float(np.linalg.norm(codes * scales - units, axis=1).max()))

    def nearest(self, query: np.ndarray, k: int, allowed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The best `k` of the allowed rows, and their cosines."""
        query = unit(query)
        step = max(float(np.abs(query).max()), 1e-12) / _QUERY_LEVELS
        coded = np.rint(query / step).astype(np.int16)
        error = self._row_error + (1 + self._row_error) * float(np.linalg.norm(coded * step - query)) + 1e-6
        rough = _scan(self._codes, coded, self._scales, allowed)
        kth = np.partition(rough, -k)[-k] if k < len(rough) else -np.inf
        rows = np.flatnonzero(rough > kth - 2 * error / step)
        cosines = unit(self.matrix[rows]) @ query
        best = top_k(cosines, k)
        return rows[best], cosines[best]
