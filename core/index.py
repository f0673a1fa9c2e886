"""Exact nearest neighbours that read a quarter of the memory that a float32 scan does.

Every row is scored in int8 first. Rounding moves a score by a known bound at most, so only
the rows that could still be among the best are scored again in full.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np
from numba import njit
from relata.core.vectors import top_k, unit

_CHUNK = 5000
_LANES = 64  # rows are padded to whole vector registers
_QUERY_LEVELS = 4095
_THREADS = min(os.cpu_count() or 1, 8)
_pool = ThreadPoolExecutor(_THREADS)  # numba's own parallel loops are not safe to call from several threads


@njit(cache=True, nogil=True)
def _scan(
    codes: np.ndarray, scales: np.ndarray, allowed: np.ndarray, query: np.ndarray, k: int, doubt: float
) -> np.ndarray:
    """The rows whose rough score is within `doubt` of the `k` best."""
    best = np.full(k, -np.inf, np.float32)  # ascending
    rows, scores, count = np.empty(len(codes), np.int32), np.empty(len(codes), np.float32), 0
    for row in range(len(codes)):
        if allowed[row]:
            total = np.int32(0)
            for column in range(codes.shape[1]):
                total = np.int32(total + np.int32(codes[row, column]) * np.int32(query[column]))
            score = total * scales[row]
            if score > best[0] - doubt:
                rows[count], scores[count], count = row, score, count + 1
                if score > best[0]:
                    best[0] = score
                    best.sort()
    return rows[:count][scores[:count] > best[0] - doubt]


@dataclass(frozen=True, eq=False)
class CosineIndex:
    matrix: np.ndarray
    codes: np.ndarray
    scales: np.ndarray  # 0 for a row of zeros
    row_error: np.ndarray  # the most that rounding moved any row

    @classmethod
    def of(cls, matrix: np.ndarray) -> Self:
        codes = np.zeros((len(matrix), -(-matrix.shape[1] // _LANES) * _LANES), np.int8)
        scales, error = np.empty(len(matrix), np.float32), 0.0
        for start in range(0, len(matrix), _CHUNK):
            rows = slice(start, start + _CHUNK)
            units = unit(matrix[rows])
            steps = np.abs(units).max(axis=1, keepdims=True) / 127
            rounded = np.rint(units / steps.clip(1e-12))
            codes[rows, : matrix.shape[1]], scales[rows] = rounded, steps[:, 0]
            error = max(error, float(np.linalg.norm(rounded * steps - units, axis=1).max()))
        return cls(matrix, codes, scales, np.array([error]))

    def save(self, folder: Path) -> None:
        for name, array in vars(self).items():
            np.save(folder / f"{name}.npy", array)

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Mapped, so that only the codes and a few full rows are ever read."""
        return cls(*(np.asarray(np.load(folder / f"{part.name}.npy", mmap_mode="r")) for part in fields(cls)))

    def nearest(self, query: np.ndarray, k: int, allowed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The best `k` of the allowed rows, and their cosines."""
        query, row_error = unit(query), float(self.row_error[0])
        step = max(float(np.abs(query).max()), 1e-12) / _QUERY_LEVELS
        coded = np.rint(query / step).astype(np.int16)
        error = row_error + (1 + row_error) * float(np.linalg.norm(coded * step - query)) + 1e-6
        coded = np.pad(coded, (0, self.codes.shape[1] - len(coded)))
        size = -(-len(allowed) // _THREADS)

        def scan(start: int) -> np.ndarray:
            part = slice(start, start + size)
            return start + _scan(self.codes[part], self.scales[part], allowed[part], coded, k, 2 * error / step)

        rows = np.concatenate(list(_pool.map(scan, range(0, len(allowed), size))))
        cosines = unit(self.matrix[rows]) @ query
        best = top_k(cosines, k)
        return rows[best], cosines[best]
