"""What to try next, each a click away."""

import streamlit as st

from regression_core.examples.catalogue import MAX_ROWS
from regression_core.exploring.complexity import most_telling, numeric_features
from regression_ui.views.overfitting.choices import EVERYTHING, NUMBERS, set_rows
from regression_ui.views.sweep.scrubbing import Scrubber
from regression_ui.views.sweep.truth import generated
from regression_ui.widgets import controls


def show_remedies(scrubber: Scrubber) -> None:
    overfit, underfit = st.columns(2, gap="large")
    with overfit:
        st.markdown(
            "**Overfitting** is a low training error with a validation error far above it: the "
            "curve has learned the noise. Lower the degree, or keep it and add a penalty, get "
            "more rows, or use fewer features."
        )
        with st.container(horizontal=True):
            _against_overfitting(scrubber)
    with underfit:
        st.markdown(
            "**Underfitting** is both errors high and close together: the model cannot follow "
            "the pattern, and more rows will not help. Raise the degree, weaken the penalty, or "
            "use more features."
        )
        with st.container(horizontal=True):
            _against_underfitting(scrubber)


def _against_overfitting(scrubber: Scrubber) -> None:
    workspace, request = scrubber.workspace, scrubber.request
    for method in ("ridge", "lasso"):
        if method != request.method:
            _offer(scrubber, f"Try {method}", penalty=method)
    if (example := generated(workspace)) and example.rows and 5 * example.rows <= MAX_ROWS:
        controls.button("Draw 5 times the rows", _draw_more, scrubber, 5 * example.rows)
    else:
        _offer(scrubber, "Would more rows help?", tab="Learning curve")
    if len(request.form.features) > 1 and numeric_features(workspace.problem, workspace.form):
        _offer(scrubber, "Use one feature", feature=most_telling(workspace.problem, workspace.form))


def _against_underfitting(scrubber: Scrubber) -> None:
    workspace, request = scrubber.workspace, scrubber.request
    features, numbers = workspace.form.features, numeric_features(workspace.problem, workspace.form)
    if len(request.form.features) < len(features):
        _offer(scrubber, "Use all features", feature=NUMBERS if numbers == features else EVERYTHING)
    if len(scrubber.tried.design.encoding.numbers) > 1 and not request.form.interactions:
        _offer(scrubber, "Add interactions", interactions=True)
    if request.is_penalised:
        _offer(scrubber, "Remove the penalty", penalty="ols")


def _offer(scrubber: Scrubber, label: str, **changes: object) -> None:
    """A button that changes some controls, and holds the degree so that the effect can be seen."""
    settings = {f"overfitting.{name}": value for name, value in changes.items()}
    settings[scrubber.setting] = scrubber.index
    controls.button(label, scrubber.workspace.update_settings, settings)


def _draw_more(scrubber: Scrubber, rows: int) -> None:
    scrubber.workspace.update_settings({scrubber.setting: scrubber.index})
    set_rows(scrubber.workspace, rows)
