"""Ridge, lasso and elastic net, along a whole path of penalties.

`alpha` means what it means to scikit-learn's estimator of the same name. `columns` and `target`
may be a triangle in place of the rows, so the number of rows is passed beside them.
"""

from typing import NamedTuple

import numpy as np

from regression_core.arrays import Floats, Mask

GRID_SIZE = 100


class Path(NamedTuple):
    """One column of coefficients for each penalty, and whether it meets the optimality test."""

    coefficients: Floats
    converged: Mask


def ridge_path(columns: Floats, target: Floats, alphas: Floats) -> Path:
    """Minimise |y - Xb|² + alpha |b|². One SVD serves every alpha."""
    left, singular, right = np.linalg.svd(columns, full_matrices=False)
    real = singular > 1e-13 * singular.max(initial=0)
    shrunk = singular[real, None] / (singular[real, None] ** 2 + alphas)
    coefficients = right[real].T @ (shrunk * (target @ left[:, real])[:, None])
    return Path(coefficients, np.ones(len(alphas), dtype=bool))


def ridge_degrees_of_freedom(columns: Floats, alphas: Floats) -> Floats:
    """How many parameters' worth of freedom each ridge penalty leaves."""
    squares = _squared_singular_values(columns)[:, None]
    return np.asarray((squares / (squares + alphas)).sum(axis=0))


def elastic_net_path(
    columns: Floats, target: Floats, rows: int, alphas: Floats, l1_ratio: float
) -> Path:
    """Minimise |y - Xb|² / 2n + alpha (l1_ratio |b|₁ + (1 - l1_ratio) |b|² / 2).

    The lasso is `l1_ratio=1`. Give the alphas from strong to weak: each starts from the last.
    """
    if l1_ratio == 0:
        return ridge_path(columns, target, alphas * rows)
    from regression_core.solvers.active_set import follow_path  # Loads the compiler.

    gram, pull = columns.T @ columns / rows, target @ columns / rows
    coefficients, converged = follow_path(gram, pull, alphas * l1_ratio, alphas * (1 - l1_ratio))
    return Path(coefficients.T, converged)


def penalty_grid(columns: Floats, target: Floats, rows: int, l1_ratio: float) -> Floats:
    """Elastic-net alphas, from one that leaves almost nothing to one that barely shrinks."""
    if l1_ratio == 0:
        squares = _squared_singular_values(columns) / rows
        strongest = 100 * squares.max(initial=1)
        weakest = max(squares.min(initial=1) / 100, 1e-10 * strongest)
        return np.geomspace(strongest, min(weakest, 1 / rows / 10), GRID_SIZE)
    # At this L1 penalty the first coefficient is about to leave zero.
    all_zero = np.abs(target @ columns).max(initial=0) / rows or 1.0
    weakest = all_zero * (1e-4 if rows > columns.shape[1] else 1e-3)
    if l1_ratio < 1:
        # The L2 part does not scale with the target, so a target in large units needs more room.
        weakest = min(weakest, 1e-4 / (1 - l1_ratio))
    return np.geomspace(all_zero / l1_ratio, weakest, GRID_SIZE)


def _squared_singular_values(columns: Floats) -> Floats:
    singular = np.linalg.svd(columns, compute_uv=False)
    return np.asarray(singular[singular > 1e-13 * singular.max(initial=0)] ** 2)
