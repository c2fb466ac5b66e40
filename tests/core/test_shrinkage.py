import numpy as np
import pytest
from sklearn.linear_model import lars_path
from sklearn.preprocessing import StandardScaler

from regression_core import ModelSpec, fit, sweep
from regression_core.examples import load_example
from regression_core.exploring.constraint import constraint
from regression_core.exploring.shrinkage import Penalty, entries, freedom
from tests.problems import problem_of

METHODS = [
    ("ridge", 0.5),
    ("lasso", 0.5),
    ("elasticnet", 0.3),
    ("elasticnet", 0),
    ("elasticnet", 1),
]

# R 4.5.3, glmnet 5.0: coef(glmnet(x, y, alpha, lambda, thresh = 1e-20)) on age, bmi, bp and s1.
GLMNET = [
    ("ridge", 0.0, 20, [-164.6589, 0.1542944, 6.728811, 1.1912, 0.1009046]),
    ("elasticnet", 0.3, 8, [-170.2056, 0, 7.550125, 1.219847, 0.04094154]),
    ("lasso", 1.0, 5, [-157.6605, 0, 7.707075, 1.125379, 0]),
]


@pytest.fixture(scope="module")
def diabetes():
    return load_example("diabetes").table.frame.rename(columns={"progression": "y"})


def standardised(frame):
    return StandardScaler().fit_transform(frame.drop(columns="y")), (
        frame.y - frame.y.mean()
    ).values


def swept(frame, method, mix=0.5):
    problem = problem_of(frame)
    return sweep(problem, ModelSpec(problem.form, method, l1_ratio=mix))


@pytest.mark.parametrize(("method", "mix", "strength", "coefficients"), GLMNET)
def test_glmnet_gives_our_fit_at_the_values_we_state(diabetes, method, mix, strength, coefficients):
    problem = problem_of(diabetes[["age", "bmi", "bp", "s1", "y"]])
    l1, l2 = strength * mix, strength * (1 - mix) / diabetes.y.std(ddof=0)
    alpha = (l1 + l2) * (len(diabetes) if method == "ridge" else 1)
    spec = ModelSpec(problem.form, method, (alpha,), l1 / (l1 + l2))
    fitted = fit(problem, spec)
    assert fitted.coefficients == pytest.approx(coefficients, rel=1e-6)
    stated = Penalty.of(spec, alpha, len(diabetes)).in_glmnet(fitted.design)
    assert stated == pytest.approx((strength, mix))


@pytest.mark.parametrize(("method", "mix"), METHODS)
def test_the_textbook_objective_is_least_at_our_coefficients(diabetes, method, mix):
    tried, (x, y) = swept(diabetes, method, mix), standardised(diabetes)
    first, second = Penalty.of(tried.spec, tried.values[30], len(y)).in_textbook()
    nudges = 1e-3 * np.vstack([np.zeros(10), np.eye(10), -np.eye(10)])
    b = tried.coefficients[:, 30] + nudges
    objective = ((y - b @ x.T) ** 2).mean(1) + first * abs(b).sum(1) + second * (b**2).sum(1)
    assert objective.argmin() == 0


@pytest.mark.parametrize("key", ["diabetes", "sparse"])
def test_terms_enter_as_in_least_angle_regression(key):
    frame = load_example(key).table.frame.rename(columns={"progression": "y"})
    knots, _, path = lars_path(*standardised(frame), method="lasso")
    expected = knots[np.argmax(path != 0, axis=1) - 1]
    order, alphas = entries(swept(frame, "lasso"))
    assert order.tolist() == np.argsort(-expected).tolist()
    assert alphas == pytest.approx(expected[order], rel=0.005)


@pytest.mark.parametrize(("method", "scale"), [("ridge", 1), ("elasticnet", 442)])
def test_degrees_of_freedom_are_the_trace_of_the_hat_matrix(diabetes, method, scale):
    tried, (x, _) = swept(diabetes, method, 0), standardised(diabetes)
    gram = x.T @ x
    traces = [np.trace(np.linalg.solve(gram + scale * a * np.eye(10), gram)) for a in tried.values]
    assert freedom(tried) == pytest.approx(traces)


@pytest.mark.parametrize(("method", "mix"), METHODS)
@pytest.mark.parametrize("pair", [(2, 8), (4, 5), (2, 10)])
def test_the_contour_touches_the_budget_and_does_not_cross_it(diabetes, method, mix, pair):
    frame = diabetes.assign(copy=diabetes.bmi)
    tried, (x, y) = swept(frame, method, mix), standardised(frame)
    found, share = constraint(tried, *pair), tried.spec.l1_share

    def mse(index, points):
        b = np.repeat(tried.coefficients[:, [index]], points.shape[1], axis=1)
        b[list(pair)] = points
        return ((y[:, None] - x @ b) ** 2).mean(axis=0)

    def cost(points):
        return (share * abs(points) + (1 - share) / 2 * points**2).sum(axis=0)

    for index in range(0, 100, 7):
        solution, budget = found.solution[:, [index]], found.budget[:, index]
        contour, loss = found.contour()[:, index], tried.train_errors[index]
        assert contour[:, 0] == pytest.approx(solution[:, 0], abs=1e-6)
        assert cost(budget) == pytest.approx(cost(solution)[0])
        assert mse(index, budget).min() >= loss * (1 - 1e-9)
        assert cost(contour).min() >= cost(solution)[0] * (1 - 1e-6) - 1e-9
        if pair != (2, 10):  # The copy's contours are lines, and only their near part is drawn.
            assert mse(index, contour) == pytest.approx(loss)
            assert np.ptp(mse(index, found.contour(3.0)[:, index])) < 1e-8 * loss
