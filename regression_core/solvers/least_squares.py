"""Least squares: minimise |y - Xw|²."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve_triangular

from regression_core.arrays import Floats, Indices
from regression_core.linalg import Independent


def leading_solutions(problem: Independent, counts: Indices) -> Floats:
    """For each of `counts`, the solution that uses only that many of the first columns.

    A triangle's top-left corner is the triangle of its first columns, and zeros at the end of
    the right-hand side give zeros at the end of the solution, so one solve finds them all.
    """
    used = np.arange(len(problem.kept))[:, None] < counts
    sides = problem.target[:, None] * used
    return np.asarray(solve_triangular(problem.r, sides, check_finite=False))


def smallest_solution(weights: Floats, null_space: Floats, sizes: Floats) -> Floats:
    """Among `weights + null_space @ z`, which all fit alike, the one with least |sizes @ w|."""
    shift = np.linalg.lstsq(sizes @ null_space, sizes @ weights, rcond=1e-13)[0]
    return np.asarray(weights - null_space @ shift)


def refined(
    problem: Independent, weights: Floats, columns: Floats, target: Floats
) -> NDArray[np.floating[Any]]:
    """Win back the last digits: correct `weights` by the error that extended precision shows.

    `columns` and `target` are the rows themselves, as `np.longdouble`.
    """
    better = weights.astype(np.longdouble)
    for _ in range(2):
        slope = (target - columns @ better) @ columns
        better += problem.inverse @ (slope.astype(np.float64) @ problem.inverse)
    return better
