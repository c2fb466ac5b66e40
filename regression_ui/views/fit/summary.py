"""What the fit comes to: one sentence, and its scores."""

import numpy as np
import streamlit as st

from regression_core import Fit, Scores
from regression_core.design.features import Number
from regression_core.notes import counted
from regression_ui import palette, text

INVITATIONS = {
    "guess": "Drag the handles to make the squares as small as you can, then reveal the best line.",
    "edit": "Drag a point far off and feel it pull the line. You can add and delete points too.",
}


def sentence(fitted: Fit, validation: Scores) -> str:
    encoding, target, r2 = fitted.design.encoding, fitted.problem.target_name, fitted.train.r2
    if r2 is None or r2 < 0:
        return f"On the training rows, this model predicts {target} no better than its mean does."
    share = f"explains {r2:.0%} of the training rows' variation"
    if validation.r2 is not None and validation.r2 < min(r2 / 2, r2 - 0.2):
        held_out = f"only {validation.r2:.0%}" if validation.r2 > 0 else "none"
        return f"This model overfits: it {share} in {target}, but {held_out} on held-out rows."
    if len(encoding.features) == 1 and encoding.numbers and np.isfinite(fitted.coefficients[1]):
        return f"{_slope(fitted, encoding.numbers[0])}; the line {share}."
    sizes = np.abs(fitted.sample.standardised_coefficients(fitted.weights[:, None])[:, 0])
    terms = counted(fitted.term_count, "term")
    leader = f"; {fitted.labels[1 + sizes.argmax()]} weighs most" if fitted.term_count > 1 else ""
    return f"Least squares on {terms} {share} in {target}{leader}."


def show_scores(fitted: Fit, validation: Scores, with_test: bool) -> None:
    _scores("Training rows", palette.TRAIN, fitted.train, "The rows that the model was fitted on.")
    meaning = "Each training row, predicted by a model that was fitted without it."
    _scores("Validation folds", palette.VALIDATION, validation, meaning)
    if with_test and fitted.test:
        _scores("Test rows", palette.TEST, fitted.test, "Rows that played no part in the fit.")


def _slope(fitted: Fit, number: Number) -> str:
    slope = fitted.coefficients[1]
    step = "day later" if number.is_date else f"unit more of {number.name}"
    change = (
        f"{text.number(abs(slope))} {'less' if slope < 0 else 'more'} {fitted.design.target_name}"
    )
    return f"Each {step} goes with {change}"


def _scores(rows: str, colour: str, scores: Scores, meaning: str) -> None:
    with st.container(gap=None):
        heading = f'<span style="color:{colour}">●</span> **{rows}**'
        definitions = (
            "R² is 1 for perfect predictions, 0 for predicting the mean, and below 0 for worse. "
            "RMSE is the typical error, in the target's own units."
        )
        st.markdown(heading, unsafe_allow_html=True, help=f"{meaning} {definitions}")
        with st.container(horizontal=True):
            st.metric("R²", text.r_squared(scores.r2))
            st.metric("RMSE", text.number(scores.rmse))
