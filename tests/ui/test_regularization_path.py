"""The regularization-path page, driven without a browser."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso
from sklearn.preprocessing import StandardScaler

from regression_core import InputError, candidates
from regression_ui.views.path.choices import read_alphas
from tests.ui.driving import chart_of, click, open_app, words, workspace_of
from tests.ui.sweeps import ODD_TABLES, assert_readable, set_controls

PAGE = "regularization_path"


def test_one_click_leads_from_the_sine_to_the_terms_that_matter():
    app = open_app(PAGE)
    assert "of 9 terms" in words(app)
    assert chart_of(app)["panels"][2]["layers"][-1]["kind"] == "Curve"
    terms = click(app, "Watch lasso find the 4 features of 20 that matter").dataframe[0].value
    assert set(terms["Term"][:4]) == {"x01", "x02", "x05", "x12"}
    assert terms["Folds that keep it"][:4].tolist() == [10] * 4
    paths = chart_of(app)["panels"][0]["figure"]
    assert len(paths["data"]) == 1 + 8


def test_a_typed_alpha_gives_scikit_learns_coefficients_and_is_kept_fixed():
    app = open_app(PAGE, example="diabetes", alphas="10, 5, 1 0", lasso_alpha="10")
    problem = workspace_of(app).problem
    rows = problem.frame.iloc[problem.rows.train]
    x = StandardScaler().fit_transform(rows.drop(columns="progression"))
    expected = Lasso(10, tol=1e-12).fit(x, rows.progression).coef_
    chart = chart_of(app)
    assert chart["frames"]["labels"] == ["10", "5", "1", "0"]
    assert chart["panels"][3]["layers"][0]["sizes"][0] == pytest.approx(expected, abs=1e-6)
    assert f"with {np.count_nonzero(expected)} of 10 terms" in chart["frames"]["captions"][0]
    assert workspace_of(click(app, "Keep this model")).kept[0].spec.alphas == (10,)
    app = set_controls(app, PAGE, tab="Objective")
    assert [code.value for code in app.code] == [
        "Lasso(alpha=10)",
        "glmnet(x, y, alpha=1, lambda=10)",
    ]
    assert r"\text{MSE} + 20 \sum_j |b_j|" in words(app)


def test_the_best_alpha_is_kept_as_tuned():
    (kept,) = workspace_of(click(open_app(PAGE, "sparse"), "Keep this model")).kept
    assert kept.spec.tunes_alpha


def test_sparse_data_favours_the_lasso():
    app = open_app(PAGE, example="sparse", penalty="ridge", tab="Which penalty?")
    assert "degrees of freedom" in words(app)
    assert "Lasso does best on this data" in words(app)


def test_a_solver_that_does_not_converge_is_reported(monkeypatch):
    solver = candidates.elastic_net_path

    def gives_up(*arguments):
        path = solver(*arguments)
        return path._replace(converged=~path.converged)

    monkeypatch.setattr(candidates, "elastic_net_path", gives_up)
    assert "did not converge" in words(open_app(PAGE))


@pytest.mark.parametrize("typed", ["0.1 1 10", "[0.1, 1, 10]", "0.1,1,10", "1e1;1; .1, 1,"])
def test_alphas_as_people_type_them(typed):
    assert read_alphas(typed) == (10, 1, 0.1)


@pytest.mark.parametrize("typed", ["0,1 0,5", "1,000", "ten", "-1", "nan", "inf"])
def test_doubtful_alphas_are_refused(typed):
    with pytest.raises(InputError):
        read_alphas(typed)


@pytest.mark.parametrize("name", ODD_TABLES)
def test_odd_tables_give_a_readable_picture(name):
    app = open_app(PAGE, ODD_TABLES[name])
    for controls in (
        {"penalty": "elasticnet", "mix": 0.0, "test": True, "tab": "Which penalty?"},
        {"mix": 1.0, "geometry": True, "degree": 2, "across": 99, "tab": "Terms"},
        {"alphas": "0", "tab": "Objective"},
    ):
        assert_readable(set_controls(app, PAGE, **controls))
