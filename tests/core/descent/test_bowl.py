import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from sklearn.linear_model import Ridge

from regression_core.descent import Bowl
from tests.core.descent.problems import PIZZA, duplicated, made, standardised


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("l2", [0, 0.3])
def test_loss_gradient_and_optimum_match_the_rows(intercept, l2):
    columns, target = made(rows=20_000, shift=4)
    columns = columns + 2

    def loss(parameters):
        slopes = parameters[intercept:]
        errors = columns @ slopes + intercept * parameters[0] - target
        return np.mean(errors**2) / 2 + l2 / 2 * slopes @ slopes

    bowl = Bowl.of(columns, target, intercept=intercept, l2=l2)
    point = np.random.default_rng(1).normal(size=4 + intercept)
    assert bowl.loss(point) == pytest.approx(loss(point), rel=1e-12)
    assert_allclose(bowl.gradient(point), approx_fprime(point, loss), rtol=1e-4)
    ridge = Ridge(alpha=l2 * len(target), fit_intercept=intercept).fit(columns, target)
    assert_allclose(bowl.optimum, np.r_[ridge.intercept_, ridge.coef_][1 - intercept :])
    assert bowl.gap(point) == pytest.approx(loss(point) / loss(bowl.optimum) - 1)


def test_standardising_makes_the_pizza_valley_round():
    diameter, price = PIZZA
    assert round(Bowl.of(diameter, price).condition_number) == 1131
    assert Bowl.of(standardised(diameter), price).condition_number == pytest.approx(1)


def test_a_slice_holds_the_other_parameters_at_the_optimum():
    bowl = Bowl.of(*made())
    x, y = np.linspace(-2, 2, 3), np.linspace(-1, 5, 4)
    grid = bowl.slice(3, 1, x, y[:, None])
    for (row, column), loss in np.ndenumerate(grid):
        point = bowl.optimum.copy()
        point[[3, 1]] = x[column], y[row]
        assert loss == pytest.approx(bowl.loss(point))


def test_dependent_columns_leave_the_least_loss_and_a_finite_condition_number():
    bowl = Bowl.of(*duplicated())
    assert bowl.least_loss == pytest.approx(Bowl.of(*made()).least_loss)
    assert bowl.condition_number < 10


def test_timestamps_are_not_mistaken_for_a_constant():
    seconds = 1.7e9 + 60.0 * np.arange(100)
    bowl = Bowl.of(seconds[:, None], 3 + 2 * (seconds - 1.7e9))
    assert bowl.optimum[1] == pytest.approx(2)
