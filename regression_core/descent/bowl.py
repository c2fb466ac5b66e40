"""The loss of a linear model, exactly, without the rows."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from regression_core.arrays import Floats

_BLOCK_CELLS = 2**15
_DEPENDENT = 1e-11
"""A singular value of the scaled columns below this share of the largest counts as zero."""
_NEAR_PERFECT = 1e-3
_FAR = 30


@dataclass(frozen=True, eq=False)
class Bowl:
    """J = MSE / 2 + l2 / 2 |slopes|², written as |factor @ parameters - response|² / 2.

    A sum of squares of straight functions curves upwards everywhere, so it has no false minimum.
    Dependent columns only make its floor a level trough. Parameters are (intercept, slopes...), or
    the slopes alone without an intercept.
    """

    factor: Floats
    response: Floats
    curvature: Floats
    """The Hessian of J."""
    optimum: Floats
    """The lowest point. In a trough, the one that is shortest on scaled columns."""
    least_loss: float
    steepest: float
    """The largest eigenvalue of the curvature."""
    flattest: float
    """The smallest one, leaving out level directions, which descent never moves along."""
    yardstick: float
    """The least loss or, for a near-perfect fit, a thousandth of the loss with no slopes."""

    @classmethod
    def of(cls, columns: Floats, target: Floats, *, intercept: bool = True, l2: float = 0) -> Self:
        """Read the rows once."""
        from scipy.linalg.lapack import dtpqrt

        width = intercept + columns.shape[1] + 1
        height = max(_BLOCK_CELLS // width, 8 * width)
        triangle = np.zeros((width, width))
        for first in range(0, len(target), height):
            rows = slice(first, first + height)
            block = np.ones((len(target[rows]), width), order="F")
            block[:, int(intercept) : -1], block[:, -1] = columns[rows], target[rows]
            triangle = dtpqrt(0, min(width, 4 + width // 16), triangle, block, overwrite_b=True)[0]
        return cls.from_triangle(triangle, len(target), intercept=intercept, l2=l2)

    @classmethod
    def from_triangle(
        cls, triangle: Floats, rows: int, *, intercept: bool = True, l2: float = 0
    ) -> Self:
        """From any R with RᵀR = AᵀA, where A is [1 X y], or [X y] without an intercept."""
        system = triangle / np.sqrt(rows)
        if l2:
            penalty = np.sqrt(l2) * np.eye(system.shape[1])[int(intercept) : -1]
            system = np.vstack([system, penalty])
        factor, response = system[:, :-1].copy(), system[:, -1].copy()

        scales = np.linalg.norm(factor, axis=0)
        scales[scales == 0] = 1
        scaled, _, rank, _ = np.linalg.lstsq(factor / scales, response, rcond=_DEPENDENT)
        optimum = scaled / scales
        least_loss = _half_square(factor @ optimum - response)
        curvatures = np.linalg.svd(factor, compute_uv=False)[:rank] ** 2 if rank else np.ones(1)

        spread = response - factor[:, 0] * (factor[:, 0] @ response) if intercept else response
        rounding = 1e-18 * _half_square(response) + np.finfo(float).tiny
        return cls(
            factor=factor,
            response=response,
            curvature=factor.T @ factor,
            optimum=optimum,
            least_loss=least_loss,
            steepest=float(curvatures[0]),
            flattest=float(curvatures[-1]),
            yardstick=max(least_loss, _NEAR_PERFECT * _half_square(spread), float(rounding)),
        )

    @property
    def condition_number(self) -> float:
        """1 for a round bowl; large for a narrow valley, where descent crawls."""
        return self.steepest / self.flattest if self.flattest else np.inf

    def loss(self, parameters: Floats) -> float:
        return _half_square(self.factor @ parameters - self.response)

    def gradient(self, parameters: Floats) -> Floats:
        return self.factor.T @ (self.factor @ parameters - self.response)

    def gap(self, parameters: Floats) -> float:
        """The loss above the least, as a share of `yardstick`: 0.02 is 2% too high."""
        return _half_square(self.factor @ (parameters - self.optimum)) / self.yardstick

    def slice(self, across: int, up: int, x: Floats, y: Floats) -> Floats:
        """The loss with parameter `across` at x, `up` at y, and the others at the optimum.

        x and y broadcast: pass a row and a column for a contour plot's grid.
        """
        dx, dy = x - self.optimum[across], y - self.optimum[up]
        # Two squares cannot go negative by cancellation, as the expanded quadratic can.
        plane = np.linalg.qr(self.factor[:, [across, up]], mode="r")
        return np.asarray(self.least_loss + sum((a * dx + b * dy) ** 2 for a, b in plane) / 2)

    def level_curves(self, across: int, up: int, losses: Floats, spans: Floats) -> Floats:
        """The ellipses on which `slice` has these losses, as (loss, x or y, point).

        In a level trough they have no ends, and are closed far outside a view `spans` in size.
        """
        _, steepness, axes = np.linalg.svd(self.factor[:, [across, up]] * spans, False)
        radii = np.sqrt(2 * np.maximum(losses - self.least_loss, 0))[:, None]
        lengths = radii / np.maximum(steepness, radii / _FAR + np.finfo(float).tiny)
        angles = np.linspace(0, 2 * np.pi, 121)
        ellipses = axes.T @ (lengths[:, :, None] * [np.cos(angles), np.sin(angles)])
        return np.asarray(self.optimum[[across, up], None] + spans[:, None] * ellipses)


def _half_square(vector: Floats) -> float:
    return float(vector @ vector) / 2
