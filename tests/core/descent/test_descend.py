import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import chisquare
from sklearn.linear_model import Ridge, SGDRegressor

from regression_core.descent import METHODS, DescentSettings, descend
from regression_core.descent.course import lay_course
from regression_core.descent.walker import Walker
from regression_core.notes import InputError
from tests.core.descent.problems import PIZZA, PROBLEMS, made


def run(problem, method="gd", **settings):
    return descend(*problem, DescentSettings(method, **settings))


def mse(columns, target, parameters):
    return np.mean((parameters[0] + columns @ parameters[1:] - target) ** 2)


def test_the_first_pizza_step():
    step = run(PIZZA, rate=0.01).steps[1]
    assert step.loss_before == pytest.approx(92.925)
    assert_allclose(step.gradient, [-12.9, -162.6])
    assert_allclose(step.after, [0.129, 1.626])
    assert step.loss == pytest.approx(19.590, abs=5e-4)


def test_the_pizza_limit():
    under, over = run(PIZZA, rate=0.013), run(PIZZA, rate=0.014)
    assert under.plan.stable_rate == pytest.approx(0.013805, abs=5e-7)
    assert under.converged
    assert_allclose(under.parameters, np.polyfit(PIZZA[0][:, 0], PIZZA[1], 1)[::-1], rtol=1e-4)
    assert (over.diverged, over.converged) == (True, False)
    assert "0.013805" in over.verdict.text
    assert run(PIZZA, rate=0.014, epochs=5).diverged


def test_the_momentum_limit_is_exact():
    limit = run(PIZZA, "momentum").plan.stable_rate
    assert run(PIZZA, "momentum", rate=0.99 * limit).converged
    assert run(PIZZA, "momentum", rate=1.01 * limit).losses[-1] > 1e6


@pytest.mark.parametrize("method", ["sgd", "minibatch", "sag"])
@pytest.mark.parametrize("seed", range(5))
def test_the_safe_bound_is_safe(method, seed):
    problem = made(rows=37, tails=2, seed=seed)
    rate = 0.99 * run(problem, method, epochs=1).plan.stable_rate
    assert not run(problem, method, rate=rate, schedule="constant", epochs=300).diverged


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("rate", [1e4, 1e100])
def test_a_diverged_run_holds_only_finite_numbers(method, rate):
    trajectory = run((PIZZA[0] * 1e60, PIZZA[1]), method, rate=rate)
    assert trajectory.verdict.code == "descent-diverged"
    assert np.isfinite(trajectory.path).all()
    assert np.isfinite(trajectory.losses).all()


@pytest.mark.parametrize("name", PROBLEMS)
def test_every_method_converges_by_default(name):
    columns, target = PROBLEMS[name]()
    solution = np.linalg.lstsq(np.c_[np.ones(len(target)), columns], target, rcond=1e-10)[0]
    least = mse(columns, target, solution)
    scale = max(least, 1e-3 * target.var(), 1e-18 * np.mean(target**2))
    for method in METHODS:
        trajectory = run((columns, target), method)
        # Ames has nearly dependent columns: its condition number is 3 million.
        allowed = 0.02 if method in ("sgd", "minibatch") else 1e-3 if name == "ames" else 1e-6
        assert trajectory.converged, method
        assert mse(columns, target, trajectory.parameters) - least <= allowed * scale, method


@pytest.mark.parametrize("seed", range(25))
def test_defaults_converge_on_tables_of_any_shape(seed):
    pick = np.random.default_rng(seed).choice
    shape = pick([2, 3, 8, 50, 300]), pick([1, 2, 20, 60])
    problem = made(
        *shape, pick([1e-6, 1e6]), pick([0, 1e6]), pick([0, 1, 100]), pick([1, 30]), seed
    )
    assert [method for method in METHODS if not run(problem, method).converged] == []


@pytest.mark.parametrize("method", ["sgd", "sag"])
def test_rows_are_drawn_evenly(method):
    runs = [run(PIZZA, method, epochs=1, tolerance=0, seed=seed) for seed in range(1000)]
    pairs = [5 * each.steps[1].batch[0] + each.steps[5].batch[0] for each in runs]
    counts = np.unique(pairs, return_counts=True)[1]
    assert len(counts) == (25 if method == "sag" else 20)
    assert chisquare(counts).pvalue > 0.001


@pytest.mark.parametrize(("size", "method"), [(200, "gd"), (999, "gd"), (1, "sgd")])
def test_the_extreme_batch_sizes_are_the_other_methods(size, method):
    assert_array_equal(run(made(), "minibatch", batch_size=size).path, run(made(), method).path)


@pytest.mark.parametrize("method", ["sgd", "minibatch", "sag"])
def test_sampled_gradients_are_those_of_the_recorded_rows(method):
    columns, target = made(rows=12)
    rows, stored = np.c_[np.ones(12), columns], np.zeros((12, 5))
    steps = run((columns, target), method, batch_size=4, l2=0.2, epochs=4, tolerance=0).steps
    for step in steps[1:]:
        batch = step.batch
        stored[batch] = (rows[batch] @ step.before - target[batch])[:, None] * rows[batch]
        estimate = (stored if method == "sag" else stored[batch]).mean(axis=0)
        assert_allclose(step.gradient, estimate + 0.2 * np.r_[0, step.before[1:]], atol=1e-12)
        assert_allclose(step.after, step.before - step.rate * step.gradient, atol=1e-12)
        assert step.rows_touched == step.number * len(batch)


@pytest.mark.parametrize("schedule", ["constant", "invscaling"])
def test_stochastic_steps_match_scikit_learn(schedule):
    columns, target = made(rows=40)
    trajectory = run((columns, target), "sgd", rate=0.02, schedule=schedule, epochs=1, tolerance=0)
    order = [step.batch[0] for step in trajectory.steps[1:]]
    assert sorted(order) == list(range(40))
    peer = SGDRegressor(penalty=None, eta0=0.02, learning_rate=schedule, shuffle=False)
    peer.partial_fit(columns[order], target[order])
    assert_allclose(trajectory.parameters, np.r_[peer.intercept_, peer.coef_])


@pytest.mark.parametrize("intercept", [True, False])
def test_unwatched_steps_are_the_same_steps(intercept):
    columns, target = made(shift=2)
    settings = DescentSettings("sgd", l2=0.3, schedule="invscaling", epochs=3, tolerance=0)
    trajectory = descend(columns, target, settings, intercept=intercept)
    watched = Walker(lay_course(columns, target, settings, intercept=intercept), settings)
    for step in range(601):
        watched.walk_to(step)
    assert_allclose(trajectory.parameters, watched.state.parameters, rtol=1e-12)


def test_the_optimal_schedule_is_one_over_alpha_t():
    steps = run(made(), "sgd", rate=0.01, schedule="optimal", l2=0.5, epochs=3, tolerance=0).steps
    assert_allclose([1 / s.rate for s in steps[1:]], [100 + (s.number - 1) / 2 for s in steps[1:]])


@pytest.mark.parametrize("method", ["momentum", "adam"])
def test_update_rules_match_scikit_learns_optimizers(method):
    from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer

    trajectory = run(made(), method, rate=0.05, schedule="constant", epochs=30)
    point = np.zeros(5)
    peer = AdamOptimizer([point], 0.05)
    if method == "momentum":
        peer = SGDOptimizer([point], 0.05, nesterov=False)
    for _ in range(30):
        peer.update_params([point], [trajectory.bowl.gradient(point)])
    assert_allclose(trajectory.parameters, point, rtol=1e-4)


@pytest.mark.parametrize("method", ["gd", "sag", "momentum", "adam"])
@pytest.mark.parametrize("intercept", [True, False])
def test_the_penalty_is_ridge(method, intercept):
    columns, target = made(shift=5)
    found = descend(columns, target, DescentSettings(method, l2=0.1), intercept=intercept)
    ridge = Ridge(alpha=20, fit_intercept=intercept).fit(columns, target)
    assert_allclose(
        found.parameters, np.r_[ridge.intercept_, ridge.coef_][1 - intercept :], atol=1e-3
    )


@pytest.mark.parametrize("method", ["gd", "minibatch"])
def test_early_stopping_keeps_the_best_step_and_never_trains_on_held_rows(method):
    columns, target = made(rows=60, width=40, noise=8)
    trajectory = run((columns, target), method, validation_share=0.25)
    held = trajectory.validation_rows
    errors = [mse(columns[held], target[held], point) / 2 for point in trajectory.path]
    assert (trajectory.stop, len(held)) == ("validation", 15)
    assert trajectory.result.validation_loss == pytest.approx(min(errors))
    assert not np.isin(np.concatenate([step.batch for step in trajectory.steps]), held).any()

    target[held] += 1
    changed = run((columns, target), method, validation_share=0.25)
    assert_array_equal(changed.path[:5], trajectory.path[:5])


def test_the_record_is_thinned_and_changes_nothing():
    problem, seen = made(rows=50_000), []
    settings = DescentSettings("sgd", epochs=20, tolerance=0)
    trajectory = descend(*problem, settings, progress=seen.append)
    numbers = [step.number for step in trajectory.steps]
    assert (numbers[:50], numbers[-1]) == (list(range(50)), 1_000_000)
    assert len(numbers) < 400
    assert 0 < np.diff(seen).max() < 0.05
    brief = descend(*problem, settings, record=False)
    assert_array_equal(brief.path, trajectory.path[[0, -1]])


def test_an_unfinished_run_says_how_far_it_is():
    trajectory = run(PIZZA, rate=0.01, epochs=1)
    assert trajectory.verdict.text == (
        "Not converged after 1 step: the loss is 18.7 above the least possible (0.8748)."
    )


def test_requests_that_do_not_suit_the_data_are_refused():
    with pytest.raises(InputError, match="3 numbers, but the model has 2 parameters"):
        run(PIZZA, start=(1, 2, 3))
    with pytest.raises(InputError, match="none to train on"):
        run(PIZZA, validation_share=0.9)


def test_importing_the_package_loads_no_compiler():
    code = "import sys, regression_core.descent; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
