"""Choosing a penalty or a degree by cross-validation. Test rows play no part."""

import math
from dataclasses import dataclass

import numpy as np

from regression_core.arrays import Floats, Mask
from regression_core.candidates import Solutions, candidate, solve, spell_out
from regression_core.cores import side_by_side
from regression_core.design.design import Design
from regression_core.design.problem import Problem
from regression_core.notes import Note, Progress, ignore_progress, part_of
from regression_core.spec import ModelSpec
from regression_core.splits import Fold


@dataclass(frozen=True, eq=False)
class Sweep:
    """Every candidate of a request, from simple to complex, on all training rows and on each fold.

    Errors are mean squared errors on the scale that is fitted, so in logs for a log target.
    `weights` has one column for each candidate, in the basis of `design.encoding`.
    """

    design: Design
    spec: ModelSpec
    weights: Floats
    penalised: Floats | None
    """The coefficients as a penalty saw them, with their exact zeros."""
    train_errors: Floats
    fold_errors: Floats
    """One row for each fold."""
    survival: Floats
    """The share of the folds in which a penalty left each coefficient non-zero."""
    notes: tuple[Note, ...]

    @property
    def nbytes(self) -> int:
        return 3 * self.weights.nbytes + self.fold_errors.nbytes

    @property
    def values(self) -> Floats:
        """The candidates' degrees or alphas."""
        return np.array(self.spec.degrees or self.spec.alphas, dtype=np.float64)

    @property
    def errors(self) -> Floats:
        return np.asarray(self.fold_errors.mean(axis=0))

    @property
    def standard_errors(self) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            spread = self.fold_errors.std(axis=0, ddof=min(1, len(self.fold_errors) - 1))
        return np.asarray(spread / math.sqrt(len(self.fold_errors)))

    @property
    def best(self) -> int:
        return best_of(self.errors, self.design)

    @property
    def near_best(self) -> Mask:
        """The candidates within one standard error of the best, or within rounding of it."""
        ceiling = self.errors[self.best] + self.standard_errors[self.best]
        return np.asarray(self.errors <= ceiling + _rounding(self.design))

    @property
    def simplest(self) -> int:
        """The simplest candidate within one standard error of the best."""
        return int(np.argmax(self.near_best))

    @property
    def coefficients(self) -> Floats:
        """Standardised: one row for each term but the intercept, one column for each candidate."""
        if self.penalised is not None:
            return self.penalised
        return self.design.sample().standardised_coefficients(self.weights)

    def candidate(self, index: int) -> ModelSpec:
        return candidate(self.spec, index)

    def test_errors(self) -> Floats | None:
        """For showing, on request, once the choice is made. None without test rows."""
        rows = self.design.problem.rows.test
        if not len(rows):
            return None
        return self.design.reduce(self.design.encoding, rows).squared_errors(self.weights) / len(
            rows
        )


def sweep(problem: Problem, spec: ModelSpec, progress: Progress = ignore_progress) -> Sweep:
    """Score each of a request's degrees or penalties on the folds of the training rows."""
    return problem.memo.get((sweep, spec), lambda: _sweep(problem, spec, progress))


def best_of(errors: Floats, design: Design) -> int:
    """The candidate with the least error; of those that differ only by rounding, the simplest."""
    return int(np.argmax(errors <= errors.min() * (1 + 1e-12) + _rounding(design)))


def _rounding(design: Design) -> float:
    return 1e-20 * design.target_variance


def _sweep(problem: Problem, request: ModelSpec, progress: Progress) -> Sweep:
    design, spec = spell_out(problem, request, part_of(progress, 0, 2))
    whole = design.sample()
    folds = design.folds()

    def solve_on(fold: Fold | None) -> tuple[Solutions, Floats | None]:
        sample = design.sample(fold.train) if fold else whole
        found = solve(design, sample, spec)
        return found, design.held_out_errors(fold, sample, found.weights) if fold else None

    results = side_by_side(solve_on, [None, *folds], design.fold_size, part_of(progress, 1, 2))
    solutions, _ = next(results)
    fold_errors, survivors, notes = [], np.zeros_like(solutions.weights[1:]), list(solutions.notes)
    for found, errors in results:
        fold_errors.append(errors)
        survivors += True if found.penalised is None else found.penalised != 0
        notes += found.notes
    return Sweep(
        design=design,
        spec=spec,
        weights=solutions.weights,
        penalised=solutions.penalised,
        train_errors=whole.triangle.squared_errors(solutions.weights) / whole.triangle.rows,
        fold_errors=np.array(fold_errors),
        survival=survivors / len(folds),
        notes=tuple(dict.fromkeys(notes)),
    )
