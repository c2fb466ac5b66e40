"""The controls that say which penalty to follow, on which terms."""

import re
from dataclasses import replace

from regression_core import Form, InputError, ModelSpec
from regression_core.exploring.complexity import highest_degree, numeric_features
from regression_core.spec import Method
from regression_ui.widgets import controls
from regression_ui.widgets.controls import setting
from regression_ui.workspace import Workspace

PENALTIES: dict[Method, str] = {"ridge": "Ridge", "lasso": "Lasso", "elasticnet": "Elastic net"}
MOST_ALPHAS = 200
_LONE_NUMBER_DEGREE = 9
_ALPHA_RANGE = 1e-150, 1e150
_ONE_NUMBER_OR_SEVERAL = re.compile(r"\d+,\d+|\d{1,3}(,\d{3})+(\.\d*)?")


def choose_request(workspace: Workspace) -> ModelSpec:
    method = controls.segments(
        "Penalty",
        setting("regularization_path.penalty", "lasso", Method),
        PENALTIES,
        help="Ridge shrinks every coefficient. Lasso sets some to exactly zero. The elastic net "
        "does some of each.",
    )
    spec = ModelSpec(workspace.form, method)
    if method == "elasticnet":
        bound = setting("regularization_path.mix", spec.l1_ratio)
        hint = "The L1 share of the penalty: 0 is ridge, and 1 is lasso."
        mix = controls.slider("Mix", bound, 0.0, 1.0, step=0.05, help=hint, width=110)
        spec = replace(spec, l1_ratio=mix)
    form = _choose_terms(workspace)
    typed = controls.text(
        "Alphas",
        setting("regularization_path.alphas", ""),
        placeholder="100 from the data",
        help="Your own candidates, such as 0.01 0.1 1. Each means what it does in scikit-learn.",
        width=140,
    )
    return replace(spec, form=form, alphas=read_alphas(typed))


def read_alphas(typed: str) -> tuple[float, ...]:
    """Numbers apart by spaces, semicolons or commas, as in a list pasted from Python."""
    alphas = set()
    for piece in re.split(r"[\s;\[\]()]+", typed):
        if _ONE_NUMBER_OR_SEVERAL.fullmatch(piece.strip(",")):
            raise InputError(
                "alpha",
                f"“{piece}” could be one alpha or several. Write decimals with a point, and put "
                "a space between alphas.",
            )
        alphas |= {_read_alpha(word) for word in piece.split(",") if word}
    if len(alphas) > MOST_ALPHAS:
        raise InputError("alpha", f"Type at most {MOST_ALPHAS} alphas.")
    return tuple(sorted(alphas, reverse=True))


def _read_alpha(word: str) -> float:
    low, high = _ALPHA_RANGE
    try:
        alpha = float(word)
    except ValueError:
        raise InputError("alpha", f"“{word}” is not a number. Type, say, 0.01 0.1 1.") from None
    if alpha and not low <= alpha <= high:
        raise InputError("alpha", f"An alpha must be 0, or from {low:g} to {high:g}.")
    return abs(alpha)


def _choose_terms(workspace: Workspace) -> Form:
    problem, form = workspace.problem, workspace.form
    numbers = numeric_features(problem, form)
    if not numbers:
        return form
    highest = highest_degree(problem, form)
    usual = min(_LONE_NUMBER_DEGREE, highest) if len(form.features) == 1 else 1
    degree = controls.select(
        "Degree",
        setting("regularization_path.degree", usual),
        range(1, highest + 1),
        help="Each number enters with its powers up to this one. With many features or rows the "
        "list stops where it would get slow.",
        width=80,
    )
    form = replace(form, degree=degree)
    if degree == 1 or len(numbers) == 1:
        return form
    crossed = replace(form, interactions=True)
    is_quick = degree <= highest_degree(problem, replace(crossed, degree=1))
    wanted = controls.toggle(
        "Interactions",
        setting("regularization_path.interactions", False),
        help="Adds products of different numbers, up to the same degree."
        + " At this degree they would be too many." * (not is_quick),
        disabled=not is_quick,
    )
    return crossed if wanted and is_quick else form
