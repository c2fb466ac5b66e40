"""Short names for models, as they appear in tables and legends."""

from collections.abc import Iterable

from regression_core.descent.settings import METHODS
from regression_core.notes import counted
from regression_core.spec import ModelSpec

_PENALTIES = {"ridge": "Ridge", "lasso": "Lasso", "elasticnet": "Elastic net"}


def model_name(spec: ModelSpec) -> str:
    """`Least squares`, `Polynomial, degree 3`, `Ridge, alpha 0.31`, `Lasso, tuned, log target`."""
    form = spec.form
    parts = (
        [_method(spec)] if form.features and (form.degree or spec.degrees) else ["Mean baseline"]
    )
    if spec.is_penalised:
        parts.append("tuned" if spec.alpha is None else f"alpha {spec.alpha:.3g}")
    if spec.degrees or form.degree > 1:
        parts.append("tuned degree" if spec.degrees else f"degree {form.degree}")
    extras = {
        "interactions": form.interactions,
        "no intercept": not form.intercept,
        "log target": form.log_target,
        "complete rows": form.complete_rows_only,
        f"without {counted(len(form.excluded), 'row')}": bool(form.excluded),
    }
    return ", ".join(parts + [words for words, applies in extras.items() if applies])


def distinct(names: Iterable[str]) -> list[str]:
    """The same names, but that a repeat gets a suffix: `x`, `x_2`."""
    found: dict[str, None] = {}
    for name in names:
        free, number = name, 1
        while free in found:
            number += 1
            free = f"{name}_{number}"
        found[free] = None
    return list(found)


def _method(spec: ModelSpec) -> str:
    if spec.method == "descent":
        name = METHODS[spec.descent.method]
        return name if spec.descent.method in ("sag", "adam") else f"{name} descent"
    if spec.is_penalised:
        return _PENALTIES[spec.method]
    return "Polynomial" if spec.degrees or spec.form.degree > 1 else "Least squares"
