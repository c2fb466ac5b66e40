"""One polynomial, written two ways: in powers, which people read, or in Chebyshev polynomials.

High powers of x look so alike that a fit cannot tell them apart. Chebyshev polynomials span the
same curves and stay distinct, so we solve and predict in them and convert only to report.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regression_core.design.terms import Term

Reals = NDArray[np.floating[Any]]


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


def rewrite(
    degree: int,
    source: tuple[float, float],
    target: tuple[float, float],
    source_chebyshev: bool,
    target_chebyshev: bool,
) -> Reals:
    """Column k is the source's k-th polynomial, written in the target's polynomials.

    Each side's variable is (x - centre) / scale for its own (centre, scale). The terms of these
    sums nearly cancel, so they are kept in extended precision.
    """
    identity = np.eye(degree + 1, dtype=np.longdouble)
    times_v = np.eye(degree + 1, k=-1, dtype=np.longdouble)
    if target_chebyshev:
        # v T₀ = T₁, and v Tₖ = (Tₖ₊₁ + Tₖ₋₁) / 2.
        times_v[:, 1:] = (times_v + times_v.T)[:, 1:] / 2
    centre, scale = np.array(source, dtype=np.longdouble)
    times_u = (target[1] * times_v + (target[0] - centre) * identity) / scale
    return np.column_stack(ladder(identity[0], times_u.__matmul__, degree, source_chebyshev))


def rewrite_terms(terms: Sequence[Term], rewritten: Sequence[Reals]) -> Reals:
    """Extend each number's `rewrite` to the products in `terms`. Indicators stay as they are."""
    numeric = sum(term.level is None for term in terms)
    exponents = np.zeros((len(rewritten), numeric), dtype=np.intp)
    for column, term in enumerate(terms[:numeric]):
        for number, exponent in term.powers:
            exponents[number, column] = exponent
    matrix = np.eye(len(terms), dtype=np.longdouble)
    products = matrix[:numeric, :numeric]
    products[:] = 1
    for exponent_of, factor in zip(exponents, rewritten, strict=True):
        has_it = exponent_of > 0
        products[:, has_it] *= factor[np.ix_(exponent_of, exponent_of[has_it])]
        products[np.ix_(has_it, ~has_it)] = 0
    return matrix
