"""Folds made by merging triangles must equal a pipeline refitted on each fold's rows."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import ElasticNet, Lasso, LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold, PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, PolynomialFeatures, StandardScaler

from regression_core import ModelSpec, Split, cross_validate, fit, sweep
from tests.problems import messy_frame, problem_of

pytestmark = pytest.mark.filterwarnings("ignore:Found unknown categories")
EXACT = {"tol": 1e-13, "max_iter": 10**6}
PEERS = {
    "ols": LinearRegression(tol=1e-12),
    "ridge": Ridge(0.05),
    "lasso": Lasso(0.05, **EXACT),
    "elasticnet": ElasticNet(0.05, l1_ratio=0.5, **EXACT),
}
FIVE_FOLDS, KFOLD = Split("none", folds=5), KFold(5, shuffle=True, random_state=0)


def pipeline(estimator, degree=1, numbers=("a", "b", "c")):
    powers = PolynomialFeatures(degree, include_bias=False)
    numeric = make_pipeline(SimpleImputer(strategy="median"), MinMaxScaler((-1, 1)), powers)
    levels = OneHotEncoder(drop="first", handle_unknown="ignore", sparse_output=False)
    columns = ColumnTransformer([("n", numeric, list(numbers)), ("c", levels, ["kind"])])
    return make_pipeline(columns, StandardScaler(), estimator)


def spec_of(problem, method, degree=1):
    form = replace(problem.form, degree=degree, interactions=degree > 1)
    return ModelSpec(form, method, () if method == "ols" else (0.05,))


def in_row_order(validation):
    return validation.predictions[np.argsort(validation.rows)]


@pytest.mark.parametrize("method", PEERS)
@pytest.mark.parametrize(("seed", "degree"), [(0, 1), (1, 2), (2, 3)])
def test_held_out_predictions_equal_a_refitted_pipelines(method, seed, degree):
    frame = messy_frame(seed)
    problem = problem_of(frame, split=FIVE_FOLDS)
    spec = spec_of(problem, method, degree)
    theirs = cross_val_predict(pipeline(PEERS[method], degree), frame, frame.y, cv=KFOLD)
    np.testing.assert_allclose(in_row_order(cross_validate(problem, spec)), theirs, rtol=1e-7)
    errors = [np.mean((theirs - frame.y)[rows] ** 2) for _, rows in KFOLD.split(frame)]
    np.testing.assert_allclose(sweep(problem, spec).fold_errors[:, 0], errors, rtol=1e-6)


@pytest.mark.parametrize("method", ["ols", "ridge", "lasso"])
def test_a_degree_sweep_with_a_far_outlier_equals_refitted_pipelines(method):
    frame = messy_frame(3)
    frame.loc[11, "b"] = 2200
    problem = problem_of(frame, split=FIVE_FOLDS, features=("b", "kind"))
    tried = sweep(problem, replace(spec_of(problem, method), degrees=(1, 3, 6)))
    for ours, degree in zip(tried.fold_errors.T, tried.spec.degrees, strict=True):
        peer = pipeline(PEERS[method], degree, ["b"])
        misses = cross_val_predict(peer, frame, frame.y, cv=KFOLD) - frame.y
        errors = [np.mean(misses[rows] ** 2) for _, rows in KFOLD.split(frame)]
        np.testing.assert_allclose(ours, errors, rtol=1e-5)


def test_the_minimum_norm_curve_is_the_pseudoinverses():
    frame = messy_frame(4, rows=10)
    problem = problem_of(frame, features=("b", "c", "kind"))
    spec = replace(spec_of(problem, "ols", 3), minimum_norm=True)
    new = messy_frame(5, rows=10)
    theirs = pipeline(PEERS["ols"], 3, ["b", "c"]).fit(frame, frame.y).predict(new)
    np.testing.assert_allclose(fit(problem, spec).model.predict(new), theirs, rtol=1e-7)


def test_nested_cross_validation_tunes_inside_each_fold():
    frame, alphas = messy_frame(6, rows=60), (100, 30, 10, 3, 1, 0.1)
    problem = problem_of(frame, split=FIVE_FOLDS)
    ours = cross_validate(problem, replace(spec_of(problem, "ridge", 2), alphas=alphas))
    theirs, picked = np.empty(len(frame)), set()
    for train, held_out in KFOLD.split(frame):
        search = GridSearchCV(
            pipeline(Ridge(), 2),
            {"ridge__alpha": alphas},
            scoring="neg_mean_squared_error",
            cv=PredefinedSplit(problem.rows.block[train]),
        ).fit(frame.iloc[train], frame.y.iloc[train])
        theirs[held_out] = search.predict(frame.iloc[held_out])
        picked.add(search.best_index_)
    assert len(picked) > 1
    np.testing.assert_allclose(in_row_order(ours), theirs, rtol=1e-8)


def test_an_excluded_row_never_trains_but_is_still_scored():
    frame = messy_frame(7)
    frame.loc[20, "y"] = 500
    problem = problem_of(frame, split=FIVE_FOLDS)
    spec = ModelSpec(replace(problem.form, excluded=(21,)))
    theirs = np.empty(len(frame))
    for train, held_out in KFOLD.split(frame):
        rows = frame.iloc[train[train != 20]]
        theirs[held_out] = pipeline(PEERS["ols"]).fit(rows, rows.y).predict(frame.iloc[held_out])
    validation = cross_validate(problem, spec)
    np.testing.assert_allclose(in_row_order(validation), theirs, rtol=1e-8)
    errors = [fold.mse for fold in validation.folds]
    np.testing.assert_allclose(sweep(problem, spec).fold_errors[:, 0], errors)


def test_a_log_target_is_smeared_with_each_folds_own_residuals():
    frame = messy_frame(8)
    problem = problem_of(frame, split=FIVE_FOLDS, log_target=True)
    theirs = np.empty(len(frame))
    for train, held_out in KFOLD.split(frame):
        rows = frame.iloc[train]
        peer = pipeline(PEERS["ols"]).fit(rows, np.log(rows.y))
        smearing = np.mean(rows.y / np.exp(peer.predict(rows)))
        theirs[held_out] = smearing * np.exp(peer.predict(frame.iloc[held_out]))
    ours = in_row_order(cross_validate(problem, ModelSpec(problem.form)))
    np.testing.assert_allclose(ours, theirs, rtol=1e-9)


@pytest.mark.parametrize("method", [*PEERS, "descent"])
def test_changing_test_rows_changes_no_encoding_and_no_coefficient(method):
    frame = messy_frame(9)
    before = problem_of(frame, split=Split())
    changed = frame.copy()
    changed.loc[before.rows.test, ["a", "b", "c", "kind", "y"]] = [1e6, np.nan, -5, "A", 1e3]
    after = problem_of(changed, split=Split())
    old, new = (fit(p, ModelSpec(replace(p.form, degree=2), method)) for p in (before, after))
    assert old.model.encoding == new.model.encoding
    assert old.spec == new.spec
    np.testing.assert_array_equal(old.coefficients, new.coefficients)
    assert "kind[A]" in next(note.text for note in new.notes if note.code == "unseen_level")


def test_without_an_intercept_an_unseen_level_still_counts_as_the_baseline():
    problem, new = problem_of(messy_frame(0), split=FIVE_FOLDS), messy_frame(1).assign(kind="new")
    usual, through_origin = (ModelSpec(replace(problem.form, intercept=i)) for i in (True, False))
    np.testing.assert_allclose(
        *(fit(problem, s).model.predict(new) for s in (usual, through_origin))
    )
    np.testing.assert_allclose(
        *(cross_validate(problem, s).predictions for s in (usual, through_origin))
    )
