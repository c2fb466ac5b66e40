from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.polynomial.chebyshev import chebvander

from regression_core import ModelSpec, Split, sweep
from regression_core.design.terms import numeric_term_count
from regression_core.examples import load_example
from regression_core.exploring.bias_variance import split_error
from regression_core.exploring.complexity import highest_degree, most_telling
from regression_core.exploring.refitting import learning_curve, resampled_weights
from tests.problems import dataset, messy_frame, problem_of


def degrees_of(frame, highest, **options):
    problem = problem_of(frame, **options)
    return sweep(problem, ModelSpec(problem.form, degrees=tuple(range(highest + 1))))


@pytest.mark.parametrize(("key", "rows"), [("sine", 40), ("fan", 300)])
def test_bias_and_variance_match_their_closed_forms(key, rows):
    example, new = load_example(key, rows), load_example(key, 500, seed=1).table.frame
    frame = example.table.frame
    parts = split_error(degrees_of(frame, 6), example.truth, example.noise_sd, new)
    for degree in range(7):
        at_new, at_train = (chebvander(f.x / frame.x.max(), degree) for f in (new, frame))
        smoother = at_new @ np.linalg.pinv(at_train)
        bias = smoother @ example.truth(frame) - example.truth(new)
        assert parts.squared_bias[degree] == pytest.approx(np.mean(bias**2), abs=1e-12)
        variance = np.mean(smoother**2 @ example.noise_sd(frame) ** 2)
        # 100 draws estimate a variance with a standard error of up to 14%.
        assert parts.variance[degree] == pytest.approx(variance, rel=0.35)
    assert parts.noise == pytest.approx(np.mean(example.noise_sd(new) ** 2))


@pytest.mark.parametrize("rows", [150, 5_000])
def test_resampled_slopes_vary_as_much_as_their_standard_error_says(rows):
    frame = load_example("fan", rows).table.frame
    expected = sm.OLS(frame.y, sm.add_constant(frame.x)).fit(cov_type="HC0")
    refits = [
        resampled_weights(degrees_of(frame, 1, split=Split("none", seed=seed))) for seed in range(8)
    ]
    slopes = np.ravel([weights[1, 1] for weights in refits]) / (np.ptp(frame.x) / 2)
    assert slopes.std() == pytest.approx(expected.bse.x, rel=0.2)
    assert slopes.mean() == pytest.approx(expected.params.x, abs=0.3 * expected.bse.x)


def test_the_learning_curve_follows_theory():
    """With normal features, n rows and p slopes give known expected errors."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(3_000, 9)), columns=[*"abcdefgh", "y"])
    curve = learning_curve(degrees_of(frame, 1, split=Split("none", folds=30)))
    n, p = curve.sizes[2:], 8
    assert curve.train_errors[2:, 1] == pytest.approx(1 - (p + 1) / n, rel=0.12)
    assert curve.errors[2:, 1] == pytest.approx((1 + 1 / n) * (n - 2) / (n - p - 2), rel=0.12)


@pytest.mark.parametrize(("method", "alphas"), [("ols", ()), ("ridge", (2.0,)), ("lasso", (0.05,))])
def test_the_learning_curve_ends_at_the_cross_validated_error(method, alphas):
    problem = problem_of(messy_frame(0, rows=123))
    tried = sweep(problem, ModelSpec(problem.form, method, alphas, degrees=(0, 1, 2, 3)))
    assert learning_curve(tried).errors[-1] == pytest.approx(tried.errors)


def test_the_first_feature_is_chosen_without_the_test_rows():
    rng = np.random.default_rng(0)
    train, test = (pd.DataFrame(rng.normal(size=(n, 2)), columns=["a", "b"]) for n in (40, 400))
    problem = problem_of(train.assign(y=train.b + 0.3 * train.a), test=test.assign(y=9 * test.a))
    assert most_telling(problem, problem.form) == "b"


def test_ames_opens_on_living_area_and_stops_before_the_term_limit():
    problem = problem_of(dataset("ames"), "SalePrice")
    assert most_telling(problem, problem.form) == "Gr Liv Area"
    assert highest_degree(problem, replace(problem.form, features=("Gr Liv Area",))) == 20
    assert highest_degree(problem, replace(problem.form, interactions=True)) == 2


@pytest.mark.parametrize("numbers", [2, 7, 61, 62])
def test_the_highest_degree_keeps_to_the_term_limit(numbers):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(40, numbers + 1))).add_prefix("x")
    problem = problem_of(frame, "x0")
    degree = highest_degree(problem, replace(problem.form, interactions=True))
    assert (degree == 1) == (numbers == 62)
    assert numeric_term_count(numbers, degree, degree > 1) <= 2_000
