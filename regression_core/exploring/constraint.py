"""Why a penalty shrinks: two coefficients, the loss around them, and the budget they must keep.

Hold the other coefficients where the penalty put them. The two then minimise loss + penalty on
their own, so no pair with the same penalty has a lower loss: the contour of the loss through the
solution touches the penalty's diamond or circle there, and does not cross it.
"""

from dataclasses import dataclass

import numpy as np

from regression_core.arrays import Floats
from regression_core.selection import Sweep

# A multiple of 4 steps, so that a diamond's corners are among the points.
_TURN = np.linspace(0, 2 * np.pi, 73)
# Equal columns make the contours parallel lines. They are drawn as very long ellipses.
_FLATTEST = 1e-6


@dataclass(frozen=True, eq=False)
class Constraint:
    """Indexed by coefficient (2), then by candidate, then for an outline by its points."""

    solution: Floats
    centre: Floats
    """Where the two would go if they alone were freed from the penalty."""
    budget: Floats
    """The outline of the pairs that cost the same penalty as the solution."""
    whiten: Floats
    """The MSE at b exceeds that at the centre by |whiten @ (b - centre)|²."""

    def contour(self, further: float = 0.0) -> Floats:
        """The contour through the solution, or one where that root is `further` greater."""
        across, up = self.whiten @ (self.solution - self.centre)
        # Starting at the solution's own angle makes it one of the points.
        angles = np.arctan2(up, across)[:, None] + _TURN
        circle = (np.hypot(across, up)[:, None] + further) * [np.cos(angles), np.sin(angles)]
        return self.centre[..., None] + np.tensordot(np.linalg.inv(self.whiten), circle, 1)


def constraint(tried: Sweep, first: int, second: int) -> Constraint:
    """The picture at each alpha, for two rows of `tried.coefficients`."""
    standard, coefficients = tried.design.sample().standardised, tried.coefficients
    columns, solution = standard.columns[:, [first, second]], coefficients[[first, second]]
    residuals = standard.target[:, None] - standard.columns @ coefficients
    curvatures, axes = np.linalg.eigh(columns.T @ columns / standard.rows)
    whiten = np.sqrt(np.maximum(curvatures, _FLATTEST))[:, None] * axes.T
    step = np.linalg.solve(whiten.T @ whiten, columns.T @ residuals / standard.rows)
    return Constraint(solution, solution + step, _budget(solution, tried.spec.l1_share), whiten)


def _budget(solution: Floats, l1_share: float) -> Floats:
    """Along each direction, the distance d at which  linear d + square d²  spends the budget."""
    directions, square = np.array([np.cos(_TURN), np.sin(_TURN)]), (1 - l1_share) / 2
    spent = (l1_share * np.abs(solution) + square * solution**2).sum(axis=0)[:, None]
    linear = l1_share * np.abs(directions).sum(axis=0)
    # The quadratic formula, in the form that also holds for square = 0.
    below = linear + np.sqrt(linear**2 + 4 * square * spent)
    distance = np.divide(2 * spent, below, out=np.zeros_like(below), where=below > 0)
    return np.asarray(distance * directions[:, None])
