import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from regression_core import InputError, ModelSpec, fit
from regression_core.exploring.effects import partial_residuals
from regression_ui.figures.base import thinned
from tests.problems import dataset, messy_frame, problem_of
from tests.shared_data import reference
from tests.ui.driving import change, click, open_app, run, words, workspace_of


def on_all_rows(frame, tab, **preparation):
    app = open_app("fit_line", frame)
    workspace_of(app).prepare(split=problem_of(frame, frame.columns[-1]).preparation.split)
    workspace_of(app).prepare(**preparation)
    return change(app, {"fit_line.tab": tab})


def test_pizza_from_equation_to_prediction():
    app = change(open_app("fit_line", "pizza"), {"fit_line.tab": "Equation", "fit_line.test": True})
    assert r"1.966 + 0.9763 \cdot \text{diameter}" in words(app)
    assert r"\begin{bmatrix}5 & 56 \\ 56 & 720\end{bmatrix}" in words(app)
    assert "R²: 0.662" in words(app)
    change(app, {"fit_line.tab": "Predict"})
    assert "Extrapolation" not in words(app)
    said = words(run(app.number_input(key="fit_line.value.diameter").set_value(20)))
    assert "Predicted price: 21.491" in said
    assert "95% prediction interval: 13.74 to 29.24" in said
    assert "Extrapolation" in said


def test_the_table_on_the_page_is_rs():
    known = reference("lm_wine")
    app = on_all_rows(dataset("winequality-red"), "Coefficients")
    assert list(app.dataframe[0].value["p"]) == pytest.approx(list(known["p"].values()), rel=1e-8)
    assert f"AIC: {known['aic']:,.2f}" in words(app)
    robust = change(app, {"fit_line.robust": True}).dataframe[0].value["std_error"]
    assert list(robust) == pytest.approx(list(known["hc3_std_errors"].values()), rel=1e-8)


def test_blanks_and_baselines_are_explained():
    said = words(on_all_rows(messy_frame(0), "Coefficients"))
    assert "filled-in values never feed a p-value" in said
    assert "baseline: kind = " in said


def test_a_perfect_fit_shows_no_p_values():
    app = open_app("fit_line", "grades")
    assert "The fit is perfect" in words(app)
    assert "p" not in app.dataframe[0].value
    assert "10^{" not in app.latex[0].value
    assert [metric.value for metric in app.metric] == ["1.000", "0", "1.000", "0"]


def test_the_headline_owns_up_to_overfitting():
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(25, 18))).add_prefix("c")
    assert "This model overfits" in words(open_app("fit_line", noise))


def test_excluding_the_outlier_of_anscombes_third_set_and_undoing_it():
    app = on_all_rows(dataset("anscombe").query("dataset == 'III'"), "Diagnostics")
    assert "There is an outlier, row 3," in words(app)
    assert app.dataframe[0].value["Row"][0] == "row 3"
    workspace_of(app).exclude([3])
    assert "Excluded from training: row 3" in words(run(app))
    assert app.metric[0].value == "1.000"
    assert float(app.metric[2].value) < 0.8, "the excluded row must still be scored"
    assert click(app, "Undo").metric[0].value == "0.666"


def test_test_rows_cannot_be_excluded():
    workspace = workspace_of(open_app("fit_line"))
    with pytest.raises(InputError, match="Only training rows"):
        workspace.exclude(workspace.problem.row_numbers(workspace.problem.rows.test[:1]).tolist())


def test_uploaded_points_cannot_be_moved():
    frame = pd.DataFrame({"x": [1, 2, 4], "y": [1, 3, 4]})
    modes = [open_app("fit_line", data).segmented_control[0].options for data in ("line", frame)]
    assert ["Move the points" in options for options in modes] == [True, False]


def test_keeping_a_model_remembers_its_form():
    app = change(open_app("fit_line", "tips"), {"fit_line.feature": "size"})
    click(run(app.toggle(key="fit_line.intercept").set_value(False)), "Keep this model")
    (kept,) = workspace_of(app).kept
    assert (kept.spec.form.features, kept.spec.form.intercept) == (("size",), False)
    assert kept.name.endswith(", on size")
    assert app.button(key="keep").disabled


def test_partial_residuals_are_the_textbooks_plus_a_constant():
    frame = messy_frame(0).dropna()
    problem, theirs = problem_of(frame), smf.ols("y ~ a + b + c + kind", frame).fit()
    ours = partial_residuals(fit(problem, ModelSpec(problem.form)), "b", problem.rows.train)
    assert np.ptp(ours - theirs.resid - theirs.params["b"] * frame.b) < 1e-9


def test_thinning_keeps_the_extremes():
    x, y = np.random.default_rng(0).normal(size=(2, 100_000))
    drawn = thinned(x, y)
    assert len(drawn) <= 3_000
    assert {*np.argsort(x)[:100], *np.argsort(y)[-100:]} <= set(drawn)
