"""Ridge, lasso or elastic net: when to prefer each, and how each does here."""

from dataclasses import replace

import streamlit as st

from regression_core import ModelSpec, Sweep, sweep
from regression_core.exploring.shrinkage import freedom
from regression_core.notes import listed, part_of
from regression_ui import text
from regression_ui.views.path.choices import PENALTIES
from regression_ui.views.sweep.scrubbing import written
from regression_ui.widgets import feedback

_ADVICE = {
    "Ridge": "When many terms each matter a little, or move together. It shares weight among them.",
    "Lasso": "When few terms matter, or you want a short model. Of similar terms it keeps one.",
    "Elastic net": "When you want a short model of terms that come in similar groups.",
    "No penalty": "When rows far outnumber terms, and you want standard errors.",
}


def show_rivals(tried: Sweep) -> None:
    rivals = _rivals(tried)
    errors = {name: rival.errors[rival.best] for name, rival in rivals.items()}
    winner = min(errors, key=errors.__getitem__)
    ceiling = errors[winner] + rivals[winner].standard_errors[rivals[winner].best]
    close = [name.lower() for name in errors if name != winner and errors[name] <= ceiling]
    verb = "is" if len(close) == 1 else "are"
    margin = f"but {listed(close)} {verb} within" if close else "by more than"
    st.markdown(f"**{winner} does best on this data**, {margin} one standard error.")
    for column, (name, rival) in zip(st.columns(len(rivals)), rivals.items(), strict=True):
        with column, st.container(border=True, height="stretch"):
            error, spread = errors[name], rival.standard_errors[rival.best]
            st.metric(f"**{name}**, validation MSE", written(rival, error, 4))
            st.caption(f"± {written(rival, spread, 2)}, {_setting(rival)}")
            st.markdown(_ADVICE[name])
    feedback.caption(
        f"Validation MSE of {tried.design.target_name} on the same terms and folds. Each penalty "
        "is at the best of 100 alphas, which flatters it a little; keep them to compare fairly."
    )


def _rivals(tried: Sweep) -> dict[str, Sweep]:
    specs = {name: ModelSpec(tried.spec.form, method) for method, name in PENALTIES.items()} | {
        "No penalty": ModelSpec(tried.spec.form, minimum_norm=True)
    }
    specs["Elastic net"] = replace(specs["Elastic net"], l1_ratio=tried.spec.l1_ratio)
    with feedback.progress_bar("Cross-validating each penalty") as progress:
        return {
            name: sweep(tried.design.problem, spec, part_of(progress, done, len(specs)))
            for done, (name, spec) in enumerate(specs.items())
        }


def _setting(rival: Sweep) -> str:
    spec = rival.spec
    if not spec.is_penalised:
        return "by least squares"
    mix = f", mix {spec.l1_ratio:g}" * (spec.method == "elasticnet")
    unit = "non-zero" if spec.l1_share else "degrees of freedom"
    left = f"{round(freedom(rival)[rival.best], 1):g} {unit}"
    return f"at alpha {text.number(rival.values[rival.best], 3)}{mix}, {left}"
