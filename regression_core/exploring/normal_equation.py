"""The textbook route to least squares, with this fit's numbers. It is shown, never solved."""

from dataclasses import dataclass

import numpy as np

from regression_core.arrays import Floats
from regression_core.fitting import Fit
from regression_core.own_units import raw_coefficients

_MOST_ROWS = 10
_MOST_COEFFICIENTS = 4


@dataclass(frozen=True, eq=False)
class NormalEquation:
    """XᵀX b = Xᵀy for the independent terms. `x` and `y` are None unless the rows are few."""

    labels: list[str]
    xtx: Floats
    xty: Floats
    solution: Floats
    x: Floats | None
    y: Floats | None


def normal_equation(fitted: Fit) -> NormalEquation | None:
    """None if it is too large to read."""
    design, kept = fitted.design, np.sort(fitted.sample.independent.kept)
    if not 0 < len(kept) <= _MOST_COEFFICIENTS:
        return None
    to_raw, r = raw_coefficients(design.encoding.from_powers()[:, kept]), fitted.sample.triangle.r
    x = y = None
    if len(design.rows) <= _MOST_ROWS:
        x = _tidy(design.encoding.evaluate(design.inputs, design.rows, to_raw))
        y = design.target[design.rows]
    columns = r[:, :-1] @ to_raw
    with np.errstate(over="ignore"):
        xtx, xty = _tidy(columns.T @ columns), columns.T @ r[:, -1]
    return NormalEquation(
        [fitted.labels[i] for i in kept], xtx, xty, fitted.coefficients[kept], x, y
    )


def _tidy(matrix: Floats) -> Floats:
    """Zeros come back from the basis as rounding noise."""
    return np.where(np.abs(matrix) < 1e-14 * np.abs(matrix).max(axis=0), 0, matrix)
