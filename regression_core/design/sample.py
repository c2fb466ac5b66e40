"""Some training rows as the solvers see them: a triangle, and the scales it implies."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regression_core.arrays import Floats
from regression_core.design.encoding import Encoding, Scaling
from regression_core.linalg import Independent, Triangle, independent_columns
from regression_core.linalg.rank import TOLERANCE
from regression_core.splits import Blocks


@dataclass(frozen=True, eq=False)
class Standardised:
    """The terms as a penalty sees them: powers of the scaled numbers, each with variance 1.

    `columns` and `target` have the same sums of products as the rows themselves, centred if there
    is an intercept. A term that is constant in these rows has spread 0 and a column of zeros.
    """

    columns: Floats
    target: Floats
    rows: int
    intercept: float
    means: Floats
    spreads: Floats
    powers: Floats | None
    """From the basis to the terms before standardising. None where the two are the same."""

    def weights(self, coefficients: Floats) -> Floats:
        """Basis weights, for each column of standardised `coefficients`."""
        return self._to_basis(np.full(coefficients.shape[1], self.intercept), coefficients)

    @property
    def transform(self) -> Floats:
        """The basis times this gives [ones, standardised terms] for any row."""
        identity = np.eye(len(self.spreads) + 1)
        return self._to_basis(identity[0], identity[1:])

    def _to_basis(self, intercepts: Floats, coefficients: Floats) -> Floats:
        slopes = coefficients * _inverse(self.spreads)[:, None]
        weights = np.vstack([intercepts - self.means @ slopes, slopes])
        return weights if self.powers is None else self.powers @ weights


@dataclass(frozen=True, eq=False)
class Sample:
    """`triangle` reduces [basis, target] of `blocks`. `scalings` come from those rows alone."""

    encoding: Encoding
    scalings: list[Scaling]
    triangle: Triangle
    blocks: Blocks

    @classmethod
    def of(
        cls, encoding: Encoding, scalings: list[Scaling], triangle: Triangle, blocks: Blocks
    ) -> "Sample":
        """Where these rows lack a category's baseline, their own first level takes its place."""
        counts = np.einsum("ij,ij->j", triangle.r, triangle.r)
        new_baselines = []
        for columns in encoding.level_columns:
            others = columns[1:-1]
            if columns[0] == 0 and counts[others].sum() > triangle.rows - 0.5:
                new_baselines.append(others[np.argmax(counts[others] > 0.5)])
        if new_baselines:
            triangle = Triangle(triangle.r.copy(), triangle.rows)
            triangle.r[:, new_baselines] = 0
        return cls(encoding, scalings, triangle, blocks)

    @property
    def nbytes(self) -> int:
        """About what this holds once both views of it have been asked for."""
        return 4 * self.triangle.r.nbytes + 8 * len(self.encoding.terms) ** 2

    def with_absent_levels(self, weights: Floats) -> Floats:
        """A level that these rows lack counts as their baseline, also where that has a weight."""
        if self.encoding.categories and not self.encoding.intercept:
            levels = self.encoding.level_columns[0][:-1]
            present = self.triangle.r[:, levels].any(axis=0)
            weights[levels[~present]] = weights[levels[present][0]]
        return weights

    def standardised_coefficients(self, weights: Floats) -> Floats:
        """What a penalty would see of each column of basis `weights`. The intercept is left out."""
        if not self.encoding.is_linear:
            weights = self.encoding.to_powers(self.scalings).astype(np.float64) @ weights
        return weights[1:] * self.standardised.spreads[:, None]

    @cached_property
    def independent(self) -> Independent:
        """The terms that least squares can estimate. Lower degrees come first, and are kept."""
        by_degree = np.argsort(self.encoding.term_degrees, kind="stable")
        return independent_columns(self.triangle, by_degree[not self.encoding.intercept :])

    @cached_property
    def standardised(self) -> Standardised:
        encoding, r, rows = self.encoding, self.triangle.r, self.triangle.rows
        if encoding.is_linear:
            powers, columns = None, r[:, :-1]
        else:
            powers = encoding.from_powers(self.scalings).astype(np.float64)
            columns = r[:, :-1] @ powers
        # The first column is the ones, so the first row holds the means and the rest the spread.
        means = columns[0, 1:] / r[0, 0]
        spreads = np.linalg.norm(columns[1:, 1:], axis=0) / math.sqrt(rows)
        varies = spreads > TOLERANCE * np.maximum(np.abs(means), 1 / math.sqrt(rows))
        if encoding.intercept:
            spreads, first, intercept = spreads * varies, 1, float(r[0, -1] / r[0, 0])
        else:
            # Nothing else can play the part of a constant column, so it stays, unscaled.
            spreads = np.where(varies, spreads, np.abs(means) > TOLERANCE)
            means, first, intercept = np.zeros_like(means), 0, 0.0
        standard = columns[first:, 1:] * _inverse(spreads)
        return Standardised(standard, r[first:, -1], rows, intercept, means, spreads, powers)


def _inverse(spreads: Floats) -> Floats:
    return np.asarray(np.divide(1, spreads, out=np.zeros_like(spreads), where=spreads > 0))
