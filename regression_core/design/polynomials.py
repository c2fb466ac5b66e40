"""One polynomial, written two ways: in powers, which people read, or in Chebyshev polynomials.

High powers of x look so alike that a fit cannot tell them apart. Chebyshev polynomials span the
same curves and stay distinct, so we solve and predict in them and convert only to report.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from regression_core.design.terms import Powers, Term

Reals = NDArray[np.floating[Any]]


class Family(NamedTuple):
    """Powers, or Chebyshev polynomials, of (x - centre) / scale for each number's own pair."""

    scalings: Sequence[tuple[float, float]]
    chebyshev: bool


def ladder(
    one: Reals, times_u: Callable[[Reals], Reals], degree: int, chebyshev: bool
) -> list[Reals]:
    """1, u, u², ... or T₀(u), T₁(u), T₂(u), ... in whatever form `one` and `times_u` give."""
    rungs = [one]
    for _ in range(degree):
        rung = times_u(rungs[-1])
        if chebyshev and len(rungs) > 1:
            rung *= 2
            rung -= rungs[-2]
        rungs.append(rung)
    return rungs


def change_of_basis(terms: Sequence[Term], source: Family, target: Family) -> Reals:
    """Column j is term j in the source's polynomials, written in the target's.

    The parts of these sums nearly cancel, so they are kept in extended precision.
    """
    matrix = np.eye(len(terms), dtype=np.longdouble)
    numeric = [term.powers for term in terms if term.level is None]
    degree = max((exponent for powers in numeric for _, exponent in powers), default=0)
    each = _for_each_number(degree, source, target)
    place = {powers: index for index, powers in enumerate(numeric)}
    for column, powers in enumerate(numeric[1:], 1):
        # Multiply out the factors: every choice of a lower exponent from each gives one part.
        parts: list[tuple[Powers, Any]] = [((), 1)]
        for number, exponent in powers:
            parts = [
                ((*so_far, (number, lower)) if lower else so_far, size * factor)
                for so_far, size in parts
                for lower, factor in enumerate(each[exponent][number, : exponent + 1])
            ]
        for part, size in parts:
            matrix[place[part], column] = size
    return matrix


def _for_each_number(degree: int, source: Family, target: Family) -> list[Reals]:
    """Item k, row i: number i's k-th source polynomial, as weights on the target's polynomials."""
    (centre, scale), (new_centre, new_scale) = (
        np.array(side.scalings, dtype=np.longdouble).reshape(-1, 2).T[:, :, None]
        for side in (source, target)
    )
    times_v = np.eye(degree + 1, k=1, dtype=np.longdouble)
    if target.chebyshev:
        # v T₀ = T₁, and v Tₖ = (Tₖ₊₁ + Tₖ₋₁) / 2.
        times_v[1:] = (times_v + times_v.T)[1:] / 2

    def times_u(polynomials: Reals) -> Reals:
        shifted = new_scale * (polynomials @ times_v) + (new_centre - centre) * polynomials
        return np.asarray(shifted / scale)

    ones = np.zeros((len(scale), degree + 1), dtype=np.longdouble)
    ones[:, 0] = 1
    return ladder(ones, times_u, degree, source.chebyshev)
