"""The overfitting page, driven without a browser."""

from dataclasses import replace

import numpy as np
import pytest

from regression_core import Table, cross_validate
from regression_ui import palette
from regression_ui.workspace import Source
from tests.problems import dataset, messy_frame
from tests.ui.driving import chart_of, click, open_app, run, words, workspace_of
from tests.ui.sweeps import ODD_TABLES, assert_readable, set_controls

PAGE = "overfitting"


def test_pizza_scores_and_the_minimum_norm_curve():
    app = set_controls(open_app(PAGE, "pizza"), PAGE, tab="Scores", test=True)
    scores = app.dataframe[0].value.loc[1:4]
    assert scores["Training R²"].tolist() == ["0.910", "0.982", "0.995", "1.000"]
    assert scores["Test R²"].tolist() == ["0.662", "0.485", "0.480", "0.337"]
    chart = chart_of(app)
    assert ["Not unique" in text for text in chart["frames"]["captions"]] == [0] * 5 + [1] * 16
    curve = chart["panels"][0]["layers"][-1]
    through = np.interp([6, 8, 10, 14, 18], curve["x"], curve["y"][20])
    assert through == pytest.approx([7, 9, 13, 17.5, 18], rel=1e-5)
    low, high = chart["panels"][1]["figure"]["layout"]["yaxis"]["range"]
    assert high - low < 5


def test_the_thin_curve_never_saw_the_amber_rows():
    fit = chart_of(open_app(PAGE))["panels"][0]
    seen, _, test = fit["figure"]["data"]
    thin = next(layer for layer in fit["layers"] if layer["colour"] == palette.VALIDATION)
    expected = np.polyval(np.polyfit(seen["x"], seen["y"], 3), thin["x"])
    assert thin["y"][3] == pytest.approx(expected, abs=1e-6)
    assert not len(test["x"])


def test_test_rows_change_nothing_until_asked_for():
    train, test = (Table.from_frame(messy_frame(seed)) for seed in (0, 1))
    other = replace(test, frame=test.frame.assign(y=-test.frame.y, b=test.frame.b + 50))
    apps = [open_app(PAGE, Source(train, held_out)) for held_out in (test, other)]
    assert len({chart_of(app)["digest"] for app in apps}) == 1
    first, second = (chart_of(set_controls(app, PAGE, test=True)) for app in apps)
    assert first["digest"] != second["digest"]
    assert first["frames"]["marks"] == second["frames"]["marks"]


def test_the_best_degree_is_kept_as_tuned_and_another_as_fixed():
    app = click(open_app(PAGE), "Keep this model")
    assert "Degree 3 predicts best; beyond 5 the model fits noise." in words(app)
    scene = chart_of(app)["digest"]
    app = click(set_controls(app, PAGE, degree=7), "Keep this model")
    assert (chart_of(app)["digest"], chart_of(app)["opening"]) == (scene, 7)
    workspace = workspace_of(app)
    tuned, fixed = (model.spec for model in workspace.kept)
    assert cross_validate(workspace.problem, tuned).is_nested
    assert (fixed.form.degree, fixed.is_tuned) == (7, False)


@pytest.mark.parametrize("remedy", ["Try ridge", "Try lasso", "Draw 5 times the rows"])
def test_each_remedy_cures_the_same_degree(remedy):
    def error(app):
        row = set_controls(app, PAGE, tab="Scores").dataframe[0].value.loc[chart_of(app)["opening"]]
        return float(row["Validation MSE"])

    app = open_app(PAGE, example="sine", degree="12")
    assert error(app) > 10
    app = click(set_controls(app, PAGE, tab="Remedies"), remedy)
    assert chart_of(app)["opening"] == 12
    assert error(app) < 0.5


def test_wine_names_its_lucky_dip_and_its_cap():
    app = open_app(PAGE, dataset("winequality-red"))
    assert "beyond 5 the model fits noise, and 10 scores best only by luck" in words(app)
    app = click(click(app, "Use all features"), "Add interactions")
    assert "The sweep stops at degree 2, with 77 terms" in words(app)


def test_the_truth_is_shown_only_while_it_holds():
    app = open_app(PAGE, example="line", tab="Bias and variance")
    assert "+ noise 4. It is least at degree 1." in words(app)
    assert "truth" in chart_of(app)["scene"]
    workspace = workspace_of(app)
    workspace.prepare(target="x", features=("y",))
    assert "only against a known truth" in words(run(app))
    assert "truth" not in chart_of(app)["scene"]


@pytest.mark.parametrize("name", ODD_TABLES)
def test_odd_tables_give_a_readable_picture(name):
    app = open_app(PAGE, ODD_TABLES[name])
    for controls in (
        {"refits": True, "test": True, "degree": 99, "tab": "Bias and variance"},
        {"feature": "*numbers", "penalty": "lasso", "tab": "Learning curve"},
    ):
        assert_readable(set_controls(app, PAGE, **controls))
