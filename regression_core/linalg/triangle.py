"""Many rows, summarised without loss for least squares.

If A = QR with orthonormal Q, then |Av| = |Rv| for every v. With A = [1 X y] and v = (w, -1),
that is the root of the squared error of any weights w. So the small triangle R answers every
squared-error question about the rows, and two sets of rows merge by stacking their triangles.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from regression_core.arrays import Floats

# Below this many multiplications QR is as good as free, so the shortcut is not tried.
_WORTH_A_SHORTCUT = 2**19
# The shortcut's relative error is at most about condition² x 1e-16.
_SAFE_CONDITION = 2e3


@dataclass(frozen=True, eq=False)
class Triangle:
    """`r` is upper triangular; it is wider than tall while there are fewer rows than columns."""

    r: Floats
    rows: int

    @classmethod
    def of(cls, matrix: Floats) -> "Triangle":
        return cls(_reduce(matrix), len(matrix))

    @classmethod
    def merged(cls, parts: Iterable["Triangle"]) -> "Triangle":
        parts = list(parts)
        filled = [part for part in parts if part.rows] or parts[:1]
        if len(filled) == 1:
            return filled[0]
        stacked = np.concatenate([part.r for part in filled])
        return cls(_reduce(stacked), sum(part.rows for part in filled))

    def squared_errors(self, weights: Floats) -> Floats:
        """The sum of squared errors for each column of `weights`."""
        residuals = self.r[:, :-1] @ weights - self.r[:, -1:]
        return np.asarray(np.einsum("ij,ij->j", residuals, residuals))

    @property
    def total_squares(self) -> float:
        """The target's squared deviations from its mean: what the column of ones leaves of it."""
        return float(self.r[1:, -1] @ self.r[1:, -1])


class TriangleBuilder:
    """Takes rows a few at a time, and never holds more than a few triangles' worth."""

    def __init__(self, width: int) -> None:
        self._parts = [Triangle(np.empty((0, width)), 0)]
        self._most_held = 16 * width

    def add(self, matrix: Floats) -> None:
        self._parts.append(Triangle.of(matrix))
        if sum(len(part.r) for part in self._parts) > self._most_held:
            self._parts = [self.build()]

    def build(self) -> Triangle:
        return Triangle.merged(self._parts)


def _reduce(matrix: Floats) -> Floats:
    rows, width = matrix.shape
    if rows <= 1:
        return np.array(matrix)
    if rows > width and rows * width**2 > _WORTH_A_SHORTCUT:
        r = _by_cholesky(matrix)
        if r is not None:
            return r
    factored, _, _ = lapack.dgeqrt(min(32, rows, width), matrix)
    return np.asarray(np.triu(factored[:width]))


def _by_cholesky(matrix: Floats) -> Floats | None:
    """RᵀR = AᵀA gives R far sooner than QR does, but accurately only for well-conditioned A."""
    gram = matrix.T @ matrix
    r, failed = lapack.dpotrf(gram)
    if failed:
        return None
    reciprocal_condition, _ = lapack.dtrcon(r / np.sqrt(np.diag(gram)))
    return np.asarray(r) if reciprocal_condition * _SAFE_CONDITION > 1 else None
