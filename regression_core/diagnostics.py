"""What the residuals say about a least-squares fit. No n x n matrix is ever formed."""

import math
from dataclasses import dataclass

import numpy as np

from regression_core.arrays import Floats, Indices
from regression_core.design.problem import Problem
from regression_core.fitting import Fit
from regression_core.inference import FULL_LEVERAGE, complete_fit, is_perfect
from regression_core.linalg import independent_columns
from regression_core.model import Uncertainty
from regression_core.notes import InputError, Progress, ignore_progress
from regression_core.spec import Form


@dataclass(frozen=True)
class Test:
    statistic: float
    degrees_of_freedom: int
    p: float


@dataclass(frozen=True, eq=False)
class Diagnostics:
    """One value for each of `rows`, on the scale that is fitted.

    A row of leverage 1 has no standardised residual and no Cook's distance: they are NaN.
    `curvature` asks whether squares and cubes of the fitted values would help (Ramsey's RESET),
    and `uneven_spread` whether the terms predict the squared residuals (Breusch-Pagan).
    """

    fit: Fit
    rows: Indices
    fitted: Floats
    residuals: Floats
    leverage: Floats
    standardised: Floats
    cooks_distance: Floats
    curvature: Test | None
    uneven_spread: Test | None

    def most_influential(self, count: int) -> Indices:
        """Positions in `rows`, the most influential first. A row of leverage 1 outranks all."""
        influence = np.nan_to_num(self.cooks_distance, nan=np.inf)
        top = np.argpartition(-influence, min(count, len(influence)) - 1)[:count]
        return top[np.lexsort((top, -influence[top]))]

    def outlier_p(self) -> tuple[int, float]:
        """The position of the largest residual, and its p-value allowing for having picked it."""
        from scipy.special import stdtr

        worst = int(np.nanargmax(np.abs(self.standardised)))
        spare = len(self.rows) - len(self.fit.sample.independent.kept)
        square = float(self.standardised[worst]) ** 2
        if spare < 2:
            return worst, 1.0
        # Measured against the noise of the other rows alone, it follows Student's t.
        t = math.sqrt(square * (spare - 1) / max(spare - square, 1e-300))
        return worst, min(1.0, 2 * len(self.rows) * float(stdtr(spare - 1, -t)))


def diagnose(problem: Problem, form: Form, progress: Progress = ignore_progress) -> Diagnostics:
    key = diagnose, form
    return problem.memo.get(key, lambda: _diagnose(complete_fit(problem, form), progress))


def _diagnose(result: Fit, progress: Progress) -> Diagnostics:
    design, known = result.design, result.uncertainty
    if known is None or is_perfect(result):
        message = "The fit passes through every training row, so there are no residuals to examine."
        raise InputError("perfect_fit", message)
    rows, triangle = design.rows, result.sample.triangle
    fitted, leverage = np.empty((2, len(rows)))
    centre = triangle.r[0, -1] / triangle.r[0, 0]
    spread = math.sqrt(max(triangle.total_squares / len(rows) - known.sigma**2, 0)) or known.sigma
    # The basis' products with the bends and the squared residuals, for the two tests.
    products = np.zeros((3, len(result.weights)))
    to_q = np.zeros((len(result.weights), len(known.kept)))
    to_q[known.kept] = known.inverse
    for chunk in design.encoding.chunks(len(rows)):
        progress(chunk.start / len(rows))
        basis = design.encoding.basis(design.inputs, rows[chunk])
        q = basis @ to_q
        leverage[chunk] = np.einsum("ij,ij->i", q, q)
        fitted[chunk] = basis @ result.weights
        misses = design.target[rows[chunk]] - fitted[chunk]
        products[:2] += _bends((fitted[chunk] - centre) / spread) @ basis
        products[2] += np.square(misses / known.sigma) @ basis
    residuals = design.target[rows] - fitted
    free = np.where(leverage > FULL_LEVERAGE, np.nan, 1 - leverage)
    standardised = residuals / (known.sigma * np.sqrt(free))
    bends = _bends((fitted - centre) / spread)
    return Diagnostics(
        fit=result,
        rows=rows,
        fitted=fitted,
        residuals=residuals,
        leverage=leverage,
        standardised=standardised,
        cooks_distance=standardised**2 * leverage / free / max(len(known.kept), 1),
        curvature=_curvature(known, bends, products[:2] @ to_q, residuals / known.sigma),
        uneven_spread=_uneven_spread(result, np.square(residuals / known.sigma), products[2]),
    )


def _bends(values: Floats) -> Floats:
    return np.array([values * values, values * values * values])


def _curvature(
    known: Uncertainty, bends: Floats, in_model: Floats, residuals: Floats
) -> Test | None:
    from scipy.special import fdtrc

    # What the model's own columns leave of the bends, along independent directions.
    whole = bends @ bends.T
    sizes, directions = np.linalg.eigh(whole - in_model @ in_model.T)
    new = sizes > 1e-9 * np.trace(whole)
    added = int(new.sum())
    spare = known.degrees_of_freedom - added
    if not added or spare < 1:
        return None
    gain = float((np.square(bends @ residuals @ directions[:, new]) / sizes[new]).sum())
    f = gain / added * spare / max(known.degrees_of_freedom - gain, 1e-12)
    return Test(f, added, float(fdtrc(added, spare, f)))


def _uneven_spread(result: Fit, squares: Floats, products: Floats) -> Test | None:
    from scipy.special import chdtrc

    # This regression needs its own intercept, whether or not the model has one.
    terms = independent_columns(result.sample.triangle, np.arange(len(products)))
    explained = (products[terms.kept] @ terms.inverse)[1:]
    if not len(explained) or squares.var() < 1e-20:
        return None
    statistic = float(explained @ explained / squares.var())
    return Test(statistic, len(explained), float(chdtrc(len(explained), statistic)))
