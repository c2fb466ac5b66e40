import numpy as np
import pytest
from sklearn.linear_model import ElasticNet, Ridge

from regression_core import ModelSpec, fit
from regression_core.solvers import (
    elastic_net_path,
    penalty_grid,
    ridge_degrees_of_freedom,
    ridge_path,
)
from regression_core.solvers.active_set import _shrink_cholesky
from regression_core.spec import Form
from tests.problems import messy_frame, problem_of


def standardised_case(shape, seed):
    rng = np.random.default_rng(seed)
    rows, width = {"wide": (15, 60)}.get(shape, (80, 20))
    columns = rng.normal(size=(rows, width)) + rng.normal(size=(rows, 1))
    if shape == "dependent":
        columns[:, 1], columns[:, 4] = columns[:, 0], columns[:, 2] + columns[:, 3]
    if shape == "polynomial":
        columns = rng.uniform(-1, 1, (rows, 1)) ** np.arange(1, width + 1)
    columns = (columns - columns.mean(axis=0)) / columns.std(axis=0)
    target = columns[:, :5] @ rng.normal(size=5) + rng.normal(size=rows)
    return columns, target - target.mean()


@pytest.mark.parametrize("shape", ["tall", "wide", "dependent", "polynomial"])
@pytest.mark.parametrize("l1_ratio", [0, 0.01, 0.5, 1])
@pytest.mark.parametrize("seed", range(5))
def test_every_point_on_a_path_is_optimal(shape, l1_ratio, seed):
    columns, target = standardised_case(shape, seed)
    alphas = penalty_grid(columns, target, len(target), l1_ratio)
    b, converged = elastic_net_path(columns, target, len(target), alphas, l1_ratio)
    assert converged.all()
    force = columns.T @ (target[:, None] - columns @ b) / len(target) - alphas * (1 - l1_ratio) * b
    l1 = alphas * l1_ratio
    violation = np.where(b == 0, np.abs(force) - l1, np.abs(force - l1 * np.sign(b)))
    assert violation.max() < 1e-8
    if l1_ratio:
        assert not b[:, 0].any()
        assert b[:, 1].any()


@pytest.mark.parametrize("shape", ["tall", "wide", "dependent"])
def test_ridge_and_its_degrees_of_freedom(shape):
    columns, target = standardised_case(shape, 0)
    alphas = np.array([3.0])
    ours = ridge_path(columns, target, alphas).coefficients[:, 0]
    np.testing.assert_allclose(ours, Ridge(3).fit(columns, target).coef_, rtol=1e-9)
    hat = Ridge(3, fit_intercept=False).fit(columns, np.eye(len(target))).predict(columns)
    assert ridge_degrees_of_freedom(columns, alphas) == pytest.approx([np.trace(hat)])


def test_without_an_intercept_columns_are_scaled_but_not_centred():
    frame = messy_frame(0).dropna()
    form = Form(("a", "c"), intercept=False)
    ours = fit(problem_of(frame), ModelSpec(form, "elasticnet", (0.1,))).coefficients
    columns = frame[["a", "c"]]
    spread = columns.std(ddof=0)
    theirs = ElasticNet(0.1, fit_intercept=False, tol=1e-13).fit(columns / spread, frame.y)
    np.testing.assert_allclose(ours, [0, *theirs.coef_ / spread], rtol=1e-8)


def test_the_elastic_net_is_not_crushed_by_a_target_in_large_units():
    frame = messy_frame(0)
    problem = problem_of(frame.assign(y=frame.y * 1e6))
    net, plain = (fit(problem, ModelSpec(problem.form, m)).train.r2 for m in ("elasticnet", "ols"))
    assert net > 0.95 * plain


@pytest.mark.parametrize("gone", range(6))
def test_a_shrunken_factor_is_that_of_the_remaining_columns(gone):
    columns = np.random.default_rng(gone).normal(size=(20, 6))
    factor, rest = np.linalg.cholesky(columns.T @ columns), np.delete(columns, gone, axis=1)
    _shrink_cholesky(factor, gone, 5)
    np.testing.assert_allclose(np.tril(factor[:5, :5]), np.linalg.cholesky(rest.T @ rest))


@pytest.mark.parametrize("seed", range(10))
def test_of_two_copies_the_lasso_takes_the_first(seed):
    columns, target = standardised_case("dependent", seed)
    columns[:, 1] *= 1 + 1e-14
    alphas = penalty_grid(columns, target, len(target), 1)
    b = elastic_net_path(columns, target, len(target), alphas, 1).coefficients
    assert b[0].any()
    assert not b[1].any()
