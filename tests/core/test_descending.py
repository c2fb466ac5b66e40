"""Descent as a model: through Problem and fit, in a race, and timed beside other routes."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from regression_core import DescentSettings, InputError, ModelSpec, fit
from regression_core.descent import METHODS
from regression_core.exploring import routes
from regression_core.exploring.racing import pace_of, race, space_of
from tests.problems import dataset, messy_frame, problem_of


@pytest.fixture
def pizza():
    return problem_of(pd.DataFrame({"diameter": [6, 8, 10, 14, 18], "y": [7, 9, 13, 17.5, 18]}))


def descended(problem, **settings):
    return fit(problem, ModelSpec(problem.form, "descent", descent=DescentSettings(**settings)))


def test_the_first_pizza_step(pizza):
    settings = DescentSettings(rate=0.01, standardize=False)
    step = space_of(pizza, pizza.form, False).descend(settings).steps[1]
    assert (step.loss_before, step.loss) == pytest.approx((92.925, 19.590), abs=5e-4)
    assert step.gradient == pytest.approx([-12.9, -162.6])
    one_step = descended(pizza, rate=0.01, standardize=False, epochs=1)
    assert one_step.coefficients == pytest.approx([0.129, 1.626])
    assert [note.code for note in one_step.notes] == ["descent-unfinished"]


def test_pizza_converges_below_the_limit_and_cannot_be_fitted_above_it(pizza):
    raw = space_of(pizza, pizza.form, False)
    stable = pace_of(raw, DescentSettings(standardize=False)).stable
    assert stable == pytest.approx(0.013805, abs=5e-7)
    below = descended(pizza, rate=0.013, standardize=False)
    assert below.coefficients == pytest.approx([1.965517, 0.976293], rel=1e-4)
    with pytest.raises(InputError, match=r"diverged.*below 0\.013805"):
        descended(pizza, rate=0.014, standardize=False)


def test_standardising_makes_the_pizza_valley_round(pizza):
    raw, scaled = (space_of(pizza, pizza.form, scale).bowl() for scale in (False, True))
    assert (round(raw.condition_number), scaled.condition_number) == (1131, pytest.approx(1))


@pytest.mark.parametrize(
    ("method", "within"), [("gd", 1e-6), ("sag", 1e-6), ("sgd", 0.02), ("minibatch", 0.02)]
)
def test_defaults_reach_least_squares_on_wine(method, within):
    wine = dataset("winequality-red")
    least = sm.OLS(wine.quality, sm.add_constant(wine.drop(columns="quality"))).fit()
    found = descended(problem_of(wine, "quality"), method=method)
    assert found.train.mse == pytest.approx(least.ssr / len(wine), rel=within)


@pytest.mark.parametrize("intercept", [True, False])
def test_coefficients_are_in_original_units(intercept):
    frame = messy_frame(0).dropna().drop(columns="kind")
    columns = frame[["a", "b", "c"]]
    expected = sm.OLS(frame.y, sm.add_constant(columns) if intercept else columns).fit()
    problem = problem_of(frame)
    space = space_of(problem, replace(problem.form, intercept=intercept), True)
    run = space.descend(DescentSettings("momentum", tolerance=1e-16))
    assert space.coefficients(run.parameters)[not intercept :] == pytest.approx(
        expected.params.to_numpy(), rel=1e-5
    )
    predicted = space.predictions(np.arange(5), run.path)[-1]
    assert predicted == pytest.approx(expected.fittedvalues.to_numpy()[:5])
    assert space.mse(run.parameters) == pytest.approx(expected.ssr / len(frame))


def test_full_batch_methods_never_build_the_columns(pizza):
    space = space_of(pizza, pizza.form, True)
    race(space, [DescentSettings(method) for method in ("gd", "momentum", "adam")])
    assert "columns" not in vars(space)


@pytest.mark.parametrize("seed", range(3))
def test_gentle_rates_converge_and_each_racer_is_the_model_of_its_settings(seed):
    problem = problem_of(messy_frame(seed))
    space = space_of(problem, problem.form, True)
    for racer in race(space, [DescentSettings(method) for method in METHODS]).racers:
        assert racer.run.converged
        kept = fit(problem, ModelSpec(problem.form, "descent", descent=racer.settings))
        assert np.array_equal(kept.weights, space.weights(racer.run))


def test_the_stable_rate_is_that_of_the_rows_left_by_early_stopping(pizza):
    space = space_of(pizza, pizza.form, False)
    settings = DescentSettings(standardize=False, validation_share=0.4)
    left = np.delete([6, 8, 10, 14, 18], space.descend(settings).validation_rows)
    rows = sm.add_constant(left)
    expected = 2 / np.linalg.eigvalsh(rows.T @ rows / len(left))[-1]
    assert pace_of(space, settings).stable == pytest.approx(expected)


def test_by_rows_a_full_batch_step_waits_for_a_whole_epoch(pizza):
    both = race(space_of(pizza, pizza.form, True), [DescentSettings("sgd"), DescentSettings()])
    ticks = both.ticks("rows")
    assert both.racers[0].reached(ticks, "rows")[:7].tolist() == [0, 1, 2, 3, 4, 5, 6]
    assert both.racers[1].reached(ticks, "rows")[:7].tolist() == [0, 0, 0, 0, 0, 1, 1]
    assert ticks[-1] == max(racer.run.steps[-1].rows_touched for racer in both.racers)


def test_swinging_past_the_bottom_is_not_arriving(pizza):
    racer = race(space_of(pizza, pizza.form, True), [DescentSettings("momentum", 0.5)]).lead
    close = racer.run.losses <= 1.01 * 1.749569 / 2
    arrival = racer.times("steps").tolist().index(racer.arrival("steps"))
    assert close[: arrival - 1].any()
    assert not close[arrival - 1]
    assert close[arrival:].all()


def test_level_curves_have_the_loss_they_claim(pizza):
    bowl, losses = space_of(pizza, pizza.form, False).bowl(), np.array([1.0, 5, 90])
    curves = bowl.level_curves(0, 1, losses, np.array([5.0, 3]))
    diameter, price = pizza.frame.diameter.to_numpy(), pizza.target
    for loss, (intercepts, slopes) in zip(losses, curves, strict=True):
        residuals = intercepts[:, None] + slopes[:, None] * diameter - price
        assert (residuals**2).mean(axis=1) / 2 == pytest.approx(loss)


def test_every_route_is_scored_against_least_squares(monkeypatch):
    frame = messy_frame(1).dropna().drop(columns="kind")
    least = sm.OLS(frame.y, sm.add_constant(frame[["a", "b", "c"]])).fit().ssr / len(frame)
    problem = problem_of(frame)
    space = space_of(problem, problem.form, True)
    timed = routes.time_routes(space)
    assert (timed.rows, len(timed.routes)) == (len(frame), 13)
    for route in timed.routes:
        assert route.mse == pytest.approx(least, rel=1e-9 if route.is_direct else 0.05)
        assert route.gap == pytest.approx(route.mse / least - 1, abs=1e-9)
    monkeypatch.setattr(routes, "MOST_CELLS", 100)
    assert routes.time_routes(space).rows == 20
