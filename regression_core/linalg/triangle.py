"""Many rows, summarised without loss for least squares.

If A = QR with orthonormal Q, then |Av| = |Rv| for every v. With A = [1 X y] and v = (w, -1),
that is the root of the squared error of any weights w. So the small triangle R answers every
squared-error question about the rows, and two sets of rows merge by stacking their triangles.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from regression_core.arrays import Floats

# Below this many multiplications QR is as good as free, so the shortcut is not tried.
_WORTH_A_SHORTCUT = 2**19
# Of AᵀA with A's columns scaled. The shortcut's relative error is at most about this x 1e-16.
_SAFE_CONDITION = 1e6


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
        stack = np.concatenate([part.r for part in parts])
        return cls(_reduce(stack), sum(part.rows for part in parts))

    def squared_errors(self, weights: Floats) -> Floats:
        """The sum of squared errors for each column of `weights`."""
        residuals = self.r[:, :-1] @ weights - self.r[:, -1:]
        return np.asarray(np.einsum("ij,ij->j", residuals, residuals))

    @property
    def total_squares(self) -> float:
        """The target's squared deviations from its mean: what the column of ones leaves of it."""
        return float(self.r[1:, -1] @ self.r[1:, -1])


class TriangleBuilder:
    """Merges triangles and rows, and never holds more than a few triangles' worth of them."""

    def __init__(self, width: int, parts: Sequence[Triangle] = ()) -> None:
        self._stack = [part.r for part in parts] or [np.empty((0, width))]
        self._rows = sum(part.rows for part in parts)

    def add(self, matrix: Floats, rows: int | None = None) -> None:
        """`matrix` is some rows themselves, or else stands for `rows` of them."""
        self._stack.append(condensed(matrix))
        self._rows += len(matrix) if rows is None else rows
        if sum(map(len, self._stack)) > 8 * matrix.shape[1]:
            self._stack = [self.build().r]

    def build(self) -> Triangle:
        return Triangle(_reduce(np.concatenate(self._stack)), self._rows)

    def mean_squared_errors(self, weights: Floats) -> Floats:
        """These need only the right sums of products, which the stack has as it is."""
        stack = Triangle(np.concatenate(self._stack), self._rows)
        return stack.squared_errors(weights) / self._rows


def condensed(matrix: Floats) -> Floats:
    """A matrix with the same sums of products: the triangle, unless that would save little."""
    return _reduce(matrix) if len(matrix) > 2 * matrix.shape[1] else matrix


def _reduce(matrix: Floats) -> Floats:
    rows, width = matrix.shape
    if rows <= 1:
        return np.array(matrix)
    if rows > width and rows * width**2 > _WORTH_A_SHORTCUT:
        with suppress(np.linalg.LinAlgError):
            return _by_cholesky(matrix)
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def _by_cholesky(matrix: Floats) -> Floats:
    """RᵀR = AᵀA gives R far sooner than QR does, but accurately only for well-conditioned A."""
    gram = matrix.T @ matrix
    lower, lengths = np.linalg.cholesky(gram), np.sqrt(np.diag(gram))
    norm = (np.abs(gram) @ (1 / lengths) / lengths).max()
    reciprocal_condition, _ = lapack.dpocon(lower.T / lengths, norm)
    if not reciprocal_condition * _SAFE_CONDITION > 1:
        raise np.linalg.LinAlgError
    return np.asarray(lower.T)
