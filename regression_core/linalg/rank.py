"""Which columns add nothing to those before them."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from regression_core.arrays import Floats, Indices
from regression_core.linalg.triangle import Triangle

TOLERANCE = 1e-9
"""A column is dependent if the earlier ones leave less than this share of its length."""


@dataclass(frozen=True, eq=False)
class Independent:
    """A least-squares problem on its independent columns: solve `r w = target`.

    Column `dropped[j]` equals the `kept` columns times `relations[:, j]`.
    """

    kept: Indices
    dropped: Indices
    r: Floats
    inverse: Floats
    target: Floats
    relations: Floats
    squared_error: float

    def null_space(self, size: int) -> Floats:
        """Changes to `size` weights, one in each column, that change no fitted value."""
        directions = np.zeros((size, len(self.dropped)))
        directions[self.kept] = -self.relations
        directions[self.dropped, np.arange(len(self.dropped))] = 1
        return directions


def independent_columns(triangle: Triangle, order: Indices) -> Independent:
    """Go through the columns in `order` and keep each that adds something, as R's `lm` does.

    The columns are expected to hold values of size about 1, so that rounding noise is known.
    """
    columns = triangle.r[:, [*order, -1]]
    in_place = np.array_equal(order, np.arange(triangle.r.shape[1] - 1))
    work = np.ascontiguousarray(columns if in_place else Triangle.of(columns).r)
    floors = TOLERANCE * np.maximum(np.linalg.norm(work[:, :-1], axis=0), 1)
    keep = np.zeros(len(order), dtype=bool)
    diagonal = np.abs(np.diagonal(work[:, :-1]))
    rank = int(np.cumprod(diagonal > floors[: len(diagonal)]).sum())
    keep[:rank] = True
    for column in range(rank, len(order)):
        # What the kept columns leave of this one. Dropping columns has pushed it off the diagonal.
        rest = work[rank : column + 1, column:]
        length = math.sqrt(rest[:, 0] @ rest[:, 0])
        if length > floors[column]:
            _reflect(rest, length)
            keep[column] = True
            rank += 1
        else:
            rest[:, 0] = 0
    top = work[:rank, :-1]
    r = np.triu(top[:, keep])
    inverse = lapack.dtrtri(r)[0] if rank else r
    left_over = work[rank:, -1]
    return Independent(
        kept=order[keep],
        dropped=order[~keep],
        r=r,
        inverse=inverse,
        target=work[:rank, -1].copy(),
        relations=inverse @ top[:, ~keep],
        squared_error=float(left_over @ left_over),
    )


def _reflect(block: Floats, length: float) -> None:
    """A Householder reflection of the rows, which moves the first column into its top entry."""
    normal = block[:, 0].copy()
    normal[0] += math.copysign(length, normal[0])
    block -= np.outer(normal / (length * abs(normal[0])), normal @ block)
