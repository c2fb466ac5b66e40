"""Digits that survive hard problems."""

import json
from dataclasses import replace

import mpmath
import numpy as np
import pandas as pd
import pytest

from regression_core import ModelSpec, evidence, fit, standard_errors, sweep
from regression_core.own_units import equation
from tests.problems import dataset, messy_frame, problem_of
from tests.shared_data import shared

NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NIST += [f"Wampler{number}" for number in range(1, 6)]
# Where long double is no longer than double, refinement gains nothing.
DIGITS = 11 if np.finfo(np.longdouble).eps < 1e-18 else 7


@pytest.mark.parametrize("name", NIST)
def test_nist(name):
    known = json.loads(shared("nist/certified.json").read_text())["sets"][name]
    problem = problem_of(pd.read_csv(shared(f"nist/{name}.csv")))
    form = replace(problem.form, degree=known.get("degree", 1), intercept=known["intercept"])
    result, first = fit(problem, ModelSpec(form)), int(not known["intercept"])
    certified = np.array(known["coefficients"], dtype=float)
    np.testing.assert_allclose(result.coefficients[first:], certified, rtol=10.0**-DIGITS)
    errors, shown = np.array(known["std_errors"], dtype=float), evidence(problem, form)
    if errors.any():
        np.testing.assert_allclose(standard_errors(result)[first:], errors, rtol=1e-7)
        np.testing.assert_allclose(shown.terms.std_error, errors, rtol=1e-7)
        assert shown.f == pytest.approx(float(known["f_statistic"]), rel=1e-7)
    else:
        assert shown.terms.p.isna().all()


@pytest.mark.parametrize(("start", "width"), [(1990, 30), (1.7e9, 1e5), (1e-9, 1e-9)])
@pytest.mark.parametrize("rows", [12, 200])
def test_training_error_never_rises_with_degree(start, width, rows):
    rng = np.random.default_rng(rows)
    along = rng.random(rows) ** 2
    frame = pd.DataFrame({"x": start + width * along, "y": np.sin(7 * along) + rng.random(rows)})
    problem = problem_of(frame)
    spec = ModelSpec(problem.form, degrees=tuple(range(21)), minimum_norm=True)
    tried = sweep(problem, spec)
    assert np.diff(tried.train_errors).max() < 1e-11
    refitted = [fit(problem, tried.candidate(degree)).train.mse for degree in range(21)]
    np.testing.assert_allclose(refitted, tried.train_errors, atol=1e-9)


@pytest.mark.parametrize("degree", [15, 20])
def test_a_high_degree_on_years_matches_a_fit_with_200_digits(degree):
    years = np.arange(1990.0, 2021)
    target = np.sin(years / 3) + np.random.default_rng(0).random(31)
    problem = problem_of(pd.DataFrame({"year": years, "y": target}))
    ours = fit(problem, ModelSpec(problem.form).at_degree(degree))
    with mpmath.workdps(200):
        powers = mpmath.matrix([[int(year) ** k for k in range(degree + 1)] for year in years])
        exact = mpmath.qr_solve(powers, mpmath.matrix(target.tolist()))[0]
        fitted = [float(value) for value in powers * exact]
    np.testing.assert_allclose(ours.train_predictions, fitted, atol=1e-12)
    np.testing.assert_allclose(ours.coefficients, [float(value) for value in exact], rtol=1e-10)


def test_degree_ten_on_skewed_areas_matches_a_chebyshev_fit():
    ames = dataset("ames")
    problem = problem_of(ames, "SalePrice", features=("Gr Liv Area",))
    ours = fit(problem, ModelSpec(problem.form).at_degree(10)).train_predictions
    theirs = np.polynomial.Chebyshev.fit(ames["Gr Liv Area"], ames.SalePrice, 10)
    np.testing.assert_allclose(ours, theirs(ames["Gr Liv Area"]), rtol=1e-9)


@pytest.mark.parametrize("method", ["ols", "ridge", "lasso", "elasticnet"])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("factor", [1e9, 1e-9])
def test_rescaling_a_column_changes_no_prediction(method, intercept, factor):
    frame, predictions = messy_frame(0), []
    for data in (frame, frame.assign(a=frame.a * factor)):
        problem = problem_of(data)
        spec = ModelSpec(replace(problem.form, degree=2, intercept=intercept), method)
        predictions.append(fit(problem, spec).train_predictions)
    np.testing.assert_allclose(*predictions, rtol=1e-7)


@pytest.mark.parametrize(("degree", "is_scaled"), [(1, False), (2, False), (6, True), (15, True)])
def test_the_printed_equation_reproduces_the_curve(degree, is_scaled):
    years = np.arange(1990.0, 2021)
    target = np.sin(years / 4) + np.random.default_rng(0).random(31)
    problem = problem_of(pd.DataFrame({"year": years, "y": target}))
    result = fit(problem, ModelSpec(problem.form).at_degree(degree))
    shown = equation(result.model, target.std())
    assert (shown.scalings is not None) == is_scaled
    centre, scale = shown.scalings[0] if is_scaled else (0, 1)
    printed = [float(f"{value:.{shown.digits}g}") for value in shown.coefficients]
    by_hand = np.polynomial.polynomial.polyval((years - centre) / scale, printed)
    np.testing.assert_allclose(by_hand, result.train_predictions, atol=2e-3 * target.std())
