import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_predict

from regression_core import BASELINE, DescentSettings, Form, ModelSpec, Split
from regression_core.bootstrap import bootstrap
from regression_core.comparison import BASELINE_NAME, compare, usual_models
from regression_core.examples import load_example, sources
from regression_core.naming import distinct, model_name
from tests.problems import dataset, messy_frame, problem_of


def compare_usual(problem):
    return compare(problem, {model_name(spec): spec for spec in usual_models(problem)})


def noise(seed, rows=100, features=50):
    values = np.random.default_rng(seed).normal(size=(rows, features + 1))
    return pd.DataFrame(values, columns=[*(f"x{index}" for index in range(features)), "y"])


def test_pure_noise_gets_the_baseline():
    problems = (problem_of(noise(seed), split=Split(seed=seed)) for seed in range(10))
    assert sum(compare_usual(p).recommended.name == BASELINE_NAME for p in problems) >= 9


@pytest.mark.parametrize(
    ("frame", "target"),
    [
        (lambda: sources.pizza()[["diameter", "price"]], "price"),
        (sources.grades, "final"),
        (lambda: dataset("winequality-red"), "quality"),
    ],
)
def test_least_squares_is_recommended_where_nothing_clearly_beats_it(frame, target):
    comparison = compare_usual(problem_of(frame(), target, Split()))
    assert len(comparison.standings) == 7
    assert comparison.recommended.name == "Least squares"
    assert not comparison[BASELINE_NAME].is_within_noise


def test_a_real_curve_is_worth_its_terms():
    assert compare_usual(problem_of(messy_frame(0))).recommended.name == "Polynomial, tuned degree"
    wave = compare_usual(problem_of(load_example("sine").table.frame)).recommended
    assert wave.result.chosen.form.degree in (3, 5)


def test_log_and_plain_models_are_scored_in_the_targets_units_on_scikit_learns_folds():
    frame = messy_frame(1)[["b", "c", "y"]]
    problem, folds = problem_of(frame), KFold(10, shuffle=True, random_state=0)
    logged = ModelSpec(replace(problem.form, log_target=True))
    comparison = compare(problem, {"plain": ModelSpec(problem.form), "log": logged})
    x, y = stats.zscore(frame[["b", "c"]].to_numpy()), frame.y.to_numpy()
    plain, smeared = cross_val_predict(LinearRegression(), x, y, cv=folds), np.empty(len(y))
    for train, held_out in folds.split(x):
        model = LinearRegression().fit(x[train], np.log(y[train]))
        smearing = np.mean(y[train] / np.exp(model.predict(x[train])))
        smeared[held_out] = np.exp(model.predict(x[held_out])) * smearing
    for name, predicted in {"plain": plain, "log": smeared}.items():
        assert comparison[name].result.rmse == pytest.approx(np.sqrt(np.mean((y - predicted) ** 2)))


def test_test_rows_change_no_ranking():
    frame = messy_frame(2)
    before = compare_usual(problem := problem_of(frame, split=Split()))
    frame = frame.copy()
    frame.loc[problem.rows.test, ["b", "y"]] *= -7
    after = compare_usual(problem_of(frame, split=Split()))
    assert [(s.name, s.result.rmse) for s in after.standings] == [
        (s.name, s.result.rmse) for s in before.standings
    ]


def test_one_disastrous_fold_is_not_excused_as_noise():
    frame = noise(0, 60, 2).assign(y=lambda f: f.y / 10 + f.x0 + f.x1)
    frame["wild"] = np.append(frame.y[:-1], 1e4)
    models = {"sound": ModelSpec(Form(("x0", "x1"))), "wild": ModelSpec(Form(("wild",)))}
    comparison = compare(problem_of(frame), models)
    assert np.count_nonzero(comparison["wild"].behind > 100) == 1
    assert comparison.recommended.name == "sound"


def test_models_that_cannot_be_fitted_are_set_aside_with_the_reason():
    problem = problem_of(messy_frame(0))
    diverging = ModelSpec(problem.form, "descent", descent=DescentSettings(rate=50))
    comparison = compare(problem, {"old": ModelSpec(Form(("gone",))), "wild": diverging})
    assert [standing.name for standing in comparison.standings] == [BASELINE_NAME]
    assert "no column “gone”" in comparison.out_of_date["old"]
    assert "wild" in comparison.out_of_date


@pytest.mark.parametrize("frame", [noise(0, 12, 1001), messy_frame(0)[["kind", "y"]]])
def test_the_polynomial_is_skipped_past_the_limit_or_without_numbers(frame):
    assert [spec.form.degree for spec in usual_models(problem_of(frame))] == [1] * 5


@pytest.mark.parametrize("rows", [80, 3_000])
def test_bootstrap_intervals_agree_with_scipys(rows):
    actual, errors = np.random.default_rng(0).normal(size=(2, rows)) * [[3], [1]]
    found = bootstrap(actual, actual - errors, seed=0)
    statistics = {
        "rmse": lambda y, e, axis: np.sqrt(np.mean(e**2, axis)),
        "mae": lambda y, e, axis: np.mean(np.abs(e), axis),
        "r2": lambda y, e, axis: 1 - np.mean(e**2, axis) / np.var(y, axis),
    }
    for name, statistic in statistics.items():
        options = {"paired": True, "method": "percentile", "n_resamples": 2000, "rng": 1}
        low, high = stats.bootstrap((actual, errors), statistic, **options).confidence_interval
        assert getattr(found, name) == pytest.approx((low, high), abs=0.1 * (high - low))


def test_the_bootstrap_needs_little_memory_and_survives_one_row():
    actual = np.random.default_rng(0).normal(size=200_000)
    tracemalloc.start()
    bootstrap(actual, actual / 2, seed=0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 64 * 2**20
    alone = bootstrap(np.array([3.0]), np.array([1.0]), seed=0)
    assert (alone.rmse, alone.r2) == ((2, 2), None)


def test_names():
    form = Form(("x",))
    names = {
        BASELINE: "Mean baseline",
        ModelSpec(form).at_degree(3): "Polynomial, degree 3",
        ModelSpec(form, "ridge", (0.31,)): "Ridge, alpha 0.31",
        ModelSpec(replace(form, log_target=True), "lasso"): "Lasso, tuned, log target",
        ModelSpec(form, "descent", descent=DescentSettings("sgd")): "Stochastic descent",
    }
    assert {spec: model_name(spec) for spec in names} == names
    assert distinct(["x", "x_2", "x"]) == ["x", "x_2", "x_3"]
