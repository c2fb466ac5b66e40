"""The lasso and elastic net, solved exactly by keeping track of the non-zero coefficients.

Minimise  bᵀ G b / 2 - pullᵀ b + l1 |b|₁ + l2 |b|² / 2.

Once we know which coefficients are non-zero (the *active* ones) and their signs, this is a plain
quadratic, and one linear solve reaches its minimum. So we step towards that minimum; drop a
coefficient if it reaches zero on the way; otherwise admit the idle one that is pulled hardest;
and stop when none is pulled harder than l1. Every step lowers the objective. Unlike coordinate
descent, it is no slower on the nearly parallel columns of a polynomial.
"""

import numpy as np
from numba import njit

from regression_core.arrays import Floats, Indices, Mask

# The optimality conditions must hold to this share of the strongest pull.
_TOLERANCE = 1e-10
# A column that the active ones already span gets this pivot in place of 0. The step is then huge
# along the direction that changes no fitted value, and ends where a coefficient reaches zero.
_LEAST_PIVOT = 1e-14
_REORDER_SUMS = {"reassoc", "contract"}


@njit(cache=True, nogil=True)
def follow_path(gram: Floats, pull: Floats, l1s: Floats, l2s: Floats) -> tuple[Floats, Mask]:
    """One row of coefficients for each (l1, l2), and whether it is optimal."""
    size = len(pull)
    path, optimal = np.zeros((len(l1s), size)), np.zeros(len(l1s), np.bool_)
    b, signs, force, step = np.zeros(size), np.zeros(size), np.zeros(size), np.zeros(size)
    active, factor = np.zeros(size, np.intp), np.zeros((size, size))
    count, factored, tolerance = 0, 0, 0.0
    for j in range(size):
        force[j] = pull[j]
        tolerance = max(tolerance, _TOLERANCE * abs(pull[j]))
    for point in range(len(l1s)):
        l1, l2 = l1s[point], l2s[point]
        if point and l2 != l2s[point - 1]:
            factored = 0
        for _ in range(20 * size + 100):
            imbalance = 0.0
            for i in range(count):
                j = active[i]
                step[i] = force[j] - l1 * signs[j] - l2 * b[j]
                imbalance = max(imbalance, abs(step[i]))
            if imbalance <= tolerance:
                j = _hardest_pulled(force, signs, l1, tolerance)
                if j < 0:
                    optimal[point] = True
                    break
                signs[j] = 1.0 if force[j] > 0 else -1.0
                active[count], step[count] = j, force[j] - l1 * signs[j]
                count += 1
            _extend_cholesky(factor, gram, l2, active, factored, count)
            _solve(factor, step, count)
            leaving = _advance(b, signs, active, step, count)
            if leaving < count:
                count -= 1
                _shrink_cholesky(factor, leaving, count)
            factored = count
            _update_force(force, gram, pull, b, active, count)
        for j in range(size):
            path[point, j] = b[j]
    return path, optimal


@njit(cache=True)
def _hardest_pulled(force: Floats, signs: Floats, threshold: float, tolerance: float) -> int:
    """Of columns that are pulled equally hard, as copies are, the first: rounding has no say."""
    hardest = -1
    for j in range(len(force)):
        if signs[j] == 0 and abs(force[j]) > threshold + tolerance:
            hardest, threshold = j, abs(force[j])
    return hardest


@njit(cache=True)
def _advance(b: Floats, signs: Floats, active: Indices, step: Floats, count: int) -> int:
    """Take the step, or as much as changes no sign. Returns the place of the one that left."""
    share, leaving = 1.0, count
    for i in range(count):
        j = active[i]
        if signs[j] * (b[j] + share * step[i]) < 0:
            share, leaving = -b[j] / step[i], i
    for i in range(count):
        b[active[i]] += share * step[i]
    if leaving < count:
        b[active[leaving]] = signs[active[leaving]] = 0.0
        for i in range(leaving, count - 1):
            active[i] = active[i + 1]
    return leaving


@njit(cache=True, fastmath=_REORDER_SUMS)
def _update_force(
    force: Floats, gram: Floats, pull: Floats, b: Floats, active: Indices, count: int
) -> None:
    """Each column's covariance with the residuals."""
    for j in range(len(pull)):
        force[j] = pull[j]
    for i in range(count):
        row, weight = gram[active[i]], b[active[i]]
        for j in range(len(pull)):
            force[j] -= weight * row[j]


@njit(cache=True, fastmath=_REORDER_SUMS)
def _extend_cholesky(
    factor: Floats, gram: Floats, l2: float, active: Indices, start: int, stop: int
) -> None:
    """Rows `start` to `stop` of L, where L Lᵀ = G + l2 I on the active columns."""
    for i in range(start, stop):
        for k in range(i + 1):
            rest = gram[active[i], active[k]] - _dot(factor[i], factor[k], k)
            factor[i, k] = rest / factor[k, k] if k < i else np.sqrt(max(rest + l2, _LEAST_PIVOT))


@njit(cache=True)
def _shrink_cholesky(factor: Floats, gone: int, count: int) -> None:
    """L without row `gone`. Rotations fold its column into the later ones, in n² steps, not n³."""
    cos, sin = np.empty(count), np.empty(count)
    for i in range(gone, count):
        old, new = factor[i + 1], factor[i]
        for k in range(gone):
            new[k] = old[k]
        spare = old[gone]
        for k in range(gone, i):
            new[k] = cos[k] * old[k + 1] + sin[k] * spare
            spare = cos[k] * spare - sin[k] * old[k + 1]
        new[i] = np.hypot(old[i + 1], spare)
        cos[i], sin[i] = old[i + 1] / new[i], spare / new[i]


@njit(cache=True, fastmath=_REORDER_SUMS)
def _solve(factor: Floats, side: Floats, count: int) -> None:
    """Overwrite `side` with the solution of L Lᵀ x = side."""
    for i in range(count):
        side[i] = (side[i] - _dot(factor[i], side, i)) / factor[i, i]
    for i in range(count - 1, -1, -1):
        known = side[i] = side[i] / factor[i, i]
        for k in range(i):
            side[k] -= known * factor[i, k]


@njit(cache=True, fastmath=_REORDER_SUMS)
def _dot(first: Floats, second: Floats, count: int) -> float:
    total = 0.0
    for k in range(count):
        total += first[k] * second[k]
    return total
