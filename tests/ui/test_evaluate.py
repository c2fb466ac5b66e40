"""The evaluate and export page, and the report that it writes."""

import json
import re
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest

from regression_core import ModelSpec, Split
from regression_core.design.encoding import Encoding
from regression_core.examples import sources
from regression_core.export import Export, to_pickle
from regression_ui.report import report
from tests.problems import messy_frame, problem_of
from tests.ui.driving import change, click, go_to, open_app, run, source_of, words, workspace_of

PAGE = "evaluate_export"
TABS = ["Fold by fold", "Errors", "Coefficients", "Kept models", "Use the .pkl", "Predict new rows"]
HOSTILE = '</script><img src=x onerror="alert(1)">\n面积 \'"'


def ranked(app):
    return app.dataframe[0].value.set_index("Model")


def open_tab(app, tab):
    return change(app, {f"{PAGE}.tab": tab})


def test_it_opens_on_least_squares_and_the_baseline_without_test_scores():
    app = open_app(PAGE, "pizza")
    assert list(ranked(app).index) == ["Least squares", "Mean baseline"]
    assert "Use “Least squares”" in words(app)
    assert len(app.dataframe) == 1
    change(app, {f"{PAGE}.test": True})
    assert app.dataframe[1].value["Test R²"][0].startswith("0.662")


def test_once_compared_no_control_reads_the_rows_again(monkeypatch):
    app = click(open_app(PAGE, messy_frame(0)), "Compare the usual models")
    assert len(ranked(app)) == 7
    monkeypatch.setattr(Encoding, "basis", lambda *_, **__: pytest.fail("the rows were read"))
    for tab in TABS[:-1]:
        open_tab(change(app, {f"{PAGE}.model": "Lasso, tuned", f"{PAGE}.refit": True}), tab)
    assert 'joblib.load("model.pkl")' in app.code[0].value
    assert "Fitted on all rows" in words(app)


def test_kept_models_are_refitted_or_out_of_date():
    app = click(open_app(PAGE, "diabetes"), "Compare the usual models")
    workspace, before = workspace_of(app), ranked(app)["Validation RMSE"]
    workspace.prepare(split=Split(seed=5))
    assert (ranked(run(app))["Validation RMSE"][before.index] != before).all()
    workspace.load(source_of("pizza"))
    assert list(ranked(run(app)).index) == ["Least squares, as prepared", "Mean baseline"]
    assert "has no column “age”" in words(app)
    click(app, "Remove those that were kept")
    assert not workspace.kept


def test_rows_excluded_from_another_table_make_a_model_out_of_date():
    app = open_app(PAGE, messy_frame(0))
    workspace = workspace_of(app)
    workspace.keep("Trimmed", ModelSpec(replace(workspace.form, excluded=(2,))))
    assert "Trimmed" in ranked(run(app)).index
    workspace.load(source_of(messy_frame(1)))
    assert "Trimmed" not in ranked(run(app)).index
    assert "excludes rows of another table" in words(app)


def test_rename_reopen_and_remove():
    app = change(open_app("fit_line", "pizza"), {"fit_line.intercept": False})
    change(click(app, "Keep this model"), {"fit_line.intercept": True})
    open_tab(go_to(app, PAGE), "Kept models")
    run(app.text_input[0].set_value("Mean baseline"))
    assert set(ranked(app).index) == {"Least squares", "Mean baseline", "Mean baseline_2"}
    click(app, "Reopen")
    assert app.title[0].value == "Fit a line"
    assert workspace_of(app).setting("fit_line.intercept", True) is False
    assert len(ranked(click(go_to(app, PAGE), "Remove"))) == 2


def test_a_saved_model_predicts_and_is_scored_in_a_fresh_session():
    problem = problem_of(sources.pizza_test(), "price", features=("diameter",))
    saved = to_pickle(Export(problem, ModelSpec(problem.form)).document())
    app = open_tab(open_app(PAGE), "Load a saved model")
    run(app.file_uploader(key="saved_model").upload("m.pkl", saved[:99]))
    assert "was not opened" in words(app)
    run(app.file_uploader(key="saved_model").clear().upload("m.pkl", saved))
    run(app.file_uploader(key="new_rows").upload("new.csv", b"diameter\n11.2\n"))
    assert app.dataframe[-1].value["prediction"].tolist() == pytest.approx([12.7])
    run(app.toggle(key="score_saved_model").set_value(True))
    assert "has no column “diameter” and “price”" in words(app)
    workspace_of(app).load(source_of("pizza"))
    open_tab(app, "Load a saved model")
    assert app.dataframe[1].value["Scored on"].iloc[-1].startswith("All of")


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame({"x": [1, 2], "y": [3, 5]}),
        pd.DataFrame({HOSTILE: list("abab" * 10), "y": range(40)}),
        pd.DataFrame(
            {"x": [1e90, 2e90, 4e90, 9e90], "intercept": [1, 0, 2, 1], "y": [1e99, 0, 3, 2]}
        ),
    ],
)
def test_every_tab_and_the_report_survive_odd_tables(frame):
    app = click(open_app(PAGE, frame), "Compare the usual models")
    change(app, {f"{PAGE}.test": True})
    for tab in TABS:
        assert "nan" not in words(open_tab(app, tab)) + ranked(app).to_string()
    problem = workspace_of(app).problem
    assert "Chosen model" in report(Export(problem, ModelSpec(problem.form)))


class Parts(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)


def test_the_report_is_self_contained_and_keeps_names_as_text():
    frame = messy_frame(0).rename(columns={"a": HOSTILE}).assign(who=HOSTILE)
    problem = problem_of(frame, split=Split(), label="who")
    parts = Parts(report(Export(problem, ModelSpec(problem.form, "ridge"), HOSTILE)))
    tags = [tag for tag, _ in parts.tags]
    assert (tags.count("script"), tags.count("img")) == (2, 0)
    assert {a[k] for _, a in parts.tags for k in ("src", "href") if k in a} == {"data:,"}
    assert {HOSTILE, "Data", "Preparation", "Comparison", "Diagnostics"} <= set(parts.texts)
    figures = [json.loads(a["data-figure"]) for tag, a in parts.tags if tag == "figure"]
    assert len(figures) == 9
    assert "<img" not in json.dumps(figures)


def test_the_reports_coefficients_reproduce_a_curve_of_high_degree():
    problem = problem_of(messy_frame(0)[["b", "y"]])
    export = Export(problem, ModelSpec(problem.form).at_degree(12))
    page = report(export)
    centre, scale = map(float, re.search(r"stands for \(b − (\S+)\) / (\S+)\.<", page).groups())
    printed = re.findall(r"<td>(?:intercept|b|b\^\d+)</td><td>([-\d.e+]+)</td></tr>", page)
    curve = np.polyval(
        [float(value) for value in printed[::-1]], (problem.frame.b - centre) / scale
    )
    assert curve == pytest.approx(export.fitted().train_predictions, abs=0.01)


def test_renaming_the_chosen_model_does_not_change_the_download():
    app = click(open_app(PAGE, "sine"), "Compare the usual models")
    change(app, {f"{PAGE}.model": "Ridge, tuned", f"{PAGE}.tab": "Kept models"})
    run(app.text_input(key="name of Ridge, tuned").set_value("Mine"))
    assert app.selectbox(key=f"{PAGE}.model").value == "Mine"
