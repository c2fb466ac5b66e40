"""scikit-learn pipelines that do what our encoding and comparison do."""

import warnings

import numpy as np
from sklearn import linear_model as sk
from sklearn.compose import ColumnTransformer
from sklearn.dummy import DummyRegressor
from sklearn.impute import SimpleImputer
from sklearn.model_selection import KFold, cross_validate
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, OneHotEncoder, StandardScaler

warnings.filterwarnings("ignore", module="sklearn")


def encoded(features, estimator, squares=False):
    numbers = list(features.select_dtypes("number"))
    steps = [SimpleImputer(strategy="median")]
    if squares:
        steps += [MinMaxScaler((-1, 1)), make_union("passthrough", FunctionTransformer(np.square))]
    levels = OneHotEncoder(drop="first", handle_unknown="ignore", sparse_output=False)
    columns = ColumnTransformer([("numbers", make_pipeline(*steps), numbers)], remainder=levels)
    return make_pipeline(columns, StandardScaler(), estimator)


def usual_comparison(problem):
    """Each model on 10 folds, then on all training rows, with scikit-learn's own quick tuning."""
    rows = problem.frame.iloc[problem.rows.train]
    features, y = rows[list(problem.form.features)], rows[problem.target_name]
    models = [
        DummyRegressor(),
        encoded(features, sk.LinearRegression()),
        encoded(features, sk.LinearRegression(), squares=True),
        encoded(features, sk.RidgeCV(np.geomspace(1e-2, 1e6, 100))),
        encoded(features, sk.LassoCV(cv=9)),
        encoded(features, sk.ElasticNetCV(cv=9)),
        encoded(features, sk.SGDRegressor(eta0=1e-4)),
    ]
    folds, scoring = KFold(10, shuffle=True, random_state=0), ["r2", "neg_mean_absolute_error"]
    for model in models:
        cross_validate(model, features, y, cv=folds, scoring=scoring)
        model.fit(features, y).score(features, y)
