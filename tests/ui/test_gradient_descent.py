"""The gradient-descent page, driven without a browser."""

import json
import re

import numpy as np
import pandas as pd
import pytest

from regression_core import DescentSettings, fit
from regression_core.descent import METHODS
from regression_core.exploring.racing import race, space_of
from regression_ui.figures.descent import View, descent_scene
from regression_ui.live.payload import encode
from regression_ui.views.descent.lessons import LESSONS
from tests.problems import messy_frame, problem_of
from tests.ui.driving import change, chart_of, click, open_app, run, words, workspace_of

PAGE = "gradient_descent"
OFFER = "See it on the pizza example"
RANDOM = np.random.default_rng(0)


def setting(app, **values):
    return change(app, {f"{PAGE}.{name}": value for name, value in values.items()})


def keep_button(app):
    return app.button(key="keep")


def open_lesson(app, key):
    return run(app.pills(key=f"{PAGE}.lesson").set_value(key))


def test_the_first_view_plays_a_path_of_many_steps():
    app = open_app(PAGE)
    frames = chart_of(app)["frames"]
    assert frames["autoplay"]
    assert 30 < frames["count"] < 150
    assert "Converged in" in words(app)


def test_the_pizza_blackboard_and_limit():
    app = setting(open_app(PAGE, "pizza"), standardize=False)
    run(app.number_input(key=f"{PAGE}.rate").set_value(0.01))
    frames = chart_of(app)["frames"]
    assert frames["boards"][1] == [
        ["intercept", "0", "0.01", "-12.9", "0.129"],
        ["slope of diameter", "0", "0.01", "-162.6", "1.626"],
    ]
    assert "92.925 → 19.59;" in frames["captions"][1]
    assert "condition number 1,131" in words(app)
    assert any("stable limit <b>0.013805" in part.proto.body for part in app.get("html"))

    assert "Converged" in words(setting(app, rate=0.013))
    table = app.dataframe[0].value
    assert table["Full-batch"].tolist() == pytest.approx([1.965517, 0.976293], rel=1e-4)
    assert table["Normal equation"].tolist() == pytest.approx([1.965517, 0.976293], rel=1e-6)
    assert not keep_button(app).disabled

    assert "Use a rate below 0.013805" in words(setting(app, rate=0.014))
    assert keep_button(app).disabled
    assert list(app.dataframe[0].value) == ["Normal equation"]


def test_the_slider_and_the_box_replace_each_other():
    app = setting(open_app(PAGE), rate=0.123)
    slider = app.select_slider(key=f"{PAGE}.slider")
    assert slider.value == 0.123
    run(slider.set_value(1.0))
    assert app.number_input(key=f"{PAGE}.rate").value is None
    assert "Converged in 1 step." in words(app)
    run(app.number_input(key=f"{PAGE}.rate").set_value(-1.0))
    assert "must be a finite number above 0" in words(app)
    assert "Converged in 1 step." in words(app)


@pytest.mark.parametrize("method", ["minibatch", "adam"])
def test_the_kept_model_is_the_run_on_screen(method):
    app = open_app(PAGE, "tips")
    setting(app, method=method, epochs=7, l2=0.1, early=True, start={"slope of size": 2.0})
    shown = app.dataframe[0].value[METHODS[method]].to_numpy()
    workspace = workspace_of(click(app, "Keep this model"))
    (kept,) = workspace.kept
    assert 2.0 in kept.spec.descent.start
    assert fit(workspace.problem, kept.spec).coefficients == pytest.approx(shown, rel=1e-12)


@pytest.mark.parametrize("example", ["pizza", "diabetes"])
def test_every_lesson_makes_its_point(example):
    endings = {
        "slow": "Not converged after 80 steps",
        "right": "Converged in",
        "overshoot": "Converged in",
        "diverge": "diverged",
        "scale": "a narrow valley",
        "noise": "Stochastic average gradient settles",
        "ravine": "Momentum settles within",
    }
    app = open_app(PAGE, example)
    for key, lesson in LESSONS.items():
        text = words(open_lesson(app, key))
        assert lesson.watch in text
        assert endings[key] in text


def test_a_lesson_is_shared_by_its_link_and_ends_when_the_rate_changes():
    link = dict(open_lesson(open_app(PAGE, "tips"), "ravine").query_params)
    app = open_app(PAGE, **link)
    assert LESSONS["ravine"].watch in words(setting(app, deep=True))
    assert LESSONS["ravine"].watch not in words(setting(app, share=0.5))


def test_round_data_offers_an_example_and_is_not_lost():
    frame = pd.DataFrame({"x": RANDOM.normal(size=50), "y": RANDOM.normal(size=50)})
    app = open_lesson(open_app(PAGE, frame), "scale")
    assert LESSONS["scale"].watch not in words(app)
    assert LESSONS["scale"].watch in words(click(app, OFFER))
    assert len(workspace_of(app).contents.own_work.source.table.frame) == 50


def test_routes_are_timed_only_on_request():
    app = setting(open_app(PAGE, "pizza"), tab="Normal equation or descent?")
    assert not app.dataframe
    table = click(app, "Time every route").dataframe[0].value.set_index("Route")
    assert table["Training MSE"]["scikit-learn Ridge, svd"] == pytest.approx(1.749569, rel=1e-6)


ODD_TABLES = {
    "two rows": pd.DataFrame({"x": [1.0, 2], "y": [3.0, 5]}),
    "wide": pd.DataFrame(RANDOM.normal(size=(5, 12))).add_prefix("c"),
    "categories": pd.DataFrame({"kind": list("abcabcab"), "y": RANDOM.normal(size=8)}),
    "dates": pd.DataFrame({"day": pd.date_range("2020", periods=9), "y": RANDOM.normal(size=9)}),
    "messy": messy_frame(0, 40),
    "twins": pd.DataFrame({"intercept": [1.0, 2, 4, 7], "<b>": [1.0, 2, 4, 7], "y": [1, 3, 2, 6]}),
    "huge": pd.DataFrame({"x": RANDOM.normal(size=9) * 1e90, "y": RANDOM.normal(size=9) * 1e-90}),
}
TRIALS = [
    {"rivals": list(METHODS), "epochs": 200, "clock": "rows", "tab": "Why it works"},
    {"standardize": False, "deep": True, "log": True, "tab": "Raw or standardised"},
    {"method": "sag", "rate": 1e99, "tab": "Result"},
    {"rate": None, "share": 0.5, "early": True, "l2": 0.5, "deep": False, "standardize": True},
    {"rate": -1.0, "share": 1e300, "start": {"gone": 1}, "across": "gone", "rivals": ["?"]},
]


@pytest.mark.parametrize("name", ODD_TABLES)
def test_odd_tables_and_settings_still_give_a_picture(name):
    app = open_app(PAGE, ODD_TABLES[name])
    assert "Converged" in words(app)
    for trial in TRIALS:
        shown = words(setting(app, **trial)) + json.dumps(chart_of(app)["frames"])
        assert not re.search(r"\b(nan|inf)\b", shown)


def test_a_log_target_excluded_rows_and_a_constant_feature_give_the_least_squares_result():
    frame = pd.DataFrame({"x": np.arange(9.0), "flat": 3.0, "y": RANDOM.lognormal(size=9)})
    app = open_app(PAGE, frame)
    workspace = workspace_of(app)
    workspace.prepare(features=("x", "flat"), log_target=True)
    workspace.exclude(workspace.problem.row_numbers([0]).tolist())
    slope, intercept = np.polyfit(frame.x[1:], np.log(frame.y[1:]), 1)
    shown = run(app).dataframe[0].value["Full-batch"].tolist()
    assert shown == pytest.approx([intercept, slope, 0], abs=1e-4)
    assert "on the log of the target" in words(app)


@pytest.mark.parametrize("width", [1, 3])
def test_the_payload_does_not_grow_with_the_rows(width):
    def size(rows):
        frame = pd.DataFrame(RANDOM.normal(size=(rows, width + 1))).add_prefix("c")
        problem = problem_of(frame, "c0")
        entrant = DescentSettings("sgd", epochs=3, tolerance=0)
        runs = race(space_of(problem, problem.form, True), [entrant])
        return len(encode(descent_scene(runs, View((0, 1)))))

    assert size(200_000) < 1.2 * size(2_000)
