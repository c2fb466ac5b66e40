"""The controls that say how to descend, and how to look at it."""

from dataclasses import replace
from typing import Any

import numpy as np

from regression_core import DescentSettings, Form
from regression_core.descending import DescentSpace
from regression_core.descent import METHODS, SCHEDULES
from regression_core.descent.settings import MAX_EPOCHS
from regression_core.exploring.racing import Clock
from regression_core.limits import MAX_MAGNITUDE
from regression_ui.figures.descent import View, parameter_names
from regression_ui.widgets import controls
from regression_ui.widgets.controls import Binding
from regression_ui.widgets.features import choose_feature
from regression_ui.workspace import Workspace

PAGE = "gradient_descent"
_CLOCKS: dict[Clock, str] = {"steps": "Steps", "rows": "Rows read"}
_METHOD_HELP = (
    "Each step follows the gradient of all rows (full-batch), of one row (stochastic), of a few "
    "(mini-batch), or the mean of every row's last gradient (stochastic average). Momentum keeps "
    "some of its speed, and Adam also gives each parameter a step size of its own."
)


def setting(name: str, default: Any, kind: Any = None) -> Binding[Any]:
    return controls.setting(f"{PAGE}.{name}", default, kind)


def choose_form(workspace: Workspace) -> Form:
    meaning = "With one number there are two parameters, and the whole surface can be seen."
    feature = choose_feature(PAGE, workspace.form.features, meaning)
    return workspace.form if feature is None else replace(workspace.form, features=(feature,))


def choose_methods() -> list[str]:
    """The lead, and then its rivals."""
    lead = controls.select("Method", setting("method", "gd"), METHODS, help=_METHOD_HELP)
    others = {method: name for method, name in METHODS.items() if method != lead}
    bound = setting("rivals", [], list[str])
    rivals = controls.multiselect(
        "Race against",
        replace(bound, value=[method for method in dict.fromkeys(bound.value) if method != lead]),
        others,
        placeholder="Nothing",
        help="All start from one point. The blackboard and Keep follow the method above.",
    )
    return [lead, *rivals]


def choose_standardize() -> bool:
    return controls.toggle(
        "Standardise",
        setting("standardize", True),
        help="Shifts and scales each feature to mean 0 and spread 1. The best line stays the same, "
        "but a narrow valley becomes a rounder bowl.",
    )


def choose_details(methods: list[str]) -> DescentSettings:
    """What most descents leave alone."""
    schedule = controls.select(
        "Rate schedule",
        setting("schedule", None, str | None),
        {None: "Automatic"} | SCHEDULES,
        help="Inverse scaling divides the rate by the step's fourth root, and scikit-learn's "
        "“optimal” by about the step. Adaptive halves it when the loss rises.",
    )
    epochs = _optional("Most epochs", "epochs", 1, MAX_EPOCHS, "An epoch reads every row once.")
    meaning = "Stop once the loss is within this share of the least possible. 0 runs every epoch."
    tolerance = _optional("Tolerance", "tolerance", 0.0, 1.0, meaning)
    batch = None
    if "minibatch" in methods:
        batch = _optional("Batch size", "batch", 1, 10**9, "The rows that each step reads.")
    meaning = "Adds this, times half the sum of the squared slopes, to the loss: ridge regression."
    l2 = _optional("L2 penalty", "l2", 0.0, MAX_MAGNITUDE, meaning, "None")
    early = controls.toggle(
        "Stop early",
        setting("early", False),
        help="Holds out a fifth of the training rows, and stops when their error stops falling.",
    )
    return DescentSettings(
        schedule=schedule,
        epochs=epochs,
        batch_size=batch,
        l2=l2 or 0.0,
        tolerance=tolerance,
        validation_share=0.2 * early,
    )


def choose_depth() -> bool:
    bound, options = setting("deep", False), {False: "Contours", True: "3D"}
    return controls.segments("Surface", bound, options, label_visibility="collapsed")


def choose_view(space: DescentSpace, deep: bool) -> View:
    log_loss = controls.segments(
        "Loss axis",
        setting("log", False),
        {False: "Linear", True: "Log"},
        help="On the log axis, a straight line means that each step removes the same share.",
    )
    clock = controls.segments(
        "Keep time by",
        setting("clock", "steps"),
        _CLOCKS,
        help="A full-batch step reads every row, so rows read is the fairer measure of work.",
    )
    return View(_choose_pair(space), deep, log_loss, clock)


def start_setting(standardize: bool) -> Binding[dict[str, float]]:
    """By parameter name. Raw and standardised parameters mean different lines, so each has one."""
    return setting("start" if standardize else "raw_start", {}, dict[str, float])


def chosen_start(space: DescentSpace, standardize: bool) -> tuple[float, ...] | None:
    chosen, names = start_setting(standardize).value, parameter_names(space)
    usable = chosen.keys() <= set(names) and all(abs(v) <= MAX_MAGNITUDE for v in chosen.values())
    return tuple(chosen.get(name, 0.0) for name in names) if chosen and usable else None


def _choose_pair(space: DescentSpace) -> tuple[int, int]:
    names = parameter_names(space)
    if len(names) == 2:
        return 0, 1
    bowl = space.bowl()
    # Below its first row, the factor holds each term's spread: these slopes matter most.
    effects = np.abs(bowl.optimum[1:]) * np.linalg.norm(bowl.factor[1:, 1:], axis=0)
    # Numbers first: the levels of a rare baseline have huge slopes, along which descent crawls.
    is_level = [term.level is not None for term in space.sample.encoding.terms[1:]]
    strongest = [names[1 + index] for index in np.lexsort((-effects, is_level))[:2]]
    meaning = "The surface is cut along these two, with every other parameter at its best value."
    across = controls.select("Across", setting("across", strongest[0]), names, help=meaning)
    bound = setting("up", next(name for name in strongest[::-1] if name != across))
    up = controls.select("Up", bound, [name for name in names if name != across])
    return names.index(across), names.index(up)


def _optional(
    label: str, name: str, low: Any, high: Any, meaning: str, blank: str = "Automatic"
) -> Any:
    bound, pattern = setting(name, None, type(low) | None), "%d" if type(low) is int else "%g"
    return controls.number(label, bound, low, high, format=pattern, placeholder=blank, help=meaning)
