"""The controls that say which polynomials to sweep."""

import math
from dataclasses import replace

from regression_core import Form, InputError, ModelSpec
from regression_core.examples import CATALOGUE
from regression_core.exploring.complexity import highest_degree, most_telling, numeric_features
from regression_core.notes import counted
from regression_core.spec import Method
from regression_ui import text
from regression_ui.views.sweep.truth import generated
from regression_ui.widgets import controls
from regression_ui.widgets.controls import setting
from regression_ui.workspace import Source, Workspace

NUMBERS, EVERYTHING, SEVERAL = "*numbers", "*all", "*several"
_PENALTIES: dict[Method, str] = {"ols": "None", "ridge": "Ridge", "lasso": "Lasso"}
_MORE_ROWS = (15, 200, 1_000, 10_000)


def choose_request(workspace: Workspace) -> ModelSpec:
    form = _choose_form(workspace)
    _choose_rows(workspace)
    degrees = tuple(range(highest_degree(workspace.problem, form) + 1))
    method = controls.segments(
        "Penalty",
        setting("overfitting.penalty", "ols", Method),
        _PENALTIES,
        help="A charge on large coefficients, which calms a high degree without lowering it.",
    )
    if method == "ols":
        return ModelSpec(form, degrees=degrees, minimum_norm=True)
    return ModelSpec(form, method, (_choose_alpha(workspace, method),), degrees=degrees)


def set_rows(workspace: Workspace, rows: int) -> None:
    if choice := workspace.source.choice:
        workspace.revise(Source.of_example(replace(choice, rows=rows)))


def _choose_form(workspace: Workspace) -> Form:
    problem, form = workspace.problem, workspace.form
    numbers = numeric_features(problem, form)
    if len(form.features) == 1 or not numbers:
        return form
    groups = {NUMBERS: f"All {len(numbers)} numbers"} if len(numbers) > 1 else {}
    if len(numbers) < len(form.features):
        groups[EVERYTHING] = f"All {counted(len(form.features), 'feature')}"
    first = most_telling(problem, form)
    chosen = controls.select(
        "Predict from",
        setting("overfitting.feature", first),
        groups | {SEVERAL: "Several of my choice"} | {name: name for name in numbers},
        help="One number gives a curve to look at. Each further one gets its own powers.",
        width=190,
    )
    features = {NUMBERS: numbers, EVERYTHING: form.features}.get(chosen, (chosen,))
    if chosen == SEVERAL:
        bound = setting("overfitting.features", [first], list[str])
        features = tuple(dict.fromkeys(controls.multiselect("Features", bound, form.features)))
        if not features:
            raise InputError("no_features", "Choose at least one feature to predict from.")
    interactions = len(set(features) & set(numbers)) > 1 and controls.toggle(
        "Interactions",
        setting("overfitting.interactions", False),
        help="Adds products of different numbers, up to the same degree. Terms multiply quickly.",
    )
    return replace(form, features=features, interactions=interactions)


def _choose_rows(workspace: Workspace) -> None:
    if (example := generated(workspace)) and example.rows:
        counts = {example.rows, CATALOGUE[example.key].rows or example.rows, *_MORE_ROWS}
        controls.select(
            "Rows",
            controls.Binding(
                "overfitting.rows", example.rows, example.rows, lambda n: set_rows(workspace, n)
            ),
            {count: f"{count:,}" for count in sorted(counts)},
            help="Draws this example afresh, for every page. More rows can carry a higher degree.",
            width=105,
        )


def _choose_alpha(workspace: Workspace, method: Method) -> float:
    """The default follows the data's size and units, and no score, so it is not tuned."""
    problem = workspace.problem

    def usual_power() -> int:
        target = problem.target[problem.rows.train]
        spread = 1.0 if workspace.form.log_target else target.std()
        return round(math.log10((len(target) if method == "ridge" else spread) / 50))

    power = problem.memo.get((_choose_alpha, method), usual_power)
    alphas = [float(f"1e{power + step}") for step in range(-4, 5)]
    return controls.select(
        "alpha",
        setting(f"overfitting.{method}_alpha", alphas[4]),
        {alpha: text.number(alpha) for alpha in alphas},
        help="The penalty's strength, the same at every degree. The next page tunes it.",
        width=105,
    )
