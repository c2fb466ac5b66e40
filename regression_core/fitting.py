"""Fitting one model on the training rows."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regression_core.arrays import Floats, Indices
from regression_core.candidates import solve
from regression_core.design.design import Design, design_of
from regression_core.design.features import UNSEEN, factorise, level_name
from regression_core.design.learning import median
from regression_core.design.problem import Problem
from regression_core.design.sample import Sample
from regression_core.metrics import Scores, score
from regression_core.model import Model, Uncertainty, in_own_units
from regression_core.notes import Note, Progress, counted, ignore_progress, listed, part_of
from regression_core.own_units import dependencies, raw_coefficients, raw_map
from regression_core.selection import sweep
from regression_core.solvers import refined
from regression_core.spec import ModelSpec

# Extended precision is slow, so only problems of up to this many cells get the last digits back.
_REFINED_CELLS = 100_000


@dataclass(frozen=True, eq=False)
class Fit:
    """A model beside the rows that it learned from. What needs a pass over them is done on demand.

    `spec` is the request with its tuned setting filled in. `coefficients` are as in `Model`.
    """

    design: Design
    sample: Sample
    spec: ModelSpec
    weights: Floats
    coefficients: Floats
    smearing: float | None
    uncertainty: Uncertainty | None
    notes: tuple[Note, ...]

    @property
    def nbytes(self) -> int:
        return self.sample.nbytes + 8 * len(self.design.rows)

    @property
    def problem(self) -> Problem:
        return self.design.problem

    @property
    def labels(self) -> list[str]:
        """The name of each coefficient. The first is the intercept's."""
        return [term.label for term in self.design.encoding.terms]

    @property
    def term_count(self) -> int:
        """The terms in use, not counting the intercept."""
        return int(np.count_nonzero(self.weights[1:]))

    @property
    def has_filled_numbers(self) -> bool:
        return bool(self.design.incomplete[self.design.rows].any())

    @cached_property
    def model(self) -> Model:
        """The part that outlives the rows. New rows may have blanks anywhere: find every median."""
        design = self.design
        encoding = design.encoding.with_numbers(
            replace(number, fill=median(values[design.rows])) if number.fill is None else number
            for number, values in zip(design.encoding.numbers, design.inputs.numbers, strict=True)
        )
        return replace(self.model_without_medians, encoding=encoding)

    @property
    def model_without_medians(self) -> Model:
        """At no cost, a model for rows that have no blank where the problem's rows have none."""
        return Model(
            self.problem.target_name,
            self.spec,
            self.design.encoding,
            self.weights,
            self.coefficients,
            self.smearing,
            self.uncertainty,
        )

    def predict(self, rows: Indices) -> Floats:
        """Predictions in the target's own units for rows of the problem, by position."""
        fitted = self.design.encoding.evaluate(self.design.inputs, rows, self.weights)
        return in_own_units(fitted, self.smearing)

    @cached_property
    def train_predictions(self) -> Floats:
        """For `design.rows`: the training rows that are not excluded."""
        return self.predict(self.design.rows)

    @cached_property
    def train(self) -> Scores:
        return score(self.problem.target[self.design.rows], self.train_predictions)

    @cached_property
    def test(self) -> Scores | None:
        rows = self.problem.rows.test
        return score(self.problem.target[rows], self.predict(rows)) if len(rows) else None


def fit(problem: Problem, spec: ModelSpec, progress: Progress = ignore_progress) -> Fit:
    """Fit on the training rows, first choosing by cross-validation whatever `spec` leaves open."""
    return problem.memo.get((fit, spec), lambda: _fit(problem, spec, progress))


def smearing_factor(design: Design, sample: Sample, weights: Floats) -> float | None:
    """exp(fitted log) is a median; Duan's mean of exp(residual) scales it up to a mean."""
    if not design.form.log_target:
        return None
    rows = design.training_rows(sample.blocks)
    residuals = design.target[rows] - sample.encoding.evaluate(design.inputs, rows, weights)
    return float(np.exp(residuals).mean())


def _fit(problem: Problem, spec: ModelSpec, progress: Progress) -> Fit:
    notes: list[Note] = []
    if spec.is_tuned:
        tried = sweep(problem, spec, progress)
        spec, progress = tried.candidate(tried.best), ignore_progress
        notes += tried.notes
    design = design_of(problem, spec.form, part_of(progress, 0, 2))
    sample = design.sample()
    found = solve(design, sample, spec, part_of(progress, 1, 2))
    weights, uncertainty = found.weights[:, 0], None
    notes += [*found.notes, *_notes_on_rows(design)]
    if spec.method == "ols":
        notes += dependencies(sample, spec.minimum_norm)
    if spec.method == "ols" and not (spec.minimum_norm and len(sample.independent.dropped)):
        precise = _refine(design, sample, weights)
        coefficients = raw_coefficients(raw_map(sample) @ precise)
        coefficients[sample.independent.dropped] = np.nan
        weights, uncertainty = precise.astype(np.float64), _uncertainty(design, weights)
    else:
        coefficients = raw_coefficients(design.encoding.to_powers() @ weights)
    smearing = smearing_factor(design, sample, weights)
    unique_notes = tuple(dict.fromkeys(notes))
    return Fit(design, sample, spec, weights, coefficients, smearing, uncertainty, unique_notes)


def _refine(design: Design, sample: Sample, weights: Floats) -> Floats:
    independent = sample.independent
    # Refinement works through RᵀR, so it helps only while that is invertible in floats.
    stable = np.abs(independent.inverse).max(initial=0) * math.sqrt(len(design.rows)) < 1e6
    if len(design.rows) * len(weights) > _REFINED_CELLS or not stable:
        return weights
    matrix = design.matrix(design.encoding, design.rows, np.longdouble)
    precise = weights.astype(matrix.dtype)
    kept = independent.kept
    precise[kept] = refined(independent, weights[kept], matrix[:, kept], matrix[:, -1])
    return precise


def _uncertainty(design: Design, weights: Floats) -> Uncertainty | None:
    """The noise is measured on complete rows: a filled-in number's miss is not noise."""
    independent, complete = design.sample().independent, design.complete_rows()
    spare, error = complete.rows - len(independent.kept), independent.squared_error
    if spare <= 0:
        return None
    if complete.rows < len(design.rows):
        error = float(complete.squared_errors(weights[:, None])[0])
    # Each number's terms, about their mean.
    parts = np.zeros((len(complete.r) - 1, len(design.encoding.numbers)))
    for column, term in enumerate(design.encoding.terms):
        for number, _ in term.powers:
            parts[:, number] += complete.r[1:, column] * weights[column]
    spreads = np.linalg.norm(parts, axis=0) / math.sqrt(complete.rows)
    return Uncertainty(
        independent.kept, independent.inverse, math.sqrt(error / spare), spare, spreads
    )


def _notes_on_rows(design: Design) -> list[Note]:
    notes, encoding, test = [], design.encoding, design.problem.rows.test
    if count := np.count_nonzero(design.incomplete[design.problem.rows.block >= -1]):
        names = listed(f"“{n.name}”" for n in encoding.numbers if n.fill is not None)
        text = f"Blanks in {names} take the training median ({counted(int(count), 'row')})."
        notes.append(Note("filled", text))
    unseen = []
    for category, codes in zip(encoding.categories, design.inputs.codes, strict=True):
        if len(rows := test[codes[test] == UNSEEN]):
            found, levels = factorise(design.problem.frame[category.name].iloc[rows])
            unseen += [f"{category.name}[{level_name(levels[code])}]" for code in np.unique(found)]
    if unseen:
        text = f"Seen only in the test rows, and so predicted as the baseline: {listed(unseen)}."
        notes.append(Note("unseen_level", text))
    return notes
