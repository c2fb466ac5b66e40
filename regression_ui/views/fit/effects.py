"""Each feature's effect, with partial residuals."""

import streamlit as st

from regression_core import Fit
from regression_ui.figures.fit import effect_figure
from regression_ui.widgets import controls, feedback


def show_effects(fitted: Fit) -> None:
    features = fitted.spec.form.features
    bound = controls.setting("fit_line.effect", features[0])
    feedback.chart(effect_figure(fitted, controls.select("Feature", bound, features, width=260)))
    st.caption(
        "The line is the prediction with every other feature held at its mean or commonest level. "
        "Each point is the line plus that row's residual: where the points bend away from the "
        "line, this feature needs a curve."
    )
