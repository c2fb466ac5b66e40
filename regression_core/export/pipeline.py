"""A saved model as a Pipeline of stock scikit-learn steps, which loads without our packages.

Nothing is learned here. The steps are fitted to two made-up rows, only so that scikit-learn
takes them as fitted, and then the model's own numbers are put in.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer, TransformedTargetRegressor
from sklearn.dummy import DummyRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import ElasticNet, Lasso, LinearRegression, Ridge
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    OneHotEncoder,
    PolynomialFeatures,
    StandardScaler,
)

from regression_core.arrays import Floats
from regression_core.design.encoding import Encoding
from regression_core.design.features import EPOCH, Level, as_numbers
from regression_core.export.document import Category, Column, Document
from regression_core.export.restoring import SavedModel
from regression_core.export.term_order import sklearn_order
from regression_core.model import in_own_units
from regression_core.table.columns import PADDING
from regression_core.table.numbers import numeric_codes

Step = tuple[str, Any]
_PADDED = f"^[{PADDING}]+|[{PADDING}]+$"
_MADE_UP_TARGET = [1.0, 2.0]


def build_pipeline(saved: SavedModel) -> Pipeline:
    """It predicts from a DataFrame with the original columns, unscaled and unencoded."""
    document, encoding = saved.document, saved.model.encoding
    if len(encoding.terms) == 1:
        constant = float(in_own_units(saved.model.weights, document.smearing)[0])
        mean = DummyRegressor(strategy="constant", constant=constant)
        return Pipeline([("model", mean.fit([[0], [0]], _MADE_UP_TARGET))])
    columns = {column.name: column for column in document.source.columns}
    by_term = (encoding.to_powers(encoding.scalings) @ saved.model.weights).astype(np.float64)
    branches, slopes, intercept = [], [], float(by_term[0])
    if numbers := [number.name for number in encoding.numbers]:
        branches.append(("numbers", _numbers(encoding, [columns[n] for n in numbers]), numbers))
        slopes.append(by_term[[t for t in sklearn_order(encoding) if encoding.terms[t].powers]])
    for index, category in enumerate(document.categories):
        branch, positions = _category(category, columns[category.name])
        branches.append((f"category {index + 1}", branch, [category.name]))
        terms = encoding.level_columns[index]
        effects = np.where(terms > 0, by_term[terms], 0)
        # An unseen level is all zeros here, so the baseline's own term moves into the intercept.
        slopes.append(effects[positions] - effects[0])
        intercept += effects[0]
    encode = ColumnTransformer(branches).fit(_made_up_rows(document))
    if numbers:
        _set_numbers(encode.named_transformers_["numbers"], encoding)
    renamed = {c.pandas_name: c.name for c in columns.values() if c.pandas_name}
    steps = [_call("rename", pd.DataFrame.rename, columns=renamed)] if renamed else []
    model = _estimator(document, np.concatenate(slopes), intercept)
    return Pipeline([*steps, ("encode", encode), ("model", model)])


def _call(name: str, function: Callable[..., Any], **arguments: Any) -> Step:
    """One of pandas' own functions as a step. A pickle holds it by name."""
    return name, FunctionTransformer(function, kw_args=arguments)


def _made_up_rows(document: Document) -> pd.DataFrame:
    cells = {"number": 0.0, "text": "", "date": EPOCH}
    return pd.DataFrame({c.name: [cells[c.kind]] * 2 for c in document.source.columns})


def _numbers(encoding: Encoding, columns: list[Column]) -> Pipeline:
    steps = [*_as_floats(columns), ("fill", SimpleImputer(strategy="median"))]
    steps.append(("scale", StandardScaler()))
    if encoding.interactions:
        degree, only = max(encoding.degree, 2), encoding.degree == 1
        products = PolynomialFeatures(degree, interaction_only=only, include_bias=False)
        steps.append(("products", products))
    elif encoding.degree > 1:
        # One column at a time, or PolynomialFeatures would also make every product of them.
        powers = PolynomialFeatures(encoding.degree, include_bias=False)
        each = [(f"number {index + 1}", powers, [index]) for index in range(len(columns))]
        steps.append(("powers", ColumnTransformer(each)))
    return Pipeline(steps)


def _set_numbers(branch: Pipeline, encoding: Encoding) -> None:
    branch["fill"].statistics_ = np.array([number.fill for number in encoding.numbers])
    scaler = branch["scale"]
    scaler.mean_, scaler.scale_ = np.array(encoding.scalings).T.copy()
    scaler.var_ = scaler.scale_**2


def _as_floats(columns: list[Column]) -> list[Step]:
    """The file's spellings of "missing" become NaN, and dates become days."""
    steps = []
    blanks = {
        c.name: [*c.missing, *numeric_codes(c.missing).values()] for c in columns if c.missing
    }
    if blanks:
        steps.append(_call("blanks", pd.DataFrame.replace, to_replace=blanks, value=np.nan))
    if any(column.kind == "date" for column in columns):
        each = [
            (f"column {index + 1}", _days(column), column.name)
            if column.kind == "date"
            else (f"column {index + 1}", "passthrough", [column.name])
            for index, column in enumerate(columns)
        ]
        steps.append(("dates", ColumnTransformer(each)))
    return steps


def _days(column: Column) -> Pipeline:
    # A date in another format must fail, and not pass for a blank.
    errors = "coerce" if column.has_strays else "raise"
    return Pipeline(
        [
            _call("trim", pd.Series.replace, to_replace=_PADDED, value="", regex=True),
            _call("parse", pd.to_datetime, format=column.date_format, errors=errors, utc=True),
            _call("elapsed", pd.Series.sub, other=EPOCH.tz_localize("UTC")),
            _call("days", pd.Series.div, other=pd.Timedelta(days=1)),
            _call("column", pd.Series.to_frame),
        ]
    )


def _category(category: Category, column: Column) -> tuple[Pipeline, list[int]]:
    """A category's steps, and for each column that they make, the position of its level."""
    if column.kind == "text":
        spellings = _spellings(category, column)
        values, positions = np.array(list(spellings), dtype=object), list(spellings.values())
        steps = [
            _call("cells", pd.DataFrame.astype, dtype="object"),
            _call("blanks", pd.DataFrame.fillna, value=category.nan_level or ""),
            _call("text", pd.DataFrame.astype, dtype="str"),
            _call("trim", pd.DataFrame.replace, to_replace=_PADDED, value="", regex=True),
        ]
    else:
        levels = pd.Series(category.levels, dtype="object")
        values = as_numbers(pd.to_datetime(levels) if column.kind == "date" else levels)
        positions = list(range(len(values)))
        floats = [_call("codes", pd.DataFrame.astype, dtype="float64")] * (column.kind == "number")
        steps = [*_as_floats([column]), *floats]
    one_hot = OneHotEncoder(categories=[values], handle_unknown="ignore")
    return Pipeline([*steps, ("levels", one_hot)]), positions


def _spellings(category: Category, column: Column) -> dict[str, int]:
    """Every text that may stand for a level, with the level's position."""
    position: dict[Level, int] = {level: index for index, level in enumerate(category.levels)}
    found = {str(level or ""): index for level, index in position.items()}
    others: list[tuple[str, Level]] = [(word, None) for word in column.missing]
    others += [(written.strip(PADDING), level) for written, level in category.spellings]
    others += [(text, level) for level in position for text in _retyped(str(level))]
    for text, level in others:
        if level in position:
            found.setdefault(text, position[level])
    return found


def _retyped(level: str) -> list[str]:
    """What is left of `TRUE` or `007` once pandas has taken it for a truth value or a number."""
    if level.lower() in ("true", "false"):
        return [level.capitalize()]
    return [
        text
        for value in numeric_codes([level]).values()
        for text in (str(value), str(value).removesuffix(".0"))
    ]


def _estimator(document: Document, slopes: Floats, intercept: float) -> Any:
    linear = {
        "ridge": Ridge(document.alpha),
        "lasso": Lasso(document.alpha),
        "elasticnet": ElasticNet(document.alpha, l1_ratio=document.l1_ratio),
    }.get(document.method, LinearRegression())
    linear.set_params(fit_intercept=document.intercept)
    linear.coef_, linear.intercept_, linear.n_features_in_ = slopes, intercept, len(slopes)
    if document.smearing is None:
        return linear
    # exp(fitted) x smearing = exp(fitted + log smearing).
    linear.intercept_ += math.log(document.smearing)
    logged = TransformedTargetRegressor(DummyRegressor(), func=np.log, inverse_func=np.exp)
    logged.fit([[0], [0]], _MADE_UP_TARGET)
    logged.regressor = logged.regressor_ = linear
    return logged
