"""Reading a path of penalties: what is left at each, who came first, and alpha in other terms."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from regression_core.arrays import Floats, Indices
from regression_core.design.design import Design
from regression_core.selection import Sweep
from regression_core.solvers import elastic_net_path, penalty_grid, ridge_degrees_of_freedom
from regression_core.spec import ModelSpec

_FINEST_GRID, _COARSEST_GRID = 4_000, 100
_QUICK_SOLVING = 2e8


@dataclass(frozen=True)
class Penalty:
    """The weights in  MSE / 2 + l1 |b|₁ + l2 |b|² / 2,  which every convention comes down to."""

    l1: float
    l2: float

    @classmethod
    def of(cls, spec: ModelSpec, alpha: float, rows: int) -> Self:
        per_row = alpha / rows if spec.method == "ridge" else alpha
        return cls(per_row * spec.l1_share, per_row * (1 - spec.l1_share))

    def in_textbook(self) -> tuple[float, float]:
        """The weights in  MSE + first |b|₁ + second |b|²."""
        return 2 * self.l1, self.l2

    def in_glmnet(self, design: Design) -> tuple[float, float]:
        """glmnet's `lambda` and `alpha`, which is its mix.

        glmnet divides both the target and lambda by the target's standard deviation. That leaves
        the L1 part as it is, but weakens the L2 part by that factor.
        """
        strength = self.l1 + self.l2 * math.sqrt(design.target_variance)
        return strength, self.l1 / strength if strength else 1.0


def freedom(tried: Sweep) -> Floats:
    """At each alpha, the count of non-zero terms; with no L1 part, the degrees of freedom."""
    if tried.spec.l1_share:
        return np.asarray(np.count_nonzero(tried.coefficients, axis=0), dtype=np.float64)
    standard = tried.design.sample().standardised
    l2 = np.array([Penalty.of(tried.spec, alpha, standard.rows).l2 for alpha in tried.values])
    return ridge_degrees_of_freedom(standard.columns, l2 * standard.rows)


def entries(tried: Sweep) -> tuple[Indices, Floats]:
    """The terms in the order in which they first leave zero, and the alpha at which each does.

    Several can enter between two candidates, so the path is followed again in finer steps.
    """

    def follow() -> tuple[Indices, Floats]:
        standard, share = tried.design.sample().standardised, tried.spec.l1_share
        problem = standard.columns, standard.target, standard.rows
        # With an L2 part, each step has to factorise afresh.
        steps = _QUICK_SOLVING / standard.columns.shape[1] ** (2 if share == 1 else 3)
        grid = penalty_grid(*problem, share)
        weakest = tried.values[tried.values > 0].min(initial=grid[-1])
        alphas = np.geomspace(grid[0], weakest, int(np.clip(steps, _COARSEST_GRID, _FINEST_GRID)))
        sizes = np.abs(elastic_net_path(*problem, alphas, share).coefficients)
        entered = np.flatnonzero(sizes.any(axis=1))
        first = np.argmax(sizes[entered] > 0, axis=1)
        order = np.lexsort([-sizes[entered, first], first])
        return entered[order], alphas[first[order]]

    return tried.design.problem.memo.get((entries, tried.spec), follow)
