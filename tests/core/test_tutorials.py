"""Worked examples whose answers are published."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx  # noqa: PT013

from regression_core import BASELINE, ModelSpec, Split, cross_validate, fit, sweep
from tests.problems import dataset, problem_of
from tests.shared_data import reference


def pizza(*features):
    return problem_of(
        dataset("pizza_train"), "price", test=dataset("pizza_test"), features=features
    )


def test_grades():
    problem = problem_of(dataset("grades"), "final")
    model = fit(problem, ModelSpec(problem.form)).model
    assert model.coefficients == approx([0, 0.3, 0.7], abs=1e-12)
    assert model.predict(pd.DataFrame({"coursework": [100], "exam": [80]})) == approx([86])


def test_pizza():
    known, problem = reference("tutorials")["pizza"], pizza("diameter")
    line = fit(problem, ModelSpec(problem.form))
    assert line.coefficients == approx([known["line"]["intercept"], known["line"]["slope"]])
    assert line.test.r2 == approx(known["line"]["test_r2"])
    twenty = pd.DataFrame({"diameter": [20]})
    assert line.model.predict(twenty) == approx([known["line"]["prediction_at_20"]])
    assert np.ravel(line.model.intervals(twenty).prediction) == approx([13.74, 29.24], abs=0.005)
    assert line.model.extrapolations(twenty)["diameter"].all()

    both = pizza("diameter", "toppings")
    assert fit(both, ModelSpec(both.form)).test.r2 == approx(known["with_toppings"]["test_r2"])


@pytest.mark.parametrize("degree", [2, 4])
def test_pizza_polynomials(degree):
    known, problem = reference("tutorials")["pizza"][f"degree_{degree}"], pizza("diameter")
    curve = fit(problem, ModelSpec(problem.form).at_degree(degree))
    assert curve.coefficients == approx(known["coefficients_ascending"], rel=1e-10)
    assert (curve.train.r2, curve.test.r2) == approx((known["train_r2"], known["test_r2"]))


@pytest.mark.parametrize("minimum_norm", [False, True])
def test_pizza_with_more_coefficients_than_points(minimum_norm):
    problem = pizza("diameter")
    curve = fit(problem, ModelSpec(problem.form, minimum_norm=minimum_norm).at_degree(5))
    assert curve.train.r2 == approx(1, abs=1e-12)
    assert [note.code for note in curve.notes] == ["not_unique"]
    assert np.isnan(curve.coefficients[-1]) != minimum_norm


def test_pizza_degree_sweep():
    problem = pizza("diameter")
    tried = sweep(problem, ModelSpec(problem.form, degrees=(1, 2, 3, 4)))
    train, test = problem.target[problem.rows.train], problem.target[problem.rows.test]
    assert 1 - tried.train_errors / train.var() == approx([0.910, 0.982, 0.995, 1], abs=5e-4)
    assert 1 - tried.test_errors() / test.var() == approx([0.662, 0.485, 0.480, 0.337], abs=5e-4)


def test_wine_unshuffled_folds():
    split = Split("none", folds=5, shuffle=False)
    problem = problem_of(dataset("winequality-red"), "quality", split)
    folds = cross_validate(problem, ModelSpec(problem.form)).folds
    assert [fold.r2 for fold in folds] == approx(
        reference("tutorials")["wine"]["cv5_unshuffled_r2"]
    )


def test_boston():
    known = reference("tutorials")["boston"]
    problem = problem_of(dataset("boston"), "MEDV", Split(test_size=0.2, seed=22, folds="loo"))
    assert set(problem.rows.test) == set(known["test_rows_0_based"])
    ridge = ModelSpec(problem.form, "ridge", alphas=(1,))
    tuned = fit(problem, replace(ridge, alphas=(1, 0.01, 0.05, 5)))
    assert tuned.spec.alpha == 5
    fits = {"ols": fit(problem, ModelSpec(problem.form)), "ridge_alpha_1": fit(problem, ridge)}
    for name, result in (fits | {"ridge_cv": tuned}).items():
        assert result.test.mse == approx(known[name]["test_mse_done_right"], rel=1e-10)
    assert fit(problem, BASELINE).test.r2 < 0


@pytest.mark.parametrize(("name", "target"), [("wine", "quality"), ("prostate", "lpsa")])
def test_lasso_agrees_with_glmnet(name, target):
    known = reference("lasso_glmnet")[name]
    frame = dataset("winequality-red") if name == "wine" else dataset(name).query("train == 'T'")
    problem = problem_of(frame, target, features=tuple(known["features"]))
    assert sweep(problem, ModelSpec(problem.form, "lasso")).values[0] == approx(known["lambda_max"])
    alphas = tuple(point["lambda"] for point in known["fits"])
    path = sweep(problem, ModelSpec(problem.form, "lasso", alphas))
    for ours, point in zip(path.coefficients.T, known["fits"], strict=True):
        assert ours == approx(list(point["standardized_coefficients"].values()), abs=1e-6)
        single = fit(problem, ModelSpec(problem.form, "lasso", (point["lambda"],)))
        assert single.term_count == point["nonzero"]
        assert single.coefficients[0] == approx(point["intercept"], rel=1e-4)
