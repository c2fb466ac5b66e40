"""Solving one set of training rows for every setting that a request leaves open.

This is the one place that knows which solver serves which method. The final fit, each fold and
each point of a sweep all come through here.
"""

from dataclasses import dataclass, replace

import numpy as np

from regression_core.arrays import Floats
from regression_core.descending import DescentSpace
from regression_core.design.design import Design, design_of
from regression_core.design.problem import Problem
from regression_core.design.sample import Sample
from regression_core.notes import Note, Progress, ignore_progress
from regression_core.solvers import (
    Path,
    elastic_net_path,
    leading_solutions,
    penalty_grid,
    ridge_path,
    smallest_solution,
)
from regression_core.spec import ModelSpec

_NOT_OPTIMAL = "The solver did not converge at every penalty; those results are approximate."


@dataclass(frozen=True, eq=False)
class Solutions:
    """One column for each candidate: of basis weights, and of what a penalty saw, if any did."""

    weights: Floats
    notes: tuple[Note, ...] = ()
    penalised: Floats | None = None


def spell_out(
    problem: Problem, spec: ModelSpec, progress: Progress = ignore_progress
) -> tuple[Design, ModelSpec]:
    """A request's design, and the request with its candidates listed from simple to complex."""
    if spec.degrees:
        degrees = tuple(sorted(set(spec.degrees)))
        spec = replace(spec.at_degree(degrees[-1]), degrees=degrees)
    design = design_of(problem, spec.form, progress)
    if spec.is_penalised:
        alphas = spec.alphas or _default_alphas(design.sample(), spec)
        spec = replace(spec, alphas=tuple(sorted(set(alphas), reverse=True)))
    return design, spec


def candidate(spec: ModelSpec, index: int) -> ModelSpec:
    """One of a spelled-out request's candidates, with nothing left open."""
    if spec.degrees:
        return spec.at_degree(spec.degrees[index])
    return spec.at_alpha(spec.alphas[index]) if spec.is_penalised else spec


def solve(
    design: Design, sample: Sample, spec: ModelSpec, progress: Progress = ignore_progress
) -> Solutions:
    found = _solve(design, sample, spec, progress)
    return replace(found, weights=sample.with_absent_levels(found.weights))


def _solve(design: Design, sample: Sample, spec: ModelSpec, progress: Progress) -> Solutions:
    if spec.method == "descent":
        space = DescentSpace.of(design, sample, spec.descent.standardize)
        run = space.descend(spec.descent, record=False, progress=progress)
        return Solutions(space.weights(run)[:, None], (run.verdict,))
    if spec.is_penalised:
        return _penalised(sample, spec)
    return Solutions(_least_squares(sample, spec))


def _default_alphas(sample: Sample, spec: ModelSpec) -> tuple[float, ...]:
    standard = sample.standardised
    grid = penalty_grid(standard.columns, standard.target, standard.rows, spec.l1_share)
    # Ridge penalises the sum of squared errors, and the elastic net their mean.
    return tuple((grid * (standard.rows if spec.method == "ridge" else 1)).tolist())


def _least_squares(sample: Sample, spec: ModelSpec) -> Floats:
    independent, term_degrees = sample.independent, sample.encoding.term_degrees
    degrees = np.array(spec.degrees or [term_degrees.max()])
    counts = np.searchsorted(term_degrees[independent.kept], degrees, side="right")
    weights = np.zeros((len(term_degrees), len(degrees)))
    weights[independent.kept] = leading_solutions(independent, counts)
    if spec.minimum_norm and len(independent.dropped):
        null_space = independent.null_space(len(term_degrees))
        sizes = sample.standardised_coefficients(np.eye(len(term_degrees)))
        for column, degree in zip(weights.T, degrees, strict=True):
            free = null_space[:, term_degrees[independent.dropped] <= degree]
            smallest = smallest_solution(column, free, sizes)
            before, after = sample.triangle.squared_errors(np.column_stack([column, smallest]))
            # A direction that is only nearly free must not be followed so far that the fit suffers.
            if after <= before + 1e-13 * sample.triangle.total_squares:
                column[:] = smallest
    return weights


def _penalised(sample: Sample, spec: ModelSpec) -> Solutions:
    standard, alphas = sample.standardised, np.array(spec.alphas, dtype=np.float64)

    def path(columns: Floats) -> Path:
        if spec.method == "ridge":
            return ridge_path(columns, standard.target, alphas)
        return elastic_net_path(columns, standard.target, standard.rows, alphas, spec.l1_share)

    if spec.degrees:
        coefficients = np.zeros((standard.columns.shape[1], len(spec.degrees)))
        converged = np.ones(len(spec.degrees), dtype=bool)
        for index, degree in enumerate(spec.degrees):
            used = sample.encoding.term_degrees[1:] <= degree
            found = path(standard.columns[:, used])
            coefficients[used, index] = found.coefficients[:, 0]
            converged[index] = found.converged[0]
    else:
        coefficients, converged = path(standard.columns)
    notes = () if converged.all() else (Note("not_converged", _NOT_OPTIMAL),)
    return Solutions(standard.weights(coefficients), notes, coefficients)
