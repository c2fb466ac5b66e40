"""A scikit-learn script that refits a model from the user's file, and prints the same scores.

Users' text enters it only as string literals, never in a comment or a name.
"""

import re

from regression_core.export.saving import Export
from regression_core.export.script_model import model_lines
from regression_core.export.script_rows import row_lines
from regression_core.export.sources import file_name
from regression_core.naming import model_name
from regression_core.table.loading import literal, wrapped

_SKLEARN = {
    "compose": ["make_column_transformer"],
    "dummy": ["DummyRegressor"],
    "impute": ["SimpleImputer"],
    "linear_model": ["ElasticNet", "Lasso", "LinearRegression", "Ridge", "SGDRegressor"],
    "metrics": ["mean_absolute_error", "r2_score", "root_mean_squared_error"],
    "model_selection": ["GroupShuffleSplit", "train_test_split"],
    "pipeline": ["make_pipeline"],
    "preprocessing": [
        *("MaxAbsScaler", "MinMaxScaler", "OneHotEncoder", "PolynomialFeatures", "StandardScaler")
    ],
}
_STRINGS_AND_COMMENTS = re.compile(r'"(?:\\.|[^"\\\n])*"|#.*')


def script(export: Export) -> str:
    fitted = export.fitted()
    sections = [_constants(export), *row_lines(export), *model_lines(fitted), _scoring(export)]
    body = "\n\n".join("\n".join(lines) for lines in sections if lines)
    about = [
        f'"""{model_name(fitted.spec)}: fitted on {export.fitted_on} with scikit-learn.',
        "",
        "Written by Regression Explorer. If the data file has moved, give its path as an argument.",
    ]
    if fitted.spec.method == "descent":
        about.append("SGDRegressor takes its own steps, so its scores are only close to the app's.")
    return "\n".join([*about, '"""', "", *_imports(body), "", body, ""])


def _imports(body: str) -> list[str]:
    used = set(re.findall(r"\w+", _STRINGS_AND_COMMENTS.sub("", body)))
    lines = ["import sys", "", *["import numpy as np"] * ("np" in used), "import pandas as pd"]
    for module, names in _SKLEARN.items():
        if needed := [name for name in names if name in used]:
            lines.append(f"from sklearn.{module} import {', '.join(needed)}")
    return lines


def _constants(export: Export) -> list[str]:
    problem, encoding = export.problem, export.fitted().design.encoding
    files = {"DATA": problem.table, "TEST_DATA": problem.test_table}
    lines = [
        f"{name} = sys.argv[{place}] if len(sys.argv) > {place} else {literal(file_name(table))}"
        for place, (name, table) in enumerate(files.items(), 1)
        if table
    ]
    lines.append(f"TARGET = {literal(problem.target_name)}")
    if encoding.numbers:
        lines += wrapped("NUMBERS = [", (literal(n.name) for n in encoding.numbers), "]")
    if encoding.categories:
        lines += wrapped("CATEGORIES = [", (literal(c.name) for c in encoding.categories), "]")
    return lines


def _scoring(export: Export) -> list[str]:
    parts = '[("train", train), ("test", test)]' if export.has_test_rows else '[("train", train)]'
    predicted = "model.predict(rows)"
    if export.spec.form.log_target:
        predicted = f"np.exp({predicted}) * smearing"
    unseen = []
    encoding = export.fitted().design.encoding
    if export.has_test_rows and encoding.categories and not encoding.intercept:
        unseen = [
            "# A level unseen in training counts as the first.",
            "first, seen = CATEGORIES[0], train[CATEGORIES[0]].sort_values()",
            "test[first] = test[first].where(test[first].isin(seen), seen.iloc[0])",
        ]
    return [
        *unseen,
        f"for name, rows in {parts}:",
        f"    actual, predicted = rows[TARGET], {predicted}",
        "    r2 = r2_score(actual, predicted)",
        "    rmse = root_mean_squared_error(actual, predicted)",
        "    mae = mean_absolute_error(actual, predicted)",
        '    print(f"{name}: R2 {r2:.6f}  RMSE {rmse:.8g}  MAE {mae:.8g}  ({len(rows)} rows)")',
    ]
