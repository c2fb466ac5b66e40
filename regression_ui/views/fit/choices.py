"""The controls that say which least-squares model to fit."""

from dataclasses import replace

from regression_core import Form
from regression_ui.widgets import controls
from regression_ui.widgets.controls import setting
from regression_ui.widgets.features import choose_feature
from regression_ui.workspace import Workspace


def choose_form(workspace: Workspace) -> Form:
    form = replace(workspace.form, features=_choose_features(workspace.form.features))
    intercept = controls.toggle(
        "Intercept",
        setting("fit_line.intercept", True),
        help="Off, the line is forced through zero. R² still compares it with the mean.",
    )
    numbers = [name for name in form.features if not workspace.problem.is_category(name)]
    interactions = len(numbers) > 1 and controls.toggle(
        "Interactions",
        setting("fit_line.interactions", False),
        help="Adds the product of each pair of numbers, so that one can change another's effect.",
    )
    return replace(form, intercept=intercept, interactions=interactions)


def _choose_features(features: tuple[str, ...]) -> tuple[str, ...]:
    meaning = "One number gives a line that you can drag, and two a plane that you can turn."
    first = choose_feature("fit_line", features, meaning, width=210)
    if first is None:
        return features
    each: dict[str | None, str] = {name: name for name in features if name != first}
    bound = setting("fit_line.second", None, str | None)
    second = controls.select("and", bound, {None: "Nothing else"} | each, width=170)
    return (first,) if second is None else (first, second)
