"""Models side by side on the same folds. Test rows play no part in the ranking."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from regression_core.arrays import Floats
from regression_core.descent import DescentSettings
from regression_core.design.learning import learn_encoding
from regression_core.design.problem import Problem
from regression_core.fitting import Fit, fit
from regression_core.metrics import Scores
from regression_core.naming import distinct, model_name
from regression_core.notes import InputError, Progress, ignore_progress, part_of
from regression_core.spec import BASELINE, PENALISED, Form, ModelSpec
from regression_core.validation import CrossValidation, cross_validate

_MOST_USUAL_DEGREE, _MOST_USUAL_POWERS = 6, 30
BASELINE_NAME = model_name(BASELINE)


@dataclass(frozen=True, eq=False)
class Result:
    """One request on one problem. `chosen` is the request with its tuned setting filled in.

    `coefficients` has a row for each term, and the columns `estimate` and `standardised`.
    """

    spec: ModelSpec
    chosen: ModelSpec
    validation: CrossValidation
    train: Scores
    terms: int
    coefficients: pd.DataFrame

    @property
    def rmse(self) -> float:
        return self.validation.pooled.rmse

    @property
    def fold_errors(self) -> Floats:
        return np.array([fold.mse for fold in self.validation.folds])

    @property
    def spread(self) -> float:
        """The standard error of `rmse`, from how the folds differ."""
        return _standard_error(self.fold_errors) / (2 * self.rmse) if self.rmse else 0.0


@dataclass(frozen=True, eq=False)
class Standing:
    """`behind` is each fold's RMSE less the best model's."""

    name: str
    result: Result
    behind: Floats
    is_within_noise: bool


@dataclass(frozen=True, eq=False)
class Comparison:
    """`standings` begin with the best. `out_of_date` says why each other model has no score."""

    standings: tuple[Standing, ...]
    out_of_date: dict[str, str]

    def __getitem__(self, name: str) -> Standing:
        return {standing.name: standing for standing in self.standings}[name]

    @property
    def best(self) -> Standing:
        return self.standings[0]

    @property
    def recommended(self) -> Standing:
        """The simplest model that is as good as the best: fewest terms, then fewest choices."""

        def complexity(standing: Standing) -> tuple[int, ...]:
            spec = standing.result.spec
            choices = spec.method == "descent", spec.is_tuned, spec.is_penalised
            return standing.result.terms, spec != BASELINE, *choices

        return min((s for s in self.standings if s.is_within_noise), key=complexity)


def compare(
    problem: Problem, models: Mapping[str, ModelSpec], progress: Progress = ignore_progress
) -> Comparison:
    """Rank the named models and the mean baseline by their cross-validated error."""
    results, out_of_date = {}, {}
    entrants = {BASELINE_NAME: BASELINE, **models}
    for index, (name, spec) in enumerate(entrants.items()):
        attempt = partial(_attempt, problem, spec, part_of(progress, index, len(entrants)))
        outcome = problem.memo.get((compare, spec), attempt)
        if isinstance(outcome, str):
            out_of_date[name] = outcome
        else:
            results[name] = outcome
    ranked = sorted(results, key=lambda name: results[name].rmse)
    best, rounding = results[ranked[0]], 1e-20 * results[BASELINE_NAME].train.mse
    standings = (_standing(name, results[name], best, rounding) for name in ranked)
    return Comparison(tuple(standings), out_of_date)


def usual_models(problem: Problem, form: Form | None = None) -> list[ModelSpec]:
    """Least squares, a polynomial where it fits, the three penalties, and stochastic descent."""
    line = ModelSpec(form or problem.form)
    descent = DescentSettings("sgd", seed=problem.preparation.split.seed)
    return [
        line,
        *_polynomial(problem, line),
        *(replace(line, method=method) for method in PENALISED),
        replace(line, method="descent", descent=descent),
    ]


def _polynomial(problem: Problem, line: ModelSpec) -> list[ModelSpec]:
    """Squares; or, where there are few numbers, the best of the first few degrees."""
    try:
        squared = learn_encoding(problem, line.at_degree(2).form, problem.rows.train)
        if squared.is_linear:
            return []
    except InputError:
        return []
    highest = min(_MOST_USUAL_DEGREE, _MOST_USUAL_POWERS // len(squared.numbers))
    return [
        replace(line, degrees=tuple(range(2, highest + 1))) if highest > 2 else line.at_degree(2)
    ]


def _attempt(problem: Problem, spec: ModelSpec, progress: Progress) -> Result | str:
    try:
        fitted = fit(problem, spec, part_of(progress, 0, 2))
        validation = cross_validate(problem, spec, part_of(progress, 1, 2))
    except InputError as error:
        if spec == BASELINE:
            raise
        return str(error)
    if not math.isfinite(validation.pooled.mse):
        return "Its predictions for held-out rows are too large to hold."
    terms = fitted.term_count
    return Result(spec, fitted.spec, validation, fitted.train, terms, _coefficients(fitted))


def _coefficients(fitted: Fit) -> pd.DataFrame:
    """Standardised on both sides, so that models of the target and of its log can be compared."""
    triangle = fitted.sample.triangle
    effects = fitted.sample.standardised_coefficients(fitted.weights[:, None])[:, 0]
    standardised = effects / (math.sqrt(triangle.total_squares / triangle.rows) or 1.0)
    columns = {"estimate": fitted.coefficients, "standardised": np.append(np.nan, standardised)}
    return pd.DataFrame(columns, index=distinct(fitted.labels))


def _standing(name: str, result: Result, best: Result, rounding: float) -> Standing:
    """A lead is within noise if it is less than two standard errors of the folds' gaps."""
    gaps = result.fold_errors - best.fold_errors
    # One disastrous fold makes the gaps noisy too, so the best model's own noise caps the excuse.
    noise = min(2 * _standard_error(gaps), _standard_error(best.fold_errors))
    lead = result.validation.pooled.mse - best.validation.pooled.mse
    behind = np.sqrt(result.fold_errors) - np.sqrt(best.fold_errors)
    return Standing(name, result, behind, lead <= noise + rounding + 1e-9 * best.rmse**2)


def _standard_error(values: Floats) -> float:
    """Of a mean over folds. They share training rows: hence Nadeau and Bengio's correction."""
    folds, size = len(values), float(np.abs(values).max())
    if folds < 2 or not size:
        return 0.0
    return size * float((values / size).std(ddof=1)) * math.sqrt(1 / folds + 1 / (folds - 1))
